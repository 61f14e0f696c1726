"""Who a player is in a browser, and what the page does with links that it cannot follow."""

import contextlib
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import PageServer, enter_network
from harness import ROOT, Bot, both_seated, wait_for
from page_case import SETTINGS, PageCase, is_seated

PLAYER = ".local/share/pong/player"


class Person(PageCase):
    @contextlib.contextmanager
    def another_tab(self):
        browser = self.browser
        first, trace = browser.command("/window"), browser.trace
        with browser.hidden():
            yield
            self.addCleanup(self.empty_tab, browser.command("/window"), first)
        browser.trace = trace

    def empty_tab(self, tab, first):
        self.browser.command("/window", {"handle": tab})
        self.browser.command("/url", {"url": "about:blank"})
        self.browser.command("/window", {"handle": first})

    def test_a_host_who_taps_their_own_link_carries_on_there_and_the_friend_gets_the_seat(self):
        browser = self.visit()
        link = self.invite()
        with self.another_tab():
            browser.join(link)
            browser.choose("Carry on here")
            browser.trace.wait(is_seated, "the seat")
            friend = self.start(Bot(f"{self.server.address}/{link.partition('#')[2][:6]}"))
            friend.trace.wait(lambda row: row.own != "none", "the friend's seat")
        browser.wait_title("Pong - You carried on elsewhere")

    def test_a_second_tab_may_be_a_second_player_and_stays_so_after_a_reload(self):
        browser = self.visit()
        link = self.invite()
        host = browser.trace.wait(is_seated, "the seat").own
        with self.another_tab():
            browser.join(link)
            browser.choose("Join as a second player")
            self.assertNotEqual(browser.trace.wait(is_seated, "a seat").own, host)
            browser.reload()
            self.assertNotEqual(browser.trace.wait(is_seated, "the same seat").own, host)

    def test_a_seat_outlasts_another_rooms_link_in_a_new_tab_and_a_reload(self):
        self.serve()
        browser = self.browser
        browser.join(self.friends_link())
        side = browser.trace.wait(both_seated, "both seats").own
        with self.another_tab():
            browser.join(self.friends_link())
            browser.trace.wait(is_seated, "a seat in the other room")
        browser.reload()
        self.assertEqual(browser.trace.wait(both_seated, "both seats again").own, side)

    def test_a_players_link_brings_them_back_after_the_browser_has_forgotten_them(self):
        browser = self.visit()
        player, settings = browser.file(PLAYER), browser.file(SETTINGS)
        browser.script("document.addEventListener('copy', () => "
                       "window.copied = document.activeElement.value || String(getSelection()))")
        for choice in ("Settings", "move", "show-link", "show-it", "copy"):
            browser.choose(choice)
        link = self.wait_script("window.copied")
        browser.command("/url", {"url": "about:blank"})
        browser.devtools("Storage.clearDataForOrigin", origin=self.front.url.rstrip("/"), storageTypes="all")

        browser.open(link)
        self.assertEqual(browser.link(), self.front.url)
        browser.find("replace")
        self.assertNotEqual(browser.file(PLAYER), player)
        browser.choose("replace")
        browser.find("go-back.0")
        browser.reload()
        self.assertEqual((browser.file(PLAYER), browser.file(SETTINGS)), (player, settings))

    def test_a_cut_link_says_so_until_the_player_goes_on(self):
        self.serve()
        self.browser.open(self.friends_link()[:-5])
        self.wait_drawn("incomplete")
        self.browser.choose("back")
        self.browser.find("Invite a friend")

    def test_another_servers_link_in_place_of_a_code_leads_to_that_server(self):
        browser = self.visit()
        link = self.start(Bot(self.start(PageServer()).address, "--create")).wait_line(r"http://\S+")[0]
        for choice in ("more", "server", "code"):
            browser.choose(choice)
        self.wait_script("document.activeElement.tagName == 'INPUT'")
        browser.devtools("Input.insertText", text=link)
        browser.choose("done")
        browser.choose("open-site")
        wait_for(lambda: browser.link() == link, "the other server's page")


if __name__ == "__main__":
    subprocess.run([ROOT / "assets/packaging/need", "chromium", "chromium-driver", "iproute2"], check=True)
    enter_network()
    unittest.main()
