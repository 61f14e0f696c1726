"""The lag table of docs/netcode.md: judged play over every link model, in virtual time."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROGRAM = Path(os.environ.get("PONG_BUILD", "build")) / "pong-lag"
LINKS = subprocess.check_output([PROGRAM], text=True).split()
SEED = 20270


def trial(link, contacts, players=2, frames_per_s=60, drift_ppm=0, outage_ms=0):
    arguments = [link, SEED, contacts, players, frames_per_s, drift_ppm, outage_ms]
    return json.loads(subprocess.check_output([PROGRAM, *map(str, arguments)]))


def faults(*results):
    found = [f"{name}: {count}" for result in results for name, count in result["faults"].items()]
    return f"{', '.join(found) or 0} in {sum(result['contacts'] for result in results):,}"


def lateness(result):
    return f"{result['lateness_ms']:.0f} ({result['allowed_ms']:.0f})"


def row(link):
    duel = trial(link, 100_000)
    solo = trial(link, 20_000, players=1)
    rates = [trial(link, 10_000, frames_per_s=rate, drift_ppm=500) for rate in (30, 144, 240)]
    cut = trial(link, 20_000, outage_ms=700)
    cells = [link, faults(duel, solo), faults(*rates), f"{faults(cut)}; {cut['outages']:,} outages",
             lateness(duel), lateness(solo), f"{100 * duel['waiting_share']:.1f}%"]
    return f"| {' | '.join(cells)} |"


def main():
    print("| Link | Faults in contacts, 60 frames/s | At 30, 144 and 240, drifting "
          "| With 700 ms outages | Lateness in ms (target) | Against the computer | Ball waits |")
    print("|---" * 7 + "|")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        fairness = pool.submit(trial, "uneven", 130_000)
        for line in pool.map(row, LINKS):
            print(line, flush=True)
    won, lost = fairness.result()["won"], fairness.result()["lost"]
    print(f"\nOn `uneven`, the bot at 250 ms won {100 * won / (won + lost):.1f}% "
          f"of {won + lost:,} points against its equal at 10 ms.")


if __name__ == "__main__":
    main()
