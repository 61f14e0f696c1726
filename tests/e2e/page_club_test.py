"""A room's table in the page, by touch."""

import unittest

from browsers import enter_network
from clubs import ONE_MATCH, SHORT_MATCH, read_csv
from harness import wait_for
from page_case import PageCase


class Table(PageCase):
    def test_a_guest_on_a_server_without_a_disk_is_warned_downloads_the_table_and_removes_their_row(self):
        browser = self.browser
        self.serve(args=["--state-dir", "none"])
        browser.join(self.friends_link("--name", "=Zoë", *SHORT_MATCH, *ONE_MATCH))
        browser.trace.wait_phase("over", timeout=90)
        browser.choose("room")
        browser.choose("table")
        self.wait_drawn("covers one evening")
        self.wait_drawn("You are No.")

        browser.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(browser.saved_files))
        browser.choose("save")
        rows = read_csv(wait_for(lambda: next(browser.saved_files.glob("pong-table-*.csv"), None), "the download"))
        self.assertEqual([row["rating"] for row in rows], ["1016", "984"])
        self.assertIn("'=Zoë", [row["name"] for row in rows])

        for button in "my-row", "remove", "agree":
            browser.choose(button)
        wait_for(lambda: "=Zoë" in self.drawn() and "You are No." not in self.drawn(),
                 lambda: f"the row to go from {self.drawn()!r}")


if __name__ == "__main__":
    enter_network()
    unittest.main()
