"""What the page keeps, in Chromium: through a kill, from release 2.0.0, between tabs, and when the
browser keeps nothing."""

import re
import unittest

from browsers import PHONE, Chromium, enter_network
from harness import ROOT, folder, score, wait_for
from page_case import RECORDS, SETTINGS, PageCase

HOME = "/home/web_user/"
# Whether IndexedDB has a record of the database and store whose path ends so.
HAS_STORED = """
const [name, store, ending, done] = arguments;
indexedDB.open(name).onsuccess = event => {
    event.target.result.transaction(store).objectStore(store).getAllKeys().onsuccess =
        keys => done(keys.target.result.some(path => path.endsWith(ending)));
}"""


class Storage(PageCase):
    def switch_to(self, tab):
        self.browser.command("/window", {"handle": tab})

    def wait_stored(self, *where):
        wait_for(lambda: self.browser.command("/execute/async", {"script": HAS_STORED, "args": where}), where)

    def test_a_match_reaches_another_tab_and_outlasts_a_browser_that_is_killed_just_after_it(self):
        self.serve("persist", args=["--points", 1])
        profile = folder()
        with Chromium(PHONE, profile=profile) as self.browser:
            self.browser.open(self.front.url)
            first = self.browser.command("/window")
            self.switch_to(self.browser.command("/window/new", {"type": "tab"})["handle"])
            records, settings = self.play_a_friend(), self.browser.file(SETTINGS)
            self.wait_stored("pong", "replays", ".pongreplay")
            self.wait_stored("pong-files", "files", RECORDS)
            self.assertTrue(self.browser.script("return window.askedToPersist"))
            self.switch_to(first)
            wait_for(lambda: self.browser.file(RECORDS) == records, "the records in the first tab")
            self.browser.choose("Replays")
            self.wait_drawn("Quentin")
        for lock in profile.glob("Singleton*"):
            lock.unlink()
        self.browser = Chromium(PHONE, profile=profile)
        self.addCleanup(self.browser.close)
        self.browser.open(self.front.url)
        self.assertIn("Quentin", self.browser.file(RECORDS))
        self.assertEqual((self.browser.file(RECORDS), self.browser.file(SETTINGS)), (records, settings))

    def test_what_release_2_stored_is_carried_over(self):
        browser = self.browser
        browser.command("/url", {"url": self.serve().url + "licences.txt"})
        for path, fixture in ((SETTINGS, "settings.ini"), (RECORDS, "records.txt")):
            browser.script("localStorage.setItem(arguments[0], arguments[1])", HOME + path,
                           (ROOT / "tests/fixtures/page-2.0.0" / fixture).read_bytes().decode("latin-1"))
        browser.open(self.front.url)
        self.wait_stored("pong-files", "files", RECORDS)
        browser.script("localStorage.clear()")
        browser.reload()
        browser.choose("Records")
        self.wait_drawn("Quentin")
        browser.back()
        self.assertEqual(self.open_name_field(), "Zoë")

    def test_a_match_against_the_computer_is_offered_again_at_its_score_until_it_is_left(self):
        browser = self.visit()
        browser.choose("Play the computer")
        browser.touch([(100, 400), (300, 400)])  # out of the ball's way
        browser.trace.wait(lambda row: sum(score(row)) > 0, "a point")
        browser.keys("Escape")
        stopped = score(browser.trace.wait_phase("paused"))
        browser.reload()
        browser.choose("Carry on")
        self.assertEqual(score(browser.trace.wait_phase("countdown")), stopped)
        browser.keys("Escape")
        browser.choose("Leave")
        browser.find("Play the computer")
        self.wait_script("history.state === 'pong'")
        browser.reload()
        browser.find("Play the computer")

    def test_a_series_keeps_its_wins_through_a_reload_between_matches(self):
        def wins_shown():
            shown = wait_for(lambda: re.search(r"(?:Best of 3|series): \D+(\d), \D+(\d)", self.drawn()), self.drawn)
            return int(shown[1]) + int(shown[2])

        def play_a_match():
            browser.trace.wait_phase("countdown")
            browser.touch([(100, 400), (300, 400)])  # out of the ball's way
            browser.trace.wait_phase("over", timeout=60)

        browser = self.visit()
        browser.choose("More ways to play")
        browser.choose("Rules")
        browser.find("Points to win")
        browser.keys("Left", "Left", "Left", "Left", "Down", "Right")
        browser.choose("Done")
        browser.choose("Back")
        browser.choose("Play the computer")
        play_a_match()
        self.assertEqual(wins_shown(), 1)
        browser.reload()
        browser.find("Carry on")
        self.assertEqual(wins_shown(), 1)
        browser.choose("Carry on")
        play_a_match()
        self.assertEqual(wins_shown(), 2)

    def test_blocked_storage_costs_one_message_and_nothing_until_the_page_closes(self):
        self.check_nothing_is_kept("no_storage")


if __name__ == "__main__":
    enter_network()
    unittest.main()
