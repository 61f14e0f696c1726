"""The page's figures, on a 360x740 phone in Chromium: what a first visit downloads, the time from
opening a link to the countdown, and the game's work in each frame of a rally.

The link is real TCP with a 40 ms round trip, and Chromium limits it to 10 Mbit/s."""

import statistics
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import PHONE, Chromium, PageServer, enter_network  # noqa: E402
from harness import Bot, Host, Process, two_players  # noqa: E402

VISITS = 3
RALLY_SECONDS = 20
BYTES_PER_SECOND = 10_000_000 / 8
FRAME_MS = 1000 / 60


def connect(far):
    subprocess.run(f"ip link set page-far netns {far.pid}; ip address add 10.0.0.2/24 dev page-near;"
                   "ip link set page-near up", shell=True, check=True)
    far.sh("ip address add 10.0.0.1/24 dev page-far; ip link set page-far up")


def visit(browser, server, far):
    """Opens the link of a new room that has one player. Gives the milliseconds and the bytes."""
    with Bot(server.address, "--create", host=far) as friend:
        browser.open(friend.wait_line(r"http://\S+")[0])
        figures = browser.trace.wait_phase("countdown").ms, sum(size for _, size in browser.downloads())
        browser.command("/url", {"url": "about:blank"})
        return figures


def visits(browser, far):
    """Each first visit is to a new port, so it has no cache and no open connection."""
    first, later = [], []
    for _ in range(VISITS):
        with PageServer(bind="10.0.0.1", host=far) as server:
            first.append(visit(browser, server, far))
            later.append(visit(browser, server, far))
    return [[statistics.median(column) for column in zip(*each)] for each in (first, later)]


def rally_frames(browser, far):
    with PageServer(bind="10.0.0.1", host=far) as server, Bot(server.address, "--create", host=far) as friend:
        browser.open(friend.wait_line(r"http://\S+")[0])
        browser.keys("x")  # starts the sound
        browser.follow_ball()
        browser.trace.wait(two_players, "a rally")
        browser.devtools("Emulation.setCPUThrottlingRate", rate=4)
        return sorted(browser.frame_work_ms(RALLY_SECONDS))


def main():
    enter_network()
    with Host() as far, Process("pong-tun", "page", "--link", "lan", "--round-trip", 40) as link:
        link.wait_line("ready")
        connect(far)
        with Chromium(PHONE, density=3) as browser:
            browser.devtools("Network.enable")
            browser.devtools("Network.emulateNetworkConditions", offline=False, latency=0,
                             downloadThroughput=BYTES_PER_SECOND, uploadThroughput=BYTES_PER_SECOND)
            (first_ms, first_bytes), (later_ms, later_bytes) = visits(browser, far)
            print("| What | Target | Measured |\n|---|---|---|")
            print(f"| A first visit downloads | 1 MB | {first_bytes / 1000:.0f} kB |")
            print(f"| A later visit downloads | | {later_bytes / 1000:.1f} kB |")
            print(f"| Link to countdown, first visit | 2 s | {first_ms / 1000:.2f} s |")
            print(f"| Link to countdown, later | 1 s | {later_ms / 1000:.2f} s |", flush=True)
            work = rally_frames(browser, far)
    fitting = 100 * sum(ms <= FRAME_MS for ms in work) / len(work)
    print(f"| Frames whose work fits 60 Hz, CPU slowed 4 times | 99% | {fitting:.1f}% of {len(work)} |")
    print(f"| That work, median / 99th percentile | | {statistics.median(work):.1f} / "
          f"{work[len(work) * 99 // 100]:.1f} ms |")


if __name__ == "__main__":
    main()
