"""The page on a phone, in Chromium, over plain http. Whole matches, in three browsers, are in
tests/platforms/browsers_check.py."""

import unittest

from browsers import PHONE, Chromium, PageServer, enter_network
from harness import Bot, Case, seat, two_players, wait_for
from page_case import PageCase
from windows import own_y

BUTTON_A, DPAD_DOWN = 0, 13


class Phone(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Chromium(PHONE)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        # Each server is another origin, so each test is a first visit.
        self.server = self.start(PageServer())

    def tearDown(self):
        self.assertEqual(self.browser.errors(), [])
        self.browser.command("/url", {"url": "about:blank"})

    def reload_into_seat(self, own, players):
        self.browser.reload()
        row = self.browser.trace.wait(
            lambda row: row.own != "none" and seat(row, row.own) == "player", "the seat")
        self.assertEqual((row.own, self.server.status()["players"]), (own, players))

    def test_a_link_shows_who_is_there_enter_plays_and_a_reload_returns_them_to_the_seat(self):
        browser = self.browser
        bot = self.start(Bot(self.server.address, "--create"))
        link = bot.wait_line(r"http://\S+")[0]
        browser.open(link)
        browser.find("Play")
        self.assertFalse(any(map(two_players, bot.trace.rows())))
        browser.keys(*"Zoe", "Enter")
        own = browser.trace.wait(two_players, "a rally after one key").own
        wait_for(lambda: '"name":"Zoe"' in "".join(self.server.out + self.server.err).replace(" ", ""), "the name in the log")
        self.assertEqual(browser.link(), link)
        self.reload_into_seat(own, players=2)

    def test_a_link_with_screen_is_the_big_screen_with_no_tap_and_after_a_reload(self):
        link = self.start(Bot(self.server.address, "--create")).wait_line(r"http://\S+")[0]
        self.start(Bot(link))
        self.browser.command("/url", {"url": link.replace("#", "?trace&screen#")})
        for _ in range(2):
            self.browser.wait_title("Pong - Big screen")
            self.browser.wait_started()
            self.assertEqual(self.browser.trace.wait(two_players, "their rally").own, "none")
            self.browser.reload()

    def test_whoever_opened_a_room_can_reload_too(self):
        self.browser.open(self.server.url)
        self.browser.choose("Invite a friend")
        link = wait_for(lambda: "#" in self.browser.link() and self.browser.link(), "the room's link")
        self.reload_into_seat("left", players=1)
        self.assertEqual(self.browser.link(), link)

    def test_share_hands_the_rooms_link_to_the_share_sheet(self):
        browser = self.browser
        browser.open(self.server.url)
        browser.script("navigator.share = async shared => window.shared = shared.url")
        browser.choose("Invite a friend")
        browser.choose("Share")
        self.assertIn("#", wait_for(lambda: browser.script("return window.shared"), "the link"))
        wait_for(lambda: browser.script("return window.shared") == browser.link(), "the same in the address bar")

    def test_a_third_person_joins_the_queue_and_takes_a_seat_by_touch(self):
        browser = self.browser
        owner = self.start(Bot(self.server.address, "--create"))
        link = owner.wait_line(r"http://\S+")[0]
        guest = self.start(Bot(link))
        side = guest.trace.wait(lambda row: row.own != "none", "the second seat").own
        browser.join(link)
        browser.choose("Play next")
        browser.wait_title("Pong")
        guest.finish()
        browser.choose("Take the seat")
        browser.trace.wait(lambda row: row.own == side, "the seat that was left")

    def test_one_tap_plays_inside_the_page_and_a_drag_anywhere_steers(self):
        browser = self.browser
        browser.open(self.server.url)
        browser.choose("Play the computer")
        browser.trace.wait_phase("countdown")
        self.assertEqual(self.server.status()["players"], 0)
        # A CSS pixel is two court units here, and the paddle goes half as far again as the finger.
        for start, end, paddle_y in (((100, 200), (140, 200), 480), ((300, 600), (220, 600), 240)):
            browser.touch([start, end])
            browser.wait_trace(lambda row, y=paddle_y: abs(own_y(row) - y) < 1, "the paddle")

    def test_a_name_is_typed_into_a_real_field_and_outlasts_a_reload(self):
        browser = self.browser

        def open_field():
            browser.choose("Settings")
            browser.choose("Name")
            return wait_for(lambda: browser.script("return document.activeElement.value"), "a field")

        browser.open(self.server.url)
        open_field()
        browser.keys(*"Zoë 漢", "Enter")
        browser.wait_title("Pong - Settings")
        browser.reload()
        self.assertEqual(open_field(), "Zoë 漢")

    def test_a_first_visit_is_under_450_kb_and_all_from_its_own_server(self):
        self.browser.open(self.server.url)
        downloads = self.browser.downloads()
        self.assertEqual([url for url, _ in downloads if not url.startswith(self.server.url)], [])
        self.assertIn(sum(size for _, size in downloads), range(100_000, 450_000))


class BackAndControllers(PageCase):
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


if __name__ == "__main__":
    enter_network()
    unittest.main()
