"""A pong-server under a crowd of pong-bot players, and what it costs, for the benchmarks."""

import json
import os
import resource
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Process, wait_for  # noqa: E402
from watched import WatchedServer  # noqa: E402

CORES = sorted(os.sched_getaffinity(0))
SETTLING = 5  # seconds from the last arrival until every match is rallying
HEADERS = 28  # bytes of IP and UDP on each datagram
# Linux shares a core out by session, so a server in its players' session would get their leavings.
APART = SimpleNamespace(prefix=["setsid"])

resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


def on_core(process, index):
    """Keeps servers and players apart, as if on two machines."""
    for task in Path(f"/proc/{process.pid}/task").iterdir():
        os.sched_setaffinity(int(task.name), {CORES[index]})
    return process


@contextmanager
def away_from_the_server():
    """Keeps the benchmark itself, and what it starts, on the players' core."""
    os.sched_setaffinity(0, CORES[-1:])
    yield
    os.sched_setaffinity(0, CORES)


def server(*args):
    ours = WatchedServer("--max-players", 4000, "--max-per-address", 0, *args, host=APART)
    return on_core(ours, 0)


def bots(address, players, *args, **options):
    return on_core(Process("pong-bot", address, "--players", players, *args, **options), -1)


def totals(crowd):
    crowd.stop()
    return json.loads(crowd.out[-1])


def seated(ours, players):
    wait_for(lambda: ours.metrics()["players"] >= players, f"{players} players", 60)


@contextmanager
def playing(players, *bot_args):
    """Gives a server whose matches have begun, and its crowd."""
    with server() as ours, bots(ours.address, players, *bot_args) as crowd:
        seated(ours, players)
        time.sleep(SETTLING)
        yield ours, crowd


def watch(ours, seconds):
    """The server's CPU time and each metric's growth, per second."""
    before, began, cpu = ours.metrics(), time.monotonic(), ours.cpu_seconds()
    time.sleep(seconds)
    cpu, seconds, after = ours.cpu_seconds() - cpu, time.monotonic() - began, ours.metrics()
    return SimpleNamespace(cpu=cpu / seconds, after=after,
                           rate={name: (after[name] - before[name]) / seconds for name in after})


def baseline(matches, seconds):
    """The textbook server's CPU seconds per match-second."""
    players = 2 * matches
    with ExitStack() as stack:
        textbook = stack.enter_context(on_core(
            Process("pong-baseline", "--players", players, "--seconds", seconds, host=APART), 0))
        port = textbook.wait_line(r"listening on (\d+)")[1]
        stack.enter_context(on_core(Process("pong-baseline", "--play", "--port", port, "--players",
                                            players, "--seconds", seconds + 30), -1))
        assert textbook.wait(seconds + 30) == 0, str(textbook)
    counts = json.loads(textbook.out[-1])
    assert counts["returns"] > matches * seconds / 4, f"the baseline did not rally: {counts}"
    return SimpleNamespace(cpu=counts["cpu_seconds"] / seconds / matches,
                           inputs=counts["inputs"] / (players * counts["seconds"] * 60))


def table(title, *headings):
    print(f"\n### {title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
