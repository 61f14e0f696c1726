"""A server under up to 4,000 players: its cost, and how soon it answers."""

import json
import subprocess
import time
from contextlib import ExitStack
from types import SimpleNamespace

from load import (APART, SETTLING, away_from_the_server, bots, on_core, playing, row, seated, server, table,
                  totals, watch)
from harness import ROOT, Process, folder, run, wait_for  # which load puts on the path

SECONDS = 15
HELD = SimpleNamespace(prefix=["sh", "-c", 'read -r line; exec "$@"', "held"])  # until its input closes


class Stopwatch(Process):
    def __init__(self, *args):
        super().__init__("pong-stopwatch", *args, host=APART)
        self.address = self.wait_line(r"127\S+")[0]
        on_core(self, 0)

    def wait_players(self, players):
        wait_for(lambda: json.loads(run("pong-server", "--status", self.address).out[0])["players"]
                 >= players, f"{players} players")

    def lap(self):
        """The delays since the last lap."""
        start = len(self.out)
        print(file=self.popen.stdin, flush=True)
        return json.loads(self.wait_line(r'\{"datagrams.*', start=start)[0])


def harm(played):
    return played["overruled"], played["stand_ins"], played["dropped"]


def sizes():
    table("By size", "Matches", "µs per match-second", "Of a core", "Memory, MB", "Returns",
          "Overruled", "Stand-ins", "Dropped", "Bots' frames skipped")
    for matches in (200, 500, 1000, 2000):
        with playing(2 * matches) as (ours, crowd):
            cpu, memory = watch(ours, SECONDS).cpu, ours.memory_kb()
            played = totals(crowd)
        row(matches, f"{cpu / matches * 1e6:.0f}", f"{cpu:.1%}", f"{memory / 1000:.1f}",
            played["returns"], *harm(played), f"{played['skipped_frames'] / played['frames']:.1%}")


def delays():
    table("From an input's arrival to its answers being sent, in ms",
          "Matches", "Inputs", "Median", "99%", "Worst")
    for matches in (1, 2000):
        with Stopwatch() as ours, bots(ours.address, 2 * matches):
            ours.wait_players(2 * matches)
            time.sleep(SETTLING)
            ours.lap()
            time.sleep(SECONDS)
            row(matches, *ours.lap().values())


def arrival():
    """A pong-bot dials 32 players at a time, so 40 of them dial all 1,000 together."""
    table("1,000 players arriving at once among 100 matches", "All seated after",
          "99% of datagrams answered in", "Overruled", "Stand-ins", "Dropped")
    with Stopwatch() as ours, bots(ours.address, 200) as playing_already, ExitStack() as stack:
        ours.wait_players(200)
        time.sleep(SETTLING)
        crowds = [stack.enter_context(bots(ours.address, 25, "--computer", host=HELD)) for _ in range(40)]
        stack.enter_context(away_from_the_server())
        ours.lap()
        began = time.monotonic()
        for crowd in crowds:
            crowd.popen.stdin.close()
        ours.wait_players(1200)
        took, delay = time.monotonic() - began, ours.lap()["p99"]
        time.sleep(2)
        played = totals(playing_already)
        assert sum(totals(crowd)["seated"] for crowd in crowds) == 1000
    row(f"{took:.2f} s", f"{delay} ms", *harm(played))


def spectators():
    table("One room", "Spectators", "CPU, ms a second", "Datagrams sent a second",
          "Overruled", "Stand-ins", "Dropped")
    with server() as ours, bots(ours.address, 1, "--create") as host:
        with bots(host.invite(), 101):
            seated(ours, 102)
            time.sleep(SETTLING)
            seen = watch(ours, SECONDS)
            row(int(seen.after["spectators"]), f"{seen.cpu * 1000:.1f}",
                f"{seen.rate['sent_datagrams_total']:,.0f}", *harm(totals(host)))


def builds():
    table("A clean optimised build", "Target", "Seconds")
    for target in ("pong-server", "pong"):
        build, began = folder(), time.monotonic()
        for command in (["-S", ROOT, "-B", build, "-G", "Ninja"],
                        ["--build", build, "--target", target]):
            subprocess.run(["cmake", *command], check=True, stdout=subprocess.DEVNULL)
        row(target, f"{time.monotonic() - began:.1f}")


if __name__ == "__main__":
    for part in (sizes, delays, arrival, spectators, builds):
        part()
