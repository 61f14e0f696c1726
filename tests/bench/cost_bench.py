"""A match's CPU time beside a textbook server's, and a player's traffic. Takes SECONDS a sample."""

import statistics
import sys

from load import HEADERS, baseline, bots, playing, row, server, table, totals, watch
from harness import run  # which load puts on the path

SECONDS = int(sys.argv[1]) if len(sys.argv) > 1 else 8
ROUNDS = 5
IDLE_SECONDS = 20  # an empty server wakes every 10 s
LINK_OVERHEAD = 28  # bytes around each message


def micros(seconds):
    return f"{seconds * 1e6:,.0f}"


def checked(swarm, matches):
    """The bots' totals, once they show that the matches were really played."""
    played = totals(swarm)
    assert played["failed"] == 0 and played["returns"] > matches * SECONDS / 4, played
    return played


def sample(matches, *bot_args):
    players = matches if "--computer" in bot_args else 2 * matches
    with playing(players, *bot_args) as (ours, swarm):
        seen = watch(ours, SECONDS)
        seen.played = checked(swarm, matches)
    seen.cpu /= matches
    return seen


def alone():
    """Each player is a process, so that their frames fall at unrelated times."""
    with playing(1) as (ours, first), bots(ours.address, 1, "--seed", 2):
        watch(ours, 5)
        seen = watch(ours, 2 * SECONDS)
        checked(first, 1)
    return seen


def compare(name, matches, measure):
    """Takes turns with the baseline, and prints the round with the middle ratio."""
    rounds = [(baseline(matches, SECONDS), measure()) for _ in range(ROUNDS)]
    ratios = [ours.cpu / textbook.cpu for textbook, ours in rounds]
    textbook, ours = rounds[ratios.index(statistics.median(ratios))]
    row(name, micros(textbook.cpu), f"{textbook.inputs:.1%}", micros(ours.cpu),
        f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")
    ours.baseline = textbook.cpu
    return ours


def traffic_row(name, up, up_bytes, down, down_bytes, overhead):
    row(name, f"{up:.1f}", f"{up_bytes + up * overhead:,.0f}",
        f"{down:.1f}", f"{down_bytes + down * overhead:,.0f}")


def main():
    table("CPU against the baseline, in µs per match-second",
          "Matches", "Baseline", "Inputs it received", "pong-server", "Ratio (range)")
    compare("1", 1, alone)
    people = compare("500", 500, lambda: sample(500))
    compare("500 against `adaptive`", 500, lambda: sample(500, "--computer", "--level", "adaptive"))

    table("500 matches against the other levels, once each", "Level", "µs per match-second", "Of the baseline")
    for level in ("classic", "easy", "normal", "hard", "expert"):
        cpu = sample(500, "--computer", "--level", level).cpu
        row(level, micros(cpu), f"{cpu / people.baseline:.2f}")

    table("One player's traffic a second, with IP and UDP headers",
          "Steering", "Datagrams up", "Bytes up", "Datagrams down", "Bytes down")
    traffic_row("pong-bot", *(people.rate[f"{way}_{unit}_total"] / 1000
                              for way in ("received", "sent") for unit in ("datagrams", "bytes")),
                HEADERS)
    for name, *figures in map(str.split, run("pong-traffic").out):
        traffic_row(name, *map(float, figures), HEADERS + LINK_OVERHEAD)

    table("An empty server", "--max-players", "CPU, ms a second", "Memory, MB")
    for most in (1000, 4000):
        with server("--max-players", most) as empty:
            row(most, f"{watch(empty, IDLE_SECONDS).cpu * 1000:.3f}", f"{empty.memory_kb() / 1000:.1f}")


if __name__ == "__main__":
    main()
