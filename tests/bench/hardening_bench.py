"""Floods, junk and guessing at full size. With "soak [MINUTES]", 500 players instead."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import trials
import web_trials
from harness import Bot
from watched import WatchedServer

FULL_FORMS = {
    "Junk, truncated, oversized and replayed datagrams": (trials.junk, 100_000),
    "Connects without a cookie": (trials.connects_without_a_cookie, 10_000),
    "Connects with a cookie that never finish": (trials.connects_with_a_cookie, 10_000, 5),
    "A client that floods": (trials.connected_rogue, "flood", 30),
    "A client that never acknowledges": (trials.connected_rogue, "deaf", 30),
    "A client that sends sealed noise": (trials.connected_rogue, "garble", 30),
    "A client that opens and leaves rooms": (trials.room_loop, "churn", 20),
    "A client that opens rooms and vanishes": (trials.room_loop, "hoard", 20),
    "A flood of events for the log": (trials.log_flood, 12_000),
    "Guessing room codes": (trials.guessing, "guess-code", 20),
    "Guessing passwords": (trials.guessing, "guess-password", 20),
    "Slow and fast HTTP clients": (trials.http_clients, 10),
    "Idle TCP connections": (web_trials.idle_connections, 5000),
    "Requests that stall at their limit": (web_trials.stalled_requests, 5000),
    "A request that comes a byte at a time": (web_trials.dripping_request,),
    "Endless requests": (web_trials.endless_requests,),
    "A flood of requests": (web_trials.request_flood, 20_000),
    "Downloads that are never read": (web_trials.stalled_downloads, 1000),
    "WebSockets that never join": (web_trials.idle_websockets, 5000),
    "WebSockets that flood": (web_trials.websocket_floods,),
    "A relay that records": (trials.recording,),
    "A relay that alters": (trials.altering, 10, 40),
    "A relay that poses as the server": (trials.posing,),
    "The server is stopped": (trials.stopped, 5),
    "The wall clock steps an hour on and back, and ENet's clock wraps":
        (trials.wall_clock, (-3600, 3600, 0, -3600, -2), 2),
}
STAYING, PASSING, VISIT_SECONDS = 460, 40, 20


def print_trials():
    print("| Trial | Measured |\n|---|---|")
    with ThreadPoolExecutor(3) as pool:
        running = {name: pool.submit(*form) for name, form in FULL_FORMS.items()}
        for name, trial in running.items():
            figures = "; ".join(f"{what}: {value}" for what, value in trial.result().items())
            print(f"| {name} | {figures} |", flush=True)


def visit(server, number):
    """A crowd passes through. Every third is killed, which leaves its seats held."""
    wish = (["--create"], ["--computer"], [])[number // 3 % 3]
    with Bot(server.address, *wish, "--players", PASSING, "--seed", number) as crowd:
        time.sleep(VISIT_SECONDS)
        memory_kb, seen = server.memory_kb(), server.metrics()
        return memory_kb, seen, (crowd.finish() if number % 3 else None)


def soak(minutes):
    with ExitStack() as stack:
        server = stack.enter_context(WatchedServer("--max-per-address", 0))
        staying = stack.enter_context(Bot(server.address, "--players", STAYING, "--skill=casual"))
        print("| Minute | Players | Rooms | Matches finished | Memory, kB |\n|---|---|---|---|---|")
        results, sizes = [], []
        for number in range(1, minutes * 60 // VISIT_SECONDS + 1):
            memory_kb, seen, result = visit(server, number)
            results += [result] if result else []
            sizes.append(memory_kb)
            if number * VISIT_SECONDS % 120 == 0:
                print(f"| {number * VISIT_SECONDS // 60} | {seen['players']:.0f} "
                      f"| {seen['rooms']:.0f} | {seen['matches_finished_total']:.0f} "
                      f"| {memory_kb} |", flush=True)
        results.append(staying.finish())
        server.wait_metric("rooms", lambda rooms: rooms == 0, timeout=150)
        left = server.metrics()
        left = {name: int(left[name]) for name in ("players", "rooms", "links", "joins_total")}
        totals = {name: sum(result[name] for result in results)
                  for name in ("returns", "overruled", "dropped", "stand_ins", "failed")}
        growth_kb = sizes[-1] - sizes[len(sizes) // 2]
        print(f"\nPlayers: {totals}. Afterwards: {left}. Second half's growth: {growth_kb} kB.")
        assert growth_kb < 256 or server.sanitized(), "memory is not flat"
        assert left["players"] == left["links"] == 0 and server.stop() == 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["soak"]:
        soak(int(sys.argv[2]) if sys.argv[2:] else 20)
    else:
        print_trials()
