"""Default cups in the simulator against their targets, and what a real cup of 128 costs.

Takes `cost` for that part alone, or the number of cups of each size (200)."""

import json
import statistics
import subprocess
import sys
import time
from types import SimpleNamespace

import load
from harness import BUILD

SIZES = (5, 16, 28, 128)
COST_SECONDS = 150  # longer than a match, so that results, pairing and warm-ups are all in it


def cups(players, count, kind):
    out = subprocess.check_output([BUILD / "pong-cup", str(players), str(count), kind], text=True)
    return [SimpleNamespace(**json.loads(line)) for line in out.splitlines()]


def is_sound(cup):
    return (cup.champions, cup.screens_differing, cup.rows_miscounted) == (1, 0, 0)


def calm(players, count):
    runs = cups(players, count, "calm")
    slowest_start = max(cup.first_countdown_s for cup in runs)
    share = statistics.mean(cup.share for cup in runs)
    in_time = statistics.mean(cup.minutes <= 20 for cup in runs)
    ace = statistics.mean(cup.ace_in_finals for cup in runs)
    odd_twice = sum(cup.odd_twice for cup in runs)
    load.row(players, count, f"{slowest_start} s", f"{share:.0%}", f"{in_time:.1%}",
             f"{max(cup.minutes for cup in runs):.1f} min", f"{ace:.1%}", odd_twice)
    return (all(map(is_sound, runs)) and slowest_start <= 10 and in_time >= 0.95 and odd_twice == 0
            and (players < 16 or share >= 0.8) and (players != 16 or ace >= 0.95))


def troubled(players, count):
    runs = cups(players, count, "troubled")
    unsound = [cup.seed for cup in runs if not is_sound(cup)]
    load.row(players, count, sum(cup.restarts for cup in runs), sum(cup.matches for cup in runs),
             unsound or "none")
    return not unsound


def cpu_with(*bot_args):
    with load.server() as ours, load.bots(ours.address, 128, *bot_args):
        load.seated(ours, 128)
        time.sleep(load.SETTLING)
        return load.watch(ours, COST_SECONDS).cpu


def cost():
    load.table("The server's CPU with 128 players", "64 quick matches", "A cup", "Ratio (at most 2)")
    separate, cup = cpu_with(), cpu_with("--create", "--cup", 12, "--start-at", 128)
    load.row(f"{separate:.1%}", f"{cup:.1%}", f"{cup / separate:.2f}")
    return cup <= 2 * separate


def simulated(count):
    counts = {players: max(count // 20, 1) if players == 128 else count for players in SIZES}
    load.table("Default cups on mixed links", "Bots", "Cups", "Slowest first countdown (10 s)",
               "Heats spent in matches (80% from 16)", "Over in 20 min (95%)", "Longest",
               "Ace in the finals (95% at 16)", "Odd twice running")
    met = [calm(*each) for each in counts.items()]
    load.table("With sleeping, leaving, late joining and restarts", "Bots", "Cups", "Restarts",
               "Matches", "Seeds without one champion, one standings and each result once")
    return all(met + [troubled(*each) for each in counts.items()])


if sys.argv[1:] == ["cost"]:
    sys.exit(not cost())
sys.exit(not all([simulated(int(sys.argv[1]) if sys.argv[1:] else 200), cost()]))
