"""The page on a phone, in Chromium, over plain http. The slower checks are in tests/platforms."""

import unittest

from browsers import PageServer, enter_network
from harness import Bot, two_players, wait_for
from page_case import PageCase, is_seated
from reader import Reader
from windows import own_y

BUTTON_A, DPAD_DOWN = 0, 13


class Phone(PageCase):
    def test_a_link_shows_who_is_there_enter_plays_and_a_reload_returns_them_to_the_seat(self):
        browser = self.browser
        self.serve()
        bot = self.start(Bot(self.server.address, "--create"))
        link = bot.wait_line(r"http://\S+")[0]
        browser.open(link)
        browser.find("Play")
        self.assertFalse(any(map(two_players, bot.trace.rows())))
        browser.keys(*"Zoe", "Enter")
        own = browser.trace.wait(two_players, "a rally after one key").own
        self.server.wait_line('joined .*name="Zoe"')
        self.assertEqual(browser.link(), link)
        browser.reload()
        self.assertEqual(browser.trace.wait(is_seated, "the seat").own, own)
        self.assertEqual(self.server.status()["players"], 2)

    def test_one_tap_plays_inside_the_page_and_a_drag_anywhere_steers(self):
        browser = self.visit()
        browser.choose("Play the computer")
        browser.trace.wait_phase("countdown")
        self.assertEqual(self.server.status()["players"], 0)
        # A CSS pixel is two court units here, and the paddle goes half as far again as the finger.
        for start, end, paddle_y in (((100, 200), (140, 200), 480), ((300, 600), (220, 600), 240)):
            browser.touch([start, end])
            browser.wait_trace(lambda row, y=paddle_y: abs(own_y(row) - y) < 1, "the paddle")

    def test_back_does_what_escape_does_and_only_the_main_menu_leaves(self):
        browser = self.visit()
        self.open_name_field()
        for title in ("Pong - Settings", "Pong"):
            self.wait_script("history.state === 'pong-guard'")
            browser.back()
            browser.wait_title(title)
        browser.choose("Play the computer")
        browser.trace.wait_phase("countdown")
        for phase in ("paused", "countdown"):
            self.wait_script("history.state === 'pong-guard'")
            browser.back()
            browser.wait_trace(lambda row, wanted=phase: row.phase == wanted, phase)
        self.wait_script("history.state === 'pong-guard'")
        browser.back()
        browser.choose("Leave")
        browser.find("Play the computer")
        self.wait_script("history.state === 'pong'")
        browser.back()
        self.wait_script("!location.href.startsWith('http')")

    def test_a_controller_works_the_menu_and_the_paddle(self):
        browser = self.visit("controller")
        browser.find("Play the computer")
        browser.script("plugIn()")
        self.wait_script(f"press({BUTTON_A}, window.down = !window.down) || pongTrace().includes('countdown')")
        browser.script(f"press({BUTTON_A}, false); press({DPAD_DOWN}, true)")
        browser.wait_trace(lambda row: own_y(row) > 600, "the paddle")

    def test_a_screen_reader_finds_and_presses_the_controls(self):
        reader = Reader(self.visit())
        reader.wait_focus("button", "Play the computer")
        reader.press("Settings")
        reader.press("Mute", role="switch")
        wait_for(lambda: reader.find("switch", "Mute").properties["checked"] == "true", "the switch")

    def test_a_first_visit_in_russian_is_under_450_kb_and_all_from_its_own_server(self):
        """Russian costs the most: the largest catalogue, and a second part of the font."""
        browser, server = self.browser, self.start(PageServer())
        agent = browser.script("return navigator.userAgent")
        browser.devtools("Emulation.setUserAgentOverride", userAgent=agent, acceptLanguage="ru")
        self.addCleanup(browser.devtools, "Emulation.setUserAgentOverride", userAgent=agent, acceptLanguage="en")
        browser.open(server.url)
        wait_for(lambda: sum(url.endswith((".mo", ".otf")) for url, _ in browser.downloads()) >= 3,
                 lambda: f"a catalogue and two fonts in {browser.downloads()}")
        downloads = browser.downloads()
        self.assertEqual([url for url, _ in downloads if not url.startswith(server.url)], [])
        self.assertIn(sum(size for _, size in downloads), range(100_000, 450_000))


if __name__ == "__main__":
    enter_network()
    unittest.main()
