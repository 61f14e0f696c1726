"""Rooms and typing in the page, on a phone in Chromium. Arguments name tests, as for unittest."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import enter_network
from harness import Bot, two_players, wait_for
from page_case import PageCase, is_seated


class Phone(PageCase):
    def setUp(self):
        self.serve()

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
        self.browser.reload()
        self.assertEqual(self.browser.trace.wait(is_seated, "the seat").own, "left")
        self.assertEqual(self.server.status()["players"], 1)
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


if __name__ == "__main__":
    enter_network()
    unittest.main()
