"""The page as a screen reader meets it. These tests know only roles and names. Arguments name tests,
as for unittest."""

import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import DESKTOP, Chromium, enter_network
from harness import Bot, wait_for
from page_case import SETTINGS, PageCase
from reader import Reader

# Counts how often the focus leaves the page, and how often the page then takes it back.
WATCH_FOCUS = """
window.timesLeft = window.timesTaken = 0;
let outside = false;
addEventListener("blur", () => { outside = true; timesLeft++; });
addEventListener("focus", () => outside = false);
const focus = HTMLElement.prototype.focus;
HTMLElement.prototype.focus = function (options) {
    timesTaken += outside && options?.preventScroll === true; // the test gives no options
    focus.call(this, options);
}"""


class ByRoleAndName(PageCase):
    @staticmethod
    def new_browser():
        return Chromium(DESKTOP)

    def test_a_reader_invites_a_friend_hears_the_match_reads_the_records_and_deletes_the_replay(self):
        reader = Reader(self.visit(args=["--points", 2]))
        reader.listen()
        reader.press("Invite a friend")
        link = re.search(r"http\S+", reader.find("StaticText", r".*http://\S+#\S+").name)[0]
        self.start(Bot(self.direct(link), "--name", "Quentin"))
        self.browser.trace.wait_phase("countdown")
        reader.find("application", "Pong")
        last = self.browser.trace.wait_phase("over", timeout=90)
        reader.find("button", "Rematch")

        said = [sentence for sentence, _ in reader.spoken()]
        scores = [sentence for sentence in said if re.search(r"\d.*Quentin.*\d", sentence)]
        self.assertEqual(len(scores), last.left_score + last.right_score + 1, said)
        self.assertEqual(len(set(scores)), len(scores), said)
        self.assertEqual(len([sentence for sentence in said if re.search("(?i)wins?$", sentence)]), 1, said)
        rows = self.browser.trace.rows()
        for sentence, said_ms in reader.spoken():
            self.assertNotIn("rally", [row.phase for row in rows if row.ms <= said_ms][-1:], sentence)

        reader.press("Leave")
        reader.press("Records")
        row = next(row for row in reader.table(".*") if "Quentin" in row)
        self.assertEqual(sorted(cell for cell in row if cell.isdigit()), ["0", "1"])
        reader.press("Back")
        reader.press("Replays")
        reader.press("More")
        reader.press("Delete")
        reader.find("dialog", r"Delete this replay\?")
        reader.press("Delete it")
        reader.find("StaticText", "Finish a match.*")

    def test_a_reader_opens_a_cup_and_reads_its_standings(self):
        reader = Reader(self.visit(args=["--max-per-address", 0]))
        reader.press("Invite a friend")
        link = re.search(r"http\S+", reader.find("StaticText", r".*http://\S+#\S+").name)[0]
        reader.press("Start a cup")
        reader.press("Wait for people")
        # More than the card can show at once.
        self.start(Bot(self.direct(link), "--players", 20))
        wait_for(lambda: len(reader.table("Standings")) == 22, lambda: reader.table("Standings"))
        reader.press("Start the cup")
        self.browser.trace.wait_phase("countdown")
        self.browser.hold("Up")  # a player who never moves is asked whether they are there
        self.addCleanup(self.browser.hold, "Up", "keyUp")
        reader.find("columnheader", "Score", timeout=120)
        header, *rows = reader.table("Standings")
        self.assertEqual(header[:5], ["#", "Player", "Score", "Won", "Lost"])
        self.assertEqual([row[0] for row in rows], [str(place) for place in range(1, 22)])
        self.assertEqual(len([row for row in rows if row[1].endswith("(you)")]), 1)

    def test_a_reader_changes_each_kind_of_setting(self):
        browser = self.visit()
        reader = Reader(browser)
        reader.press("Settings")
        self.assertEqual(reader.find("switch", "Mute").properties["checked"], "false")
        reader.press("Mute", role="switch")
        wait_for(lambda: reader.find("switch", "Mute").properties["checked"] == "true", "the switch")
        reader.focus("slider", "Volume")
        browser.keys("Right")
        wait_for(lambda: reader.find("slider", "Volume").value == 75, "the slider")
        reader.press("Text size: 100%")
        reader.find("button", "Text size: 1[1-9].%")
        reader.press("Name")
        reader.wait_focus("textbox", "Your name")
        browser.keys(*"Ann", "Enter")
        self.assertRegex(reader.find("button", "Name").description, "^Ann")
        wait_for(lambda: {"name = Ann", "mute = on", "volume = 75"} <= set(browser.file(SETTINGS).split("\n")),
                 "the settings file")

    def test_tab_goes_through_the_menu_and_out_of_the_page_which_does_not_take_the_focus_back(self):
        browser = self.visit()
        reader = Reader(browser)
        reader.wait_focus("button", "Play the computer")
        for name in ("Invite a friend", "Next rival", "Quick match", "More ways to play", "Records", "Replays",
                     "Settings"):
            browser.keys("Tab")
            reader.wait_focus("button", name)
        # A headless browser has no toolbar to rest on, and may hand the focus back by itself.
        browser.script(WATCH_FOCUS)
        for times in range(1, 31):
            reader.focus("button", "Replays")
            browser.keys("Tab")
            reader.wait_focus("button", "Settings")
            browser.keys("Tab")
            wait_for(lambda: browser.script("return timesLeft") >= times, "the focus to leave the page")
        self.assertEqual(browser.script("return timesTaken"), 0)

    def test_a_card_takes_the_focus_and_gives_it_back(self):
        browser = self.visit()
        reader = Reader(browser)
        reader.press("Settings")
        reader.press("Move to another device")
        reader.press("Show.*")
        dialog = reader.find("dialog", ".+")
        self.assertIn(reader.focused(), [(child.role, child.name) for child in dialog.children])
        browser.keys("Escape")
        wait_for(lambda: (reader.focused() or ("", ""))[1].startswith("Show"), "the focus to come back")
        self.assertNotIn("dialog", [node.role for node in reader.nodes()])


if __name__ == "__main__":
    enter_network()
    unittest.main()
