"""The page in a browser that gets in its way, in Chromium. The rules of iOS are tests/e2e/stubs/ios.js.
Arguments name tests, as for unittest."""

import re
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import DESKTOP, Chromium, enter_network
from harness import ROOT, score, two_players, wait_for
from page_case import RECORDS, PageCase, is_seated

DRAG, TAP = [(100, 500), (140, 500), (180, 500)], [(180, 500)]
CANVAS_PIXELS = "canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data"
BRIGHT = f"{CANVAS_PIXELS}.some((value, i) => i % 4 === 1 && value > 200)"
YELLOW_PIXELS = f"""{CANVAS_PIXELS}.filter((red, i, all) =>
    i % 4 === 0 && red > 230 && all[i + 1] > 170 && all[i + 2] < 80).length"""


class OnIos(PageCase):
    def wait_hint(self, shown):
        wait_for(lambda: ("Tap for sound" in self.browser.shown_text()) == shown, f"the hint to be {shown}")

    def reload_into_a_match(self):
        """The one way into a match with no gesture."""
        self.serve("ios")
        self.browser.join(self.friends_link())
        self.browser.trace.wait(two_players, "a rally")
        self.browser.reload()
        self.browser.trace.wait(is_seated, "the seat")

    def test_sound_needs_a_tap_and_the_screen_asks_for_one(self):
        self.reload_into_a_match()
        self.browser.touch(DRAG)
        self.wait_hint(True)
        self.assertEqual(self.browser.script("return window.heard"), 0)
        self.browser.touch(TAP)
        self.wait_script("window.heard > 0.01")
        self.wait_hint(False)

    def test_sound_that_died_in_another_app_comes_back_at_a_tap(self):
        browser = self.visit("ios")
        browser.choose("Play the computer")
        self.wait_script("window.heard > 0.01")
        browser.script("killSound(); window.heard = 0")
        self.wait_hint(True)
        browser.touch(TAP)
        self.wait_script("window.heard > 0.01")

    def test_a_wake_lock_that_was_refused_is_asked_for_at_the_next_tap(self):
        self.reload_into_a_match()
        self.wait_script("window.lockRefused")
        self.browser.touch(TAP)
        self.wait_script("window.lock?.released === false")

    def test_the_screen_stays_on_through_the_lesson(self):
        browser = self.visit("ios")
        browser.choose("play-by-ear")
        browser.choose("lesson")
        browser.touch(TAP)
        self.wait_script("window.lock?.released === false")

    def test_an_invite_that_could_not_be_copied_is_copied_by_any_key(self):
        self.visit("ios")
        link = self.invite()
        self.browser.find("Copy")
        self.assertIsNone(self.browser.script("return window.copied"))
        self.browser.keys("x")
        self.assertEqual(self.wait_script("window.copied").partition("#")[2], link.partition("#")[2])

    def test_a_picked_file_arrives(self):
        browser = self.visit("ios")
        browser.choose("Replays")
        browser.choose("Open a file")
        browser.script("pick('notes.txt', 'no replay')")
        self.wait_drawn("notes.txt")
        self.assertNotIn("/tmp", self.drawn())

    def test_a_sleep_that_the_pages_clock_missed_is_noticed_at_once(self):
        browser = self.visit("ios", "stuck_socket")
        browser.script("window.stuck = 0")
        self.invite()
        browser.script("sleepFor(30000)")
        self.wait_script("pongTrace().split('\\n').slice(-2)[0].split(',')[0] - performance.now() > 29000")
        asleep_ms = browser.now_ms() + 30000
        browser.trace.wait(is_seated, "the seat", after_ms=asleep_ms)

    def test_a_match_against_the_computer_outlasts_a_long_sleep(self):
        browser = self.visit("ios")
        browser.choose("Play the computer")
        before = browser.trace.wait_phase("rally")
        browser.script("sleepFor(600000)")
        wait_for(lambda: browser.trace.rows()[-1].ms > 600000, "a frame")
        wait_for(lambda: browser.trace.rows()[-1].phase == "rally" or browser.keys("Enter"), "play to go on")
        self.assertLessEqual(sum(score(browser.trace.rows()[-1])), sum(score(before)) + 1)

    def test_ios_15_is_told_that_it_is_too_old_and_not_to_try_again(self):
        self.browser.command("/url", {"url": self.serve("ios_15").url})
        wait_for(lambda: "too old" in self.browser.shown_text(), "the message")
        self.assertNotIn("Try again", self.browser.shown_text())


