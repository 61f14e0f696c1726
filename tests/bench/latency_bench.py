"""From a key press to the paddle's move on the screen, in the app and in a real Chromium window,
measured from outside: X11 gets the key, and the X server's own pixels are watched."""

import mmap
import random
import statistics
import sys
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import Chromium, PageServer, enter_network  # noqa: E402
from harness import Process, Trace, Xvfb, folder, now_ms  # noqa: E402
from windows import PLAIN  # noqa: E402

WIDTH, HEIGHT = 640, 560
PRESSES = 40
FRAME_MS = 1000 / 60
PADDLE_X = 43 * WIDTH // 1280


def green_column(screen):
    """The green of each pixel in the column that the left paddle moves along."""
    return screen[len(screen) - 4 * (WIDTH * HEIGHT - PADDLE_X) + 1::4 * WIDTH]


def bright_rows(screen):
    return [row for row, green in enumerate(green_column(screen)) if green > 200]


def latencies_ms(screen, keyboard, presses=PRESSES, timeout_ms=1000):
    def send(command):
        print(command, file=keyboard.popen.stdin, flush=True)

    chance, found = random.Random(1), []
    send(f"mousemove {WIDTH // 2} {HEIGHT - 60} click 1")
    for press in range(presses):
        key = "ws"[press % 2]
        time.sleep(chance.uniform(0.2, 0.3))
        before, began = bright_rows(screen), now_ms()
        send(f"keydown --delay 0 {key}")
        while bright_rows(screen) == before:
            assert now_ms() - began < timeout_ms, "the paddle did not move"
            time.sleep(0.0005)
        found.append(now_ms() - began)
        send(f"keyup --delay 0 {key}")
    return sorted(found)


@contextmanager
def watched_display():
    """Gives an X server, its screen's memory, and a keyboard."""
    files = folder()
    with (Xvfb(WIDTH, HEIGHT, args=("-fbdir", files)) as display, open(files / "Xvfb_screen0", "rb") as file,
          Process("xdotool", "-", env=display.env) as keyboard):
        yield display, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ), keyboard


@contextmanager
def app_in_a_match(display):
    trace = Trace()
    with Process("pong", "--computer", "--points", 99, "--trace", trace.path, env={**display.env, **PLAIN}):
        trace.wait_phase("countdown")
        yield


def main():
    enter_network()
    with watched_display() as (display, screen, keyboard):
        with app_in_a_match(display):
            app = latencies_ms(screen, keyboard)
        with PageServer() as server, Chromium((WIDTH, HEIGHT), display=display) as browser:
            browser.open(server.url)
            browser.choose("Play the computer")
            browser.trace.wait_phase("countdown")
            page = latencies_ms(screen, keyboard)
    print("| Key to screen | Median | In 60 Hz frames | 90th percentile |\n|---|---|---|---|")
    for name, times in ("The app", app), ("The page", page):
        median = statistics.median(times)
        print(f"| {name} | {median:.0f} ms | {median / FRAME_MS:.1f} | {times[PRESSES * 9 // 10]:.0f} ms |")


if __name__ == "__main__":
    main()
