"""How long real processes take to get a seat, to lose it, and to be told why they cannot."""

import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Bot, Relay, Server, now_ms, run, seat, spare_port, two_players  # noqa: E402

TRIALS = 12
SATELLITE_MS = 580


def visit(seed):
    """The ace and the expert keep a rally going, which is the longest wait for a newcomer."""
    chance = random.Random(seed)
    time.sleep(seed / 4)
    with Server("--level", "expert") as server:
        launched = now_ms()
        with Bot(server.address, "--skill", "ace", "--seed", seed) as first:
            countdown = first.trace.wait_phase("countdown")
            rally = first.trace.wait_phase("rally")
            time.sleep(2 * chance.random())
            arrived = now_ms()
            with Bot(server.address) as second:
                seated = second.trace.wait_phase("countdown")
                second.trace.wait(two_players, "a rally between two")
                time.sleep(2 * chance.random())
                killed = now_ms()
            taken = first.trace.wait(lambda row: seat(row, seated.own) == "computer",
                                     "the computer", after_ms=killed)
    return [ms / 1000 for ms in (countdown.ms - launched, rally.ms - launched,
                                 seated.ms - arrived, taken.ms - killed)]


def dialling(seed):
    """In round trips, on a link so slow that little else counts."""
    time.sleep(seed / 4)
    with Server() as server, Relay(server.address, "--seed", seed, link="satellite") as relay:
        launched = now_ms()
        with Bot(relay.address) as bot:
            return [(bot.trace.wait_phase("countdown").ms - launched) / SATELLITE_MS]


def refusals(_):
    with Server() as server, Server("--max-players", 1) as full, Bot(full.address) as filler:
        filler.trace.wait_phase("countdown")
        bots = [run("pong-bot", where) for where in
                (f"127.0.0.1:{spare_port()}", f"pong://{server.address}/ABC123", full.address)]
    assert all(bot.status == 1 for bot in bots)
    return [bot.seconds for bot in bots]


def main():
    print(f"| Seconds, over {TRIALS} trials on loopback | Median | Worst | Target |\n|---|---|---|---|")
    for trial, rows in (
            (visit, {"Launch to countdown": "", "Launch to rally": 5,
                     "A second player arrives in a rally, and is seated": 5.5,
                     "A player is killed, and the computer has their paddle": 2}),
            (dialling, {f"Launch to countdown at {SATELLITE_MS} ms, in round trips": 5}),
            (refusals, {"Message for no server": 5, "Message for no such room": 5,
                        "Message for a full server": 5})):
        with ThreadPoolExecutor(max_workers=TRIALS) as pool:
            columns = zip(*pool.map(trial, range(TRIALS)))
        for (name, target), times in zip(rows.items(), columns):
            print(f"| {name} | {statistics.median(times):.2f} | {max(times):.2f} | {target} |")


if __name__ == "__main__":
    main()
