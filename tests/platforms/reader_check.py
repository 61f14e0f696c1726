"""axe-core's rules, on the elements that the page keeps for a screen reader: at every stop of the tour
of screens and cards, and on the running page. Arguments name tests, as for unittest."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import DESKTOP, Chromium, enter_network
from harness import BUILD, ROOT, Bot, run, wait_for
from page_case import PageCase

AXE = BUILD / "axe/node_modules/axe-core/axe.min.js"
# The page's own modules, with the tour's nodes in place of the game's.
FEEDER = """
import {exchangeText, field, hideField} from "./field.js";
import {hideLoading} from "./loading.js";
import {addNode, showNodes} from "./mirror.js";
import {ROLES, TAKES} from "./roles.js";

hideLoading();
window.showStop = stop => {
    hideField();
    for (const node of stop.nodes) {
        addNode({...node, role: ROLES[node.role], takes: TAKES[node.takes]});
        if (ROLES[node.role] === "field") {
            exchangeText(node.value, node.text, false);
            field.hidden = false;
        }
    }
    showNodes(stop.focus);
};"""
VIOLATIONS = """
axe.run().then(results => arguments[0](results.violations.flatMap(
    rule => rule.nodes.map(node => `${rule.id}: ${node.html.replace(/ style=".*?"/g, "").slice(0, 160)}`))))"""


class Axe(PageCase):
    maxDiff = None

    @staticmethod
    def new_browser():
        return Chromium(DESKTOP)

    def violations(self):
        if not self.browser.script("return 'axe' in window"):
            self.browser.script(AXE.read_text())
        return self.browser.command("/execute/async", {"script": VIOLATIONS, "args": []})

    def test_no_stop_of_the_tour_has_a_violation(self):
        feeder = subprocess.run(["esbuild", "--bundle"], input=FEEDER.encode(), cwd=ROOT / "client/web/page",
                                check=True, stdout=subprocess.PIPE).stdout
        self.serve().stand_in = lambda path: (200, feeder, "text/javascript") if path.endswith(".js") else None
        self.browser.command("/url", {"url": self.front.url})
        stops = [json.loads(line) for line in run("pong-mirror", timeout=120).out]
        self.assertGreater(len(stops), 50)
        found = {}
        for stop in stops:
            self.browser.script("showStop(arguments[0])", stop)
            if violations := self.violations():
                found[stop["name"]] = violations
        self.assertEqual(found, {})

    def test_the_running_page_has_none_and_a_nameless_button_would_be_one(self):
        browser = self.visit()
        for label in ("Settings", "Name"):
            browser.find(label)
            self.assertEqual(self.violations(), [])
            browser.choose(label)
        browser.find("Done")
        self.assertEqual(self.violations(), [])
        browser.script("document.querySelector('[role=button]').textContent = ''")
        self.assertRegex(" ".join(self.violations()), "aria-command-name")

    def test_a_cups_cards_have_none(self):
        browser = self.visit()
        for label in ("Invite a friend", "Start a cup", "Wait for people"):
            browser.choose(label)
            self.assertEqual(self.violations(), [])
        self.start(Bot(self.direct(browser.link()), "--players", 3))
        self.wait_drawn("Bot 3")
        self.assertEqual(self.violations(), [])

    def test_the_loading_screen_has_none(self):
        self.browser.command("/url", {"url": self.serve("ios_15").url})
        wait_for(lambda: "too old" in self.browser.shown_text(), "the message")
        self.assertEqual(self.violations(), [])


def prepare():
    subprocess.run([ROOT / "assets/packaging/need", "chromium", "chromium-driver", "iproute2", "libcmocka-dev"],
                   check=True)
    if not AXE.exists():
        subprocess.run(["npm", "install", "--prefix", BUILD / "axe", "axe-core@4.14.1"], check=True)
    if not (BUILD / "pong-mirror").exists():
        subprocess.run(["cmake", "-S", ROOT, "-B", BUILD, "-DPONG_TESTS=ON"], check=True)
    subprocess.run(["cmake", "--build", BUILD, "--target", "pong-mirror"], check=True)


if __name__ == "__main__":
    prepare()
    enter_network()
    unittest.main()