class OnAPhone(PageCase):
    def wait_problem(self, text):
        self.browser.command("/url", {"url": self.front.url})
        wait_for(lambda: text in self.browser.shown_text(), self.browser.shown_text)

    def test_a_browser_that_cannot_read_the_script_is_told_that_it_is_too_old(self):
        self.serve().stand_in = lambda path: (200, b"a ??? b", "text/javascript") if path.endswith(".js") else None
        self.wait_problem("too old")

    def test_a_file_that_does_not_arrive_is_blamed_on_the_connection(self):
        self.browser.devtools("Network.enable")
        self.addCleanup(self.browser.devtools, "Network.setBlockedURLs", urls=[])
        for pattern in ("*.wasm", "*.js"):
            self.serve()
            self.browser.devtools("Network.setBlockedURLs", urls=[pattern])
            self.wait_problem("Check your connection")
            self.assertIn("Try again", self.browser.shown_text())

    def test_a_hosts_own_page_in_place_of_the_program_is_blamed_on_the_site(self):
        self.serve().stand_in = lambda path: (200, b"Waking up") if path.endswith(".wasm") else None
        self.wait_problem("may be starting up")

    def test_full_storage_costs_one_message(self):
        self.check_nothing_is_kept("full_storage")

    def test_a_best_against_a_person_outlasts_a_reload_in_the_middle_of_the_match(self):
        def longest_rally():
            return int(re.search(r"longest_rally (\d+)|$", self.browser.file(RECORDS) or "")[1] or 0)
        self.serve()
        self.browser.join(self.friends_link())
        self.browser.follow_ball()
        # Each return is faster than the one before.
        wait_for(lambda: len({round(row.ball_speed / 30) for row in self.browser.trace.rows()
                              if row.phase == "rally"}) > 4, "a few returns", timeout=60)
        self.browser.reload()
        self.assertGreater(longest_rally(), 1)

    def test_a_damaged_line_of_the_records_is_reported_without_a_path(self):
        browser = self.browser
        browser.command("/url", {"url": self.serve().url + "licences.txt"})
        browser.script("localStorage.setItem(arguments[0], arguments[1])", f"/home/web_user/{RECORDS}",
                       "pong-records 1\nwins three\nlosses 1\n")
        browser.open(self.front.url)
        said = wait_for(lambda: browser.script("return news.textContent"), "a message")
        self.assertRegex(said, "(?i)line 2")
        self.assertNotIn("/home", said)

    def test_sockets_that_never_open_are_tried_for_ten_seconds(self):
        browser = self.visit("stuck_socket")
        browser.script("window.stuck = Infinity")
        browser.choose("Quick match")
        browser.find("Try again")
        times = browser.script("return window.socketTimes")
        self.assertGreaterEqual(len(times), 3)
        self.assertGreater(browser.trace.rows()[-1].ms - times[0], 9500)

    def test_each_tone_is_played_whole_by_web_audio(self):
        browser = self.visit()
        browser.script("""
            const start = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (when) {
                this.onended = () => window.played = this.buffer.getChannelData(0).some(sample => sample > 0.01);
                start.call(this, when);
            }""")
        browser.choose("Play the computer")
        self.wait_script("window.played")

    def test_a_player_whose_graphics_are_lost_for_good_is_away_and_then_back(self):
        self.serve()
        self.browser.join(self.friends_link())
        own = self.browser.trace.wait(two_players, "a rally").own
        self.browser.script("""
            window.wasLost = true;
            CanvasRenderingContext2D.prototype.isContextLost = () => true;
            canvas.dispatchEvent(new Event("contextlost"))""")
        self.friend.trace.wait(lambda row: getattr(row, f"{own}_seat") == "computer" or row.phase == "paused",
                               "the match to wait", after_ms=self.friend.trace.rows()[-1].ms)
        self.wait_script("!window.wasLost")
        self.browser.wait_started()
        self.assertEqual(self.browser.trace.wait(is_seated, "the seat").own, own)
        self.wait_script(BRIGHT)

    def test_a_still_menu_and_a_waiting_room_draw_nothing_new(self):
        def is_still():
            before = self.browser.script("return window.framesDrawn")
            time.sleep(3)
            return before > 0 and self.browser.script("return window.framesDrawn") == before
        self.visit()
        wait_for(is_still, "the menu to rest")
        self.invite()
        wait_for(is_still, "the room to rest")

    def test_an_emoji_in_a_name_has_its_own_colours(self):
        browser = self.visit()
        self.open_name_field()
        browser.devtools("Input.insertText", text="😀")
        browser.keys("Enter")
        self.wait_drawn("😀")
        self.wait_script(f"{YELLOW_PIXELS} > 50")

    def test_a_name_is_cleaned_as_the_app_cleans_it(self):
        browser = self.visit()
        self.open_name_field()
        browser.devtools("Input.insertText", text="Zoe\u0308\u200b\u202e\u3000\u3164 B")
        browser.keys("Enter")
        self.wait_drawn("Zoë B")

    def test_the_name_field_takes_no_more_than_is_kept(self):
        browser = self.visit()
        self.open_name_field()
        browser.devtools("Input.insertText", text="😀" * 5 + "x" * 30)
        wait_for(lambda: browser.script("return field.value") == "😀" * 5 + "x" * 15, "20 characters")


class OnADesktop(PageCase):
    @staticmethod
    def new_browser():
        return Chromium(DESKTOP)

    def test_an_input_method_types_into_a_field_that_was_clicked(self):
        browser = self.visit()
        self.open_name_field()
        browser.devtools("Input.imeSetComposition", text="かん", selectionStart=2, selectionEnd=2)
        browser.devtools("Input.insertText", text="漢")
        browser.keys("Enter")
        browser.wait_title("Pong - Settings")
        self.wait_drawn("漢")

    def test_the_switch_follows_a_full_screen_that_the_browser_ended(self):
        browser = self.visit()
        browser.choose("Settings")
        for _ in range(2):  # a switch that had stayed on would now be turned off
            browser.choose("Full screen")
            self.wait_script("document.fullscreenElement !== null")
            browser.script("document.onfullscreenchange = () => window.left = true; window.left = false;"
                           "document.exitFullscreen()")
            self.wait_script("window.left")

    def test_drawing_comes_back_after_the_graphics_process_dies(self):
        with Chromium(DESKTOP, args=["--use-angle=swiftshader", "--ignore-gpu-blocklist",
                                     "--enable-gpu-rasterization"]) as browser:
            browser.open(self.serve().url)
            browser.script("canvas.addEventListener('contextrestored', () => window.restored = true)")
            wait_for(lambda: browser.script("return window.framesDrawn"), "a frame")
            browser.devtools("Browser.crashGpuProcess")
            wait_for(lambda: browser.script(f"return window.restored && {BRIGHT}"), "the menu")


if __name__ == "__main__":
    subprocess.run([ROOT / "assets/packaging/need", "chromium", "chromium-driver", "iproute2",
                    "fonts-noto-color-emoji"], check=True)
    enter_network()
    unittest.main()
