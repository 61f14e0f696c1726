"""Faults and lateness: judged play over every link model, in virtual time.

Arguments: the tables to print, from links, levels and rules. Exits with 1 if a target is missed.
"""

import itertools
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROGRAM = Path(os.environ.get("PONG_BUILD", "build")) / "pong-lag"
LINKS = subprocess.check_output([PROGRAM], text=True).split()
POOL = ThreadPoolExecutor(os.cpu_count())
SIZES = ("small", "normal", "large")
missed = []


def trial(link, contacts, seed=20270, **options):
    """Starts a trial, and returns a function that waits for its result."""
    command = [PROGRAM, link, f"--seed={seed}", f"--contacts={contacts}"]
    command += [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    output = POOL.submit(subprocess.check_output, command)
    return lambda: json.loads(output.result())


def judged(text, good):
    if not good:
        missed.append(text)
    return text if good else f"{text} (MISSED)"


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def faults(*runs):
    found = [f"{name}: {count}" for run in runs for name, count in run()["faults"].items()]
    contacts = sum(run()["contacts"] for run in runs)
    return judged(f"{', '.join(found) or 0} in {contacts:,}", not found)


def delay(run):
    result = run()
    mean, target = result["lateness_ms"], result["allowed_ms"]
    return [judged(f"{mean:.0f} ({target:.0f})", mean <= target),
            f"{result['p99_lateness_ms']:.0f}", f"{100 * result['waiting_share']:.1f}%",
            f"{result['longest_wait_ms']:.0f}"]


def share(run):
    return 100 * run()["won"] / (run()["won"] + run()["lost"])


def points(run):
    return f"{share(run):.1f}% of {run()['won'] + run()['lost']:,} points"


def links():
    duel = {link: trial(link, 40_000) for link in LINKS}
    solo = {link: trial(link, 10_000, level="adaptive") for link in LINKS}
    cut = {link: trial(link, 6000, outage=700) for link in LINKS}
    rates = {link: [trial(link, 2000, frames=rate, drift=500) for rate in (30, 144, 240)]
             for link in LINKS}
    table(["Link", "Two people", "Against the computer", "At 30, 144 and 240 frames/s, drifting",
           "With outages"],
          ([link, faults(duel[link]), faults(solo[link]), faults(*rates[link]),
            f"{faults(cut[link])}; {cut[link]()['outages']:,} outages"] for link in LINKS))
    columns = ["Mean (target)", "99%", "Waits", "Longest"]
    table(["Link", *columns, "Mean at 144 frames/s"],
          ([link, *delay(duel[link]), f"{rates[link][1]()['lateness_ms']:.0f}"] for link in LINKS))
    for runs in (solo, cut):
        table(["Link", *columns], ([link, *delay(runs[link])] for link in LINKS))
    print(f"\nOn `uneven`, the bot at 250 ms won {points(duel['uneven'])} against its equal at 10 ms.")


def levels():
    """The computer's share of points must not depend on the link. Every other link is compared with
    the first, which therefore plays three times as long."""
    pairs = {"classic": "novice", "easy": "novice", "normal": "casual", "hard": "good",
             "expert": "ace"}
    rally = {"novice": 7, "casual": 9, "good": 12, "ace": 14}
    runs = {link: [trial(link, 4000 * rally[skill] * (3 if link == LINKS[0] else 1), level=level,
                         skill=skill) for level, skill in pairs.items()] for link in LINKS}
    table(["Link", *(f"`{level}` v {skill}" for level, skill in pairs.items())],
          ([link, *(judged(f"{100 - share(run):.1f}%", abs(share(run) - share(first)) <= 3)
                    for run, first in zip(row, runs[LINKS[0]]))] for link, row in runs.items()))


def rules():
    every = itertools.product(("slow", "normal", "fast"), SIZES, SIZES, (1, 3, 5, 7), (False, True))
    runs = [trial(LINKS[i % len(LINKS)], 100, seed=i, speed=speed, paddles=f"{left},{right}",
                  best_of=best_of, points=1 + i % 11, **({"level": "adaptive"} if solo else {}))
            for i, (speed, left, right, best_of, solo) in enumerate(every)]
    print(f"\nFaults in contacts, over {len(runs)} trials of the rules: {faults(*runs)}.")
    level, handicap = ([trial("lan", 800, seed=seed, skill="novice", other_skill="casual",
                              paddles=paddles) for seed in range(25)]
                       for paddles in ("normal", "large,small"))
    for name, group, low in (("equal paddles", level, 0), ("large against small", handicap, 40)):
        won, lost = (sum(run()[key] for run in group) for key in ("won", "lost"))
        percent = 100 * won / (won + lost)
        print(f"novice against casual, {name}:",
              judged(f"{percent:.1f}% of {won + lost:,} points", low <= percent <= 60))


def main():
    tables = {"links": links, "levels": levels, "rules": rules}
    for name in sys.argv[1:] or tables:
        tables[name]()
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
