"""An evening in real browsers: two phones, a big screen and 26 bots play a cup, through a sleep, a
reload and a crash of the server. It takes about six minutes. PONG_SCREENSHOTS names a folder for
a picture of each screen at each step."""

import os
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import DESKTOP, HOST, PHONE, Chromium, enter_network
from harness import Bot, Case, two_players, wait_for
from reader import Reader
from restartable import RestartableServer

BOTS = 26


def in_a_rally(row):
    return row.own != "none" and two_players(row)


class Evening(Case):
    def look(self, step):
        if pictures := os.environ.get("PONG_SCREENSHOTS"):
            for name, browser in self.browsers.items():
                browser.screenshot(f"{pictures}/{step}-{name}.png")

    def play(self, phone):
        """The rally must begin now: a page goes on drawing one for a moment after it is cut off."""
        phone.follow_ball()
        phone.wait_trace(lambda row: not in_a_rally(row), "a pause in play", timeout=120)
        phone.wait_trace(in_a_rally, "a rally with a person", timeout=120)

    def test_two_phones_and_a_big_screen_see_a_cup_through_to_its_champion(self):
        first = self.start(RestartableServer("--max-per-address", 0, bind=HOST))
        host, guest, screen = (self.enterContext(Chromium(size)) for size in (PHONE, PHONE, DESKTOP))
        self.browsers = {"host": host, "guest": guest, "screen": screen}

        host.open(f"http://{first.address}/")
        host.choose("Invite a friend")
        link = wait_for(lambda: "#" in host.link() and host.link(), "the room's link")
        screen.command("/url", {"url": link.replace("#", "?trace&screen#")})
        screen.wait_started()
        guest.open(link)
        guest.find("Play")
        self.look("1-invite")

        host.choose("Start a cup")
        plan = Reader(host)
        for minutes in 10, 8, 5, 3:
            host.choose("cup-minutes")  # on a phone, the middle of the row is its left arrow
            plan.find("button", f"Heats: {minutes} minutes")
        host.choose("cup-points")
        plan.find("button", "Matches: First to 3")
        self.look("2-plan")
        host.choose("Wait for people")
        guest.choose("Play")
        self.start(Bot(link, "--players", BOTS, "--skill", "novice"))
        Reader(screen).find("StaticText", f"{BOTS + 2} players are here")
        self.look("3-arrivals")

        host.choose("Start the cup")
        self.play(host)
        self.play(guest)
        self.look("4-heats")
        self.assertNotIn("for sound", screen.shown_text())

        with guest.frozen():
            wait_for(lambda: any(match["forfeit"] for match in first.events("match_ended")),
                     "the sleeper's forfeit", 90)
        self.look("5-woken")
        self.play(guest)

        host.reload()
        self.play(host)
        self.look("6-reloaded")

        first.kill()
        self.look("7-crashed")
        second = self.start(first.again(bind=HOST))
        self.play(host)
        self.play(guest)
        self.look("8-restarted")

        champion = wait_for(lambda: second.events("cup_ended"), "the cup's end", 600)[0]["winner"]
        self.look("9-podium")
        for browser in self.browsers.values():
            Reader(browser).find("StaticText", f".*({champion}|You are the champion).*")
            self.assertEqual(browser.errors(), [])


if __name__ == "__main__":
    enter_network()
    unittest.main()
