"""The window's figures: launch, frame pacing, CPU and memory, under Xvfb at 1280x720.

The memory run plays 100 matches, or as many as an argument says."""

import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Process, Server, Trace, Xvfb, now_ms, wait_for  # noqa: E402
from windows import PLAIN, Window, own_y  # noqa: E402

SIZE = (1280, 720)
FRAME_MS = 1000 / 60


def launch_ms(env):
    """From starting the process until the screen's own memory holds something of the menu."""
    trace = Trace()
    with Xvfb(*SIZE, args=("-fbdir", trace.path.parent)) as display:
        with open(trace.path.parent / "Xvfb_screen0", "rb", buffering=0) as screen:
            def drawn():
                screen.seek(-4 * SIZE[0] * SIZE[1] // 2, 2)
                return max(screen.read(64)[1::4]) > 0
            began = now_ms()
            with Process("pong", env={**display.env, **env}) as pong:
                while not drawn():
                    assert pong.running(), str(pong)
                    time.sleep(0.001)
                return now_ms() - began


def cpu_percent(window, seconds):
    before = window.cpu_seconds()
    time.sleep(seconds)
    return 100 * (window.cpu_seconds() - before) / seconds


def follow_ball(window, seconds):
    """Plays by mouse, so that the frames hold rallies and their effects."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        window.point(640, window.trace.rows()[-1].ball_y)
        time.sleep(0.1)


def match_figures(env, seconds, least_positions=11):
    """Frames a second, the percentage that were on time, and the percentage of a core."""
    with Window("--computer", "--level", "expert", size=SIZE, env=env) as window:
        since = window.trace.wait_phase("rally").ms
        before = window.cpu_seconds()
        follow_ball(window, seconds)
        cpu = 100 * (window.cpu_seconds() - before) / seconds
        rows = window.trace.rows(since)
        assert len({own_y(row) for row in rows}) >= least_positions
        gaps = [b.ms - a.ms for a, b in zip(rows, rows[1:])]
        on_time = 100 * sum(gap < 1.5 * FRAME_MS for gap in gaps) / len(gaps)
        return 1000 / statistics.mean(gaps), on_time, cpu


def idle_figures():
    with Window(size=SIZE) as window:
        window.wait_title("Pong")
        window.keys("Down", "Up")  # so that the audio device is open
        time.sleep(1)
        menu = cpu_percent(window, 5)
        window.keys("Return")
        window.trace.wait_phase("countdown")
        window.xdotool("search", "--class", "pong", "windowunmap")
        return menu, cpu_percent(window, 5)


def memory_mb(matches):
    """Resident memory at the end of each one-point match. The images of a rally's effects are kept
    for a few seconds, so it swings."""
    with Server("--points", 1) as server, Window(server.address, "--computer", size=SIZE) as window:
        window.trace.wait_phase("countdown")
        window.xdotool("keydown", "w")
        sizes = []
        for _ in range(matches):
            wait_for(lambda: window.title() == "Pong - Result", "the result", timeout=120)
            sizes.append(window.memory_kb() / 1024)
            window.keys("Return")
            window.wait_trace(lambda row: row.phase == "countdown", "a rematch")
        return sizes


def main():
    matches = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    opengl = {**PLAIN, "SDL_RENDER_DRIVER": "opengl"}
    print("| What | Measured |\n|---|---|")
    for name, env in ("software renderer", PLAIN), ("OpenGL", opengl):
        launch = statistics.median(launch_ms(env) for _ in range(5))
        print(f"| Launch to first frame, {name} | {launch:.0f} ms |", flush=True)
    for name, env, seconds in ("software renderer", PLAIN, 25), ("OpenGL with no working vsync", opengl, 5):
        print("| A match, {} | {:.1f} frames a second, {:.1f}% on time, {:.0f}% of a core |".format(
            name, *match_figures(env, seconds)), flush=True)
    menu, hidden = idle_figures()
    print(f"| A still menu | {menu:.1f}% of a core |")
    print(f"| A match in a hidden window | {hidden:.1f}% of a core |", flush=True)
    sizes = memory_mb(matches)
    for quarter in range(4):
        first, last = matches * quarter // 4, matches * (quarter + 1) // 4
        print(f"| Memory after each of matches {first + 1} to {last} "
              f"| {min(sizes[first:last]):.1f} to {max(sizes[first:last]):.1f} MB |")


if __name__ == "__main__":
    main()
