"""The computer's tournament: each level against the bots, the other levels and cheap tricks.

An argument picks other seeds. Never tune on the default ones.
"""

import json
import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

PROGRAM = os.path.join(os.environ.get("PONG_BUILD", "build"), "pong-duel")
EVEN = {"easy": "novice", "normal": "casual", "hard": "good", "expert": "ace"}
SEEDS = count(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000)
POOL = ThreadPoolExecutor(os.cpu_count())
missed = []


def duel(points, **options):
    """Starts a pairing, and returns a function that waits for its result."""
    command = [PROGRAM, f"--points={points}", f"--seed={next(SEEDS)}"]
    command += [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    output = POOL.submit(subprocess.check_output, command)
    return lambda who="computer": json.loads(output.result())[who]


def judged(value, low, high, form="{:.1f}%"):
    text = form.format(value)
    if low <= value <= high:
        return text
    missed.append(text)
    return f"{text} (MISSED)"


def table(title, header, rows):
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def even_pairings():
    runs = [(level, skill, duel(25_000, level=level, skill=skill),
             duel(3000, level=level, skill=skill, link="awful")) for level, skill in EVEN.items()]
    table("Even pairings: 25,000 points each, and 3,000 on the bad link",
          ["Pairing", "Computer wins (40-60%)", "On the bad link", "Median rally (4-15)",
           "Longest rally (200)", "Turns a second (under 3)", "Bot moves (half of frames)"],
          ([f"`{level}` v {skill}", judged(run()["won"], 40, 60), judged(bad()["won"], 40, 60),
            judged(run()["median_rally"], 4, 15, "{}"),
            judged(run()["longest_rally"], 0, 200, "{}"),
            judged(run()["turns_per_s"], 0, 3, "{:.2f}"),
            judged(run("bot")["moving"], 50, 100, "{:.0f}%")] for level, skill, run, bad in runs))


def ladder():
    levels = list(EVEN)
    runs = [(level, below, duel(10_000, level=level, rival=below))
            for below, level in zip(levels, levels[1:])]
    table("Each level against the one below: 10,000 points each, on the bare rules",
          ["Pairing", "Higher level wins (65% or more)"],
          ([f"`{level}` v `{below}`", judged(run()["won"], 65, 100)] for level, below, run in runs))


def every_skill():
    runs = [(skill,
             [duel(3000, skill=skill, warm_up=1), duel(3000, skill=skill, warm_up=2, matches=6),
              duel(3000, skill=skill, warm_up=1, matches=4, link="awful")],
             duel(2000, skill=skill, stand_in=10), duel(2000, skill=skill, level="classic"))
            for skill in EVEN.values()]
    table("Points won against each skill: 3,000 points each for `adaptive` (45-55%), else 2,000",
          ["Bot", "`adaptive`, match 2", "Matches 3-8", "Matches 2-5, bad link",
           "Stand-in for its equal", "`classic`"],
          ([skill, *(judged(run()["won"], 45, 55) for run in adaptive),
            judged(stand_in()["won"], 40, 60),
            f"{classic()['won']:.1f}%, {judged(classic()['turns_per_s'], 0, 3, '{:.2f}')} turns/s"]
           for skill, adaptive, stand_in, classic in runs))


def tricks():
    names = {"still": "Stand still", "edge": "Always the same edge",
             "steep": "Always the steepest angle", "mirror": "Mirror the ball"}
    runs = [(name, duel(3000, level="hard", skill="casual", trick=trick))
            for trick, name in names.items()]
    table("Cheap tricks against `hard`, with a casual player's reactions: 3,000 points each",
          ["Trick", "Trick wins (30% or less)"],
          ([name, judged(run("bot")["won"], 0, 30)] for name, run in runs))


def techniques():
    points = 20_000
    bots = {"ace": {"skill": "ace"},
            "good, trusting the paddle": {"skill": "good", "trick": "trusting"}}
    whole = {bot: duel(points, level="expert", **options) for bot, options in bots.items()}
    runs = [(name, bot, duel(points, level="expert", without=name, **bots[bot]))
            for name, bot in [("attack", "ace"), ("reading", "ace"),
                              ("deception", "good, trusting the paddle")]]
    noise = 3 * 100 * math.sqrt(2 * 0.25 / points)
    table(f"`expert` with a technique switched off: {points:,} points each",
          ["Technique", "Against", "Wins with it", "Without",
           f"Loss (over {noise:.1f}, three standard errors)"],
          ([name.capitalize(), bot, f"{whole[bot]()['won']:.1f}%", f"{less()['won']:.1f}%",
            judged(whole[bot]()["won"] - less()["won"], noise, 100, "{:.1f}")]
           for name, bot, less in runs))


if __name__ == "__main__":
    for part in (even_pairings, ladder, every_skill, tricks, techniques):
        part()
    sys.exit(1 if missed else 0)
