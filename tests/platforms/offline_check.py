"""The page as an installed app, with no signal, and as its server is upgraded. Arguments name tests, as
for unittest."""

import re
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import DESKTOP, Chromium, Firefox, WebKit, enter_network
from harness import ROOT, wait_for
from page_case import PageCase

VERSION = "document.getElementById('program')?.dataset.version"
NEWER = "0123456789ab"
WAKING = b"<title>Waking up</title>Your service is starting."


class Offline(PageCase):
    site = {"host": "localhost"}

    def install(self):
        browser = self.visit()
        self.wait_script("navigator.serviceWorker.controller !== null")
        return browser

    def upgrade(self):
        """The server now has a later release, which differs only in its version."""
        self.front.replacements = {self.browser.script(f"return {VERSION}"): NEWER}

    def update_worker(self):
        """Has the browser look for a new worker, and says whether one was installed. This does not poll,
        since Chromium puts the search off for as long as it is kept busy."""
        return self.browser.command("/execute/async", {"args": [], "script": """
            const [done] = arguments;
            navigator.serviceWorker.getRegistration().then(found => found.update()).then(({installing}) =>
                installing.onstatechange = () => done(installing.state !== "redundant"))"""})

    def reopen_offline(self, query=""):
        self.front.offline = True
        self.browser.command("/url", {"url": "about:blank"})
        self.browser.command("/url", {"url": f"{self.front.url}?trace{query}"})
        self.browser.wait_started()


class EveryBrowser:
    def test_after_one_visit_it_plays_offline_whatever_the_query(self):
        browser = self.install()
        for number, path in enumerate((["Play the computer"], ["More ways to play", "Two players", "Start"],
                                       ["More ways to play", "Rivals"])):
            self.reopen_offline(f"&utm_source=chat{number}")
            for label in path:
                browser.choose(label)
            wait_for(lambda: browser.trace.rows() or browser.keys("Enter"), "a match")
            browser.trace.wait_phase("countdown")
            browser.keys("Escape")
            browser.choose("Leave")
            wait_for(lambda: browser.script("return history.state === 'pong'") or browser.keys("Escape"), "the menu")


class InFirefox(EveryBrowser, Offline):
    new_browser = Firefox


class InWebKit(EveryBrowser, Offline):
    new_browser = WebKit


class InChromium(EveryBrowser, Offline):
    @staticmethod
    def new_browser():
        return Chromium(DESKTOP)

    def test_the_browser_offers_to_install_it(self):
        browser = self.install()
        self.assertEqual(browser.devtools("Page.getAppManifest")["errors"], [])
        self.assertEqual(browser.devtools("Page.getInstallabilityErrors")["installabilityErrors"], [])

    def test_a_new_version_waits_for_the_match_and_then_takes_over(self):
        browser = self.install()
        browser.choose("Play the computer")
        browser.trace.wait_phase("countdown")
        self.upgrade()
        self.assertTrue(self.update_worker())
        browser.wait_trace(lambda row: row.phase == "rally", "play to go on")
        self.assertNotEqual(browser.script(f"return {VERSION}"), NEWER)
        browser.keys("Escape")
        browser.choose("Leave")
        self.wait_script(f"{VERSION} === '{NEWER}'")
        self.reopen_offline()
        self.assertEqual(browser.script(f"return {VERSION}"), NEWER)

    def test_a_stored_copy_gives_way_to_a_newer_server_that_is_slow_to_answer(self):
        browser = self.install()
        self.upgrade()
        self.front.stand_in = lambda path: time.sleep(3) if path == "/" else None
        browser.command("/url", {"url": "about:blank"})
        browser.open(self.front.url)
        self.assertNotEqual(browser.script(f"return {VERSION}"), NEWER)
        self.wait_script(f"{VERSION} === '{NEWER}'")

    def test_a_hosts_own_page_is_never_stored(self):
        browser = self.install()
        version = browser.script(f"return {VERSION}")
        self.front.stand_in = lambda _: (503, WAKING)
        browser.open(self.front.url + "index.html")
        self.front.stand_in = lambda _: (200, WAKING)
        browser.command("/url", {"url": self.front.url})
        browser.wait_title("Waking up")
        self.reopen_offline()
        self.assertEqual(browser.script(f"return {VERSION}"), version)

    def test_a_version_with_a_file_missing_is_never_stored(self):
        browser = self.install()
        version = browser.script(f"return {VERSION}")
        browser.choose("Settings")
        self.upgrade()
        program = re.search(r"pong\.\w+\.wasm", " ".join(self.front.requests))[0]
        self.front.replacements[program] = f"pong.{NEWER}.wasm"
        self.front.stand_in = lambda path: (200, WAKING) if path.endswith(".wasm") else None
        self.assertFalse(self.update_worker())
        self.reopen_offline()
        self.assertEqual(browser.script(f"return {VERSION}"), version)


class OverPlainHttp(Offline):
    site = {}

    def test_a_page_that_cannot_reach_its_server_reloads_if_that_is_newer(self):
        browser = self.visit()
        self.assertFalse(browser.script("return 'serviceWorker' in navigator"))
        self.upgrade()
        self.front.passes_sockets = False
        browser.choose("Quick match")
        self.wait_script(f"{VERSION} === '{NEWER}'")


if __name__ == "__main__":
    subprocess.run([ROOT / "assets/packaging/need", "chromium", "chromium-driver", "firefox-esr",
                    "webkit2gtk-driver", "xvfb", "iproute2"], check=True)
    enter_network()
    unittest.main()
