"""Restarts, crashes, dormant rooms and a stalling disk. An argument names one of them."""

import json
import os
import random
import sqlite3
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from load import APART, SETTLING, bots, on_core, row, table, totals
from harness import Process, folder, run, wait_for  # which load puts on the path
from restartable import RestartableServer
from scale_bench import Stopwatch

OPEN = ("--max-players", 4000, "--max-per-address", 0, "--points", 99)
Matches = dict[int, tuple]


def wait_connected(server: RestartableServer, players: int) -> None:
    while sum(player["connected"] for player in server.ask("players")) < players:
        assert time.monotonic() - server.began < 180, f"not everyone came: {server}"
        time.sleep(0.1)


def points_lost(before: Matches, after: Matches) -> list[int]:
    """For each match. `before` is read a moment before the end, so a point more is no fault."""
    assert {room: match[:2] for room, match in before.items()} == \
           {room: match[:2] for room, match in after.items()}, "the players differ"
    return [sum(max(was - now, 0) for was, now in zip(before[room][2:], after[room][2:]))
            for room in before]


def restart() -> None:
    table("SIGTERM and restart", "Matches", "Transport", "Points played", "Points lost",
          "All back, after listening")
    for matches in (1, 1000):
        for transport in ("ENet", "WebSocket"):
            args = ("--skill", "novice", *(["--websocket"] if transport == "WebSocket" else []))
            with (on_core(RestartableServer(*OPEN, host=APART), 0) as first,
                  bots(first.address, 2 * matches, *args)):
                wait_connected(first, 2 * matches)
                wait_for(lambda: len(now := first.matches()) == matches and not time.sleep(0.5)
                         and sum(sum(match[2:]) for match in now.values()) >= matches / 4,
                         "some points", 120)
                before = first.matches()
                first.stop()
                stored = first.stored_matches()
                time.sleep(2)
                with on_core(first.again(), 0) as second:
                    wait_connected(second, 2 * matches)
                    took = time.monotonic() - second.began
                    assert not any(points_lost(stored, second.matches()))
            row(matches, transport, sum(sum(match[2:]) for match in stored.values()),
                sum(points_lost(before, stored)), f"{took:.1f} s")


def kill_ten_times(seed: int) -> list[tuple[list[int], float, int]]:
    chance, results = random.Random(seed), []
    with ExitStack() as stack:
        server = stack.enter_context(RestartableServer(*OPEN))
        stack.enter_context(Process("pong-bot", server.address, "--players", 20, "--skill",
                                    "novice", "--seed", seed))
        wait_connected(server, 20)
        time.sleep(SETTLING)
        for _ in range(10):
            time.sleep(chance.uniform(0, 10))
            before = server.matches()
            server.kill()
            server = stack.enter_context(server.again())
            lost = points_lost(before, server.matches())
            wait_connected(server, 20)
            results.append((lost, time.monotonic() - server.began,
                            sum(sum(match[2:]) for match in before.values())))
    return results


def crash() -> None:
    with ThreadPoolExecutor(20) as pool:
        servers = list(pool.map(kill_ten_times, range(1, 21)))
    kills = [kill for server in servers for kill in server]
    lost = [points for kill in kills for points in kill[0]]
    table("kill -9 at random moments, 10 matches a server", "Kills", "Points played", "Points lost",
          "Most lost in a match", "All back, at worst")
    row(len(kills), sum(server[-1][2] for server in servers), sum(lost), max(lost),
        f"{max(kill[1] for kill in kills):.1f} s")


def dormant() -> None:
    table("Dormant rooms, median of 5 starts", "Rooms", "Start-up", "Memory", "On disk")
    with RestartableServer() as server:
        invite = run("pong-bot", server.address, "--create", "--seconds", 0.1).out[0]
        server.stop()
    for rooms in (1, 100_000):
        with closing(sqlite3.connect(server.state / "state.db")) as database, database:
            database.row_factory = sqlite3.Row
            model = dict(database.execute("SELECT * FROM invites").fetchone())
            database.executemany(
                f"INSERT INTO invites VALUES ({', '.join(':' + name for name in model)})",
                ({**model, "key": os.urandom(10), "creator": os.urandom(16)}
                 for _ in range(rooms - 1)))
        seconds, memory = [], []
        for _ in range(5):
            with server.again() as again:
                seconds.append(again.start_seconds)
                assert run("pong-bot", invite, "--seconds", 0.1).status == 0
                memory.append(again.memory_kb())
                again.stop()
        row(f"{rooms:,}", f"{statistics.median(seconds):.2f} s",
            f"{statistics.median(memory) / 1000:.1f} MB",
            f"{(server.state / 'state.db').stat().st_size / 1e6:.1f} MB")


def stall(matches: int = 2000) -> None:
    table("A disk that stalls for 2 s in every 4", "Matches", "Stalls", "Median answer", "99%",
          "Stand-ins", "Dropped")
    with (Stopwatch("--stalling-state", folder() / "state.db") as ours,
          bots(ours.address, 2 * matches) as crowd):
        ours.wait_players(2 * matches)
        time.sleep(SETTLING)
        ours.lap()
        time.sleep(16)
        lap, played = ours.lap(), totals(crowd)
    stalls = sum(json.loads(line).get("stalled", 0) for line in ours.out[1:])
    assert stalls > 0, "the disk was never used"
    row(matches, stalls, f"{lap['median']} ms", f"{lap['p99']} ms", played["stand_ins"],
        played["dropped"])


if __name__ == "__main__":
    for part in (restart, crash, dormant, stall):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
