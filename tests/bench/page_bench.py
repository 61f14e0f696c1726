"""The page's figures, on a 360x740 phone in Chromium: what a visit downloads, the time from opening a
link to the game's first frame, what a still screen draws, and the work in each frame of a rally.

The link is slow 4G: real TCP with a 150 ms round trip, which Chromium limits to 1.6 Mbit/s. The visitor
reads Russian, which costs a catalogue and the second part of the font."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import PHONE, Chromium, PageServer, enter_network  # noqa: E402
from front import STUBS  # noqa: E402
from harness import Bot, Host, Process, two_players, wait_for  # noqa: E402

VISITS = 3
RALLY_SECONDS = 20
STILL_SECONDS = 3
BYTES_PER_SECOND = 1_600_000 / 8
FRAME_MS = 1000 / 60


def connect(far):
    subprocess.run(f"ip link set page-far netns {far.pid}; ip address add 10.0.0.2/24 dev page-near;"
                   "ip link set page-near up", shell=True, check=True)
    far.sh("ip address add 10.0.0.1/24 dev page-far; ip link set page-far up")


def visit(browser, server, far=None):
    """Opens the link of a new room that has one player. Gives the milliseconds and the bytes."""
    with Bot(server.address, "--create", host=far) as friend:
        browser.open(friend.wait_line(r"http://\S+")[0])
        running_ms = browser.script("return performance.getEntriesByName('running')[0].startTime")
        time.sleep(1)  # for what is fetched once the game runs
        size = sum(size for _, size in browser.downloads())
        browser.command("/url", {"url": "about:blank"})
        return running_ms, size


def print_visits(far):
    """Each first visit is to a new port, so it has no cache and no open connection."""
    first, later = [], []
    with Chromium(PHONE, density=3, args=["--accept-lang=ru"]) as browser:
        with PageServer(bind="127.0.0.1") as secure:
            _, brotli_bytes = visit(browser, secure)
        browser.devtools("Network.enable")
        browser.devtools("Network.emulateNetworkConditions", offline=False, latency=0,
                         downloadThroughput=BYTES_PER_SECOND, uploadThroughput=BYTES_PER_SECOND)
        for _ in range(VISITS):
            with PageServer(bind="10.0.0.1", host=far) as server:
                first.append(visit(browser, server, far))
                later.append(visit(browser, server, far))
    (first_ms, first_bytes), (later_ms, later_bytes) = (map(statistics.median, zip(*each))
                                                        for each in (first, later))
    print(f"| A first visit downloads, over plain http | 450 kB | {first_bytes / 1000:.0f} kB |")
    print(f"| The same with Brotli | less | {brotli_bytes / 1000:.0f} kB |")
    print(f"| A later visit downloads | | {later_bytes / 1000:.1f} kB |")
    print(f"| Link to the first frame, first visit | 3.3 s | {first_ms / 1000:.2f} s |")
    print(f"| Link to the first frame, later | 1 s | {later_ms / 1000:.2f} s |", flush=True)


def frames_drawn_while_still(browser):
    time.sleep(6)  # for any toast to fade
    before = browser.script("return window.framesDrawn")
    time.sleep(STILL_SECONDS)
    return browser.script("return window.framesDrawn") - before


def print_still_screens():
    with Chromium(PHONE, density=3) as browser, PageServer() as server:
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=(STUBS / "drawn.js").read_text())
        browser.open(server.url)
        menu = frames_drawn_while_still(browser)
        browser.choose("Invite a friend")
        wait_for(lambda: "#" in browser.link(), "the room")
        room = frames_drawn_while_still(browser)
    print(f"| Frames drawn in {STILL_SECONDS} s by the menu / a waiting room | 0 / 0 | {menu} / {room} |",
          flush=True)


def thread_ms(browser):
    """The CPU time of the page's own thread so far."""
    metrics = browser.devtools("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def print_rally():
    with (Chromium(PHONE, density=3) as browser, PageServer() as server,
          Bot(server.address, "--create") as friend):
        browser.join(friend.wait_line(r"http://\S+")[0])
        browser.keys("x")  # starts the sound
        browser.follow_ball()
        browser.trace.wait(two_players, "a rally")
        browser.devtools("Performance.enable", timeDomain="threadTicks")
        before_ms = thread_ms(browser)
        frames = len(browser.frame_work_ms(RALLY_SECONDS / 2))
        each_ms = (thread_ms(browser) - before_ms) / frames
        browser.devtools("Emulation.setCPUThrottlingRate", rate=4)
        work = sorted(browser.frame_work_ms(RALLY_SECONDS))
    fitting = 100 * sum(ms <= FRAME_MS for ms in work) / len(work)
    print(f"| Frames whose work fits 60 Hz, CPU slowed 4 times | 99% | {fitting:.1f}% of {len(work)} |")
    print(f"| That work, median / 99th percentile | 2.1 / 7.1 ms | {statistics.median(work):.1f} / "
          f"{work[len(work) * 99 // 100]:.1f} ms |")
    print(f"| The page's whole thread per frame, at full speed, painting in software | | {each_ms:.1f} ms |")


def main():
    enter_network()
    print("| What | Target | Measured |\n|---|---|---|")
    with Host() as far, Process("pong-tun", "page", "--link", "lan", "--round-trip", 150) as link:
        link.wait_line("ready")
        connect(far)
        print_visits(far)
    print_still_screens()
    print_rally()


if __name__ == "__main__":
    main()
