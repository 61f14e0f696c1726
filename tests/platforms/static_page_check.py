"""The page as static files, on a web host that knows nothing of the game."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import PageServer, enter_network
from harness import ROOT, Bot, folder, run, wait_for
from page_case import PageCase
from static_site import static_site

# Longer than the path of any server's page may be, and with a letter that a URL escapes.
FOLDER = "people/zoë/" + "a-long-name/" * 6


class StaticPage(PageCase):
    def publish(self, default_server=""):
        site = folder()
        made = run(ROOT / "assets/packaging/release/page.sh", site / FOLDER, env={"PONG_DEFAULT_SERVER": default_server})
        self.assertEqual(made.status, 0, str(made))
        self.assertNotRegex((site / FOLDER / "index.html").read_text(), "@[A-Z_]+@")
        return self.enterContext(static_site(site)) + FOLDER

    def open(self, url):
        self.browser.open(url)
        self.browser.script((ROOT / "tests/e2e/stubs/drawn.js").read_text())

    def wait_address(self, url):
        wait_for(lambda: self.browser.link().startswith(url), lambda: f"{url}, not {self.browser.link()}")

    def test_it_plays_from_any_folder_and_says_that_it_has_no_server(self):
        self.open(self.publish())
        self.browser.choose("Quick match")
        self.wait_drawn("has no server")
        self.browser.choose("Play the computer")
        self.browser.trace.wait_phase("rally")

    def test_its_online_entries_and_room_links_lead_to_the_default_server(self):
        server = self.start(PageServer())
        url = self.publish(server.address)
        for entry in "Quick match", "Invite a friend":
            self.open(url)
            self.browser.choose(entry)
            self.wait_address(server.url)
        self.open(url)
        self.browser.choose("More ways to play")
        self.browser.choose("This server")
        self.wait_address(server.url)

        friend = self.start(Bot(server.address, "--create"))
        room = friend.wait_line(r"http://\S+(#\S+)")
        self.browser.command("/url", {"url": url + room[1]})
        self.wait_address(room[0])


if __name__ == "__main__":
    enter_network()
    unittest.main()
