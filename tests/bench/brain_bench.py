"""Frames a second that `pong-bot --fast` plays with the Python example, start-up included."""

import json
import resource
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import ROOT, run  # noqa: E402

TARGET = 12_000
EXAMPLE = f'"{sys.executable}" "{ROOT}/client/bot/brain.py"'


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    print(f"| Player | Matches | Frames | A second ({TARGET:,} or more) | A second of CPU, both programs |")
    print("|---|---|---|---|---|")
    missed = False
    for player, args, matches in (("brain.py", ("--brain", EXAMPLE), 1), ("brain.py", ("--brain", EXAMPLE), 10),
                                  ("brain.py", ("--brain", EXAMPLE), 100), ("No brain", (), 100)):
        before = cpu_seconds()
        bot = run("pong-bot", *args, "--fast", "--computer", "--level", "hard", "--matches", matches, timeout=900)
        assert bot.status == 0, str(bot)
        frames = json.loads(bot.out[-1])["frames"]
        rate = frames / bot.seconds
        missed |= rate < TARGET
        print(f"| {player} | {matches} | {frames:,} | {rate:,.0f}{' (MISSED)' if rate < TARGET else ''} "
              f"| {frames / (cpu_seconds() - before):,.0f} |", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
