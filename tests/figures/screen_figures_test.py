"""The figures of the app and the page move when they are broken."""

import unittest

from sabotage import LATE_FRAME_MS, LATE_OPEN_MS, LATE_START_MS, broken
import client_bench
import latency_bench
import page_bench
from browsers import PHONE, Chromium, PageServer, enter_network
from harness import PATIENCE, Process, folder, wait_for
from windows import PLAIN

SLOW_DRAWING = """
const fill = CanvasRenderingContext2D.prototype.fillRect;
CanvasRenderingContext2D.prototype.fillRect = function(x, y, width, height) {
    const beginsFrame = this.fillStyle === "#000000" && width === this.canvas.width;
    for (const end = performance.now() + 30; beginsFrame && performance.now() < end;) {}
    fill.call(this, x, y, width, height);
};"""


class App(unittest.TestCase):
    @broken("pong", "late_start")
    def test_the_time_to_the_first_frame_shows_a_slow_start(self):
        self.assertGreaterEqual(client_bench.launch_ms(PLAIN), LATE_START_MS)

    @broken("pong", "late_frame")
    def test_the_frame_rate_and_the_share_on_time_show_slow_frames(self):
        frames_per_second, percent_on_time, _ = client_bench.match_figures(PLAIN, 2, least_positions=1)
        self.assertLess(frames_per_second, 1.1 * 1000 / LATE_FRAME_MS)
        self.assertLess(percent_on_time, 10)

    @broken("pong", "late_frame")
    def test_the_time_from_key_to_screen_shows_a_frame_that_is_held_back(self):
        with latency_bench.watched_display() as (display, screen, keyboard), \
                latency_bench.app_in_a_match(display):
            wait_for(lambda: latency_bench.bright_rows(screen), "the paddle")
            times_ms = latency_bench.latencies_ms(screen, keyboard, presses=6, timeout_ms=1000 * PATIENCE)
            self.assertGreaterEqual(times_ms[-1], LATE_FRAME_MS)

    @broken("pong-replay", "late_open")
    def test_the_time_to_open_a_replay_shows_a_slow_disk(self):
        with Process("pong-replay", folder()) as bench:
            *_, opening_ms, _, _ = bench.wait_line(r"^\| To 11.*", timeout=120)[0].split("|")
        self.assertGreaterEqual(float(opening_ms), LATE_OPEN_MS)


class Page(unittest.TestCase):
    def test_a_frames_work_the_download_and_the_time_to_play_show_their_faults(self):
        # In Russian, as the benchmark's visitor is.
        with PageServer() as server, Chromium(PHONE, args=["--accept-lang=ru"]) as browser:
            browser.open(server.url)
            browser.choose("play")
            browser.trace.wait_phase("countdown")
            browser.script(SLOW_DRAWING)
            wait_for(lambda: min(browser.frame_work_ms(0.5), default=0) > page_bench.FRAME_MS, "slow frames")

            browser.command("/url", {"url": "about:blank"})
            browser.devtools("Network.enable")
            browser.devtools("Network.setCacheDisabled", cacheDisabled=True)
            browser.devtools("Network.emulateNetworkConditions", offline=False, latency=0,
                             downloadThroughput=200_000, uploadThroughput=200_000)
            later_ms, later_bytes = page_bench.visit(browser, server, None)
            self.assertGreater(later_bytes, 400_000)
            self.assertGreater(later_ms, 2000)


if __name__ == "__main__":
    enter_network()
    unittest.main()
