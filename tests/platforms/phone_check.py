"""What a page goes through on a phone: other tabs and apps, reloads, a failing link, the clipboard and
files. What every browser can be made to do runs in Chromium, Firefox and WebKitGTK, over plain http and
over https. Arguments name tests, as for unittest."""

import collections
import subprocess
import sys
import time
import unittest
import urllib.parse
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import DESKTOP, PHONE, Chromium, Firefox, PageServer, WebKit, enter_network
from front import certificate
from harness import ROOT, Bot, Case, both_seated, folder, run, two_players, wait_for
from page_case import RECORDS, PageCase, is_seated

# Longer than a seat is held.
CHAT_SECONDS = 80


class EveryBrowser:
    def test_a_first_visit_fetches_no_file_twice(self):
        self.visit().find("Settings")
        time.sleep(2)  # for the service worker, where there is one
        counts = collections.Counter(self.front.requests)
        # Under automation WebKit has no HTTP cache, which is where the worker finds the page's files.
        if not isinstance(self.browser, WebKit):
            counts.update(self.front.workers_requests)
        self.assertEqual(sum(count for path, count in counts.items() if path.endswith(".wasm")), 1)
        self.assertEqual([path for path, count in counts.items() if "/pong." in path and count > 1], [])

    def test_a_link_gives_a_seat_and_a_reload_returns_to_it(self):
        self.serve()
        self.browser.join(self.friends_link())
        own = self.browser.trace.wait(two_players, "a rally").own
        self.browser.reload()
        self.assertEqual(self.browser.trace.wait(is_seated, "the seat").own, own)
        self.assertEqual(self.server.status()["players"], 2)

    def test_a_name_the_records_and_a_replay_outlast_a_reload(self):
        browser = self.visit(args=["--points", 1])
        self.open_name_field()
        browser.keys(*"Zoe", "Enter")
        browser.wait_title("Pong - Settings")
        browser.command("/url", {"url": "about:blank"})
        browser.join(self.friends_link("--name", "Quentin"))
        browser.trace.wait_phase("over", timeout=60)
        browser.choose("Leave")
        self.wait_script("history.state === 'pong' && 'pong-replays-changed' in localStorage")
        browser.reload()
        self.assertIn("Quentin", browser.file(RECORDS))
        wait_for(lambda: browser.choose("Replays") or "Quentin" in self.drawn() or browser.keys("Escape"),
                 "the replay")
        self.wait_drawn("Zoe")

    def test_back_pauses_a_match(self):
        browser = self.visit()
        browser.choose("Play the computer")
        browser.trace.wait_phase("countdown")
        browser.script("history.back()")
        browser.trace.wait_phase("paused")

    def test_it_plays_with_every_optional_feature_denied(self):
        browser = self.visit("nothing_optional", "no_storage")
        browser.choose("Settings")
        self.wait_drawn("Volume")
        self.assertNotIn("Full screen", self.drawn())
        browser.keys("Escape")
        self.start(Bot(self.direct(self.invite())))
        browser.trace.wait(both_seated, "both seats")

    def test_a_socket_that_hangs_is_replaced(self):
        browser = self.visit("stuck_socket")
        self.invite()
        first, second = browser.script("return window.socketTimes")[:2]
        self.assertGreater(second - first, 1400)

    def test_the_page_finds_its_files_under_a_folder_with_no_last_slash(self):
        url = self.serve(under="/pong").url
        self.browser.command("/url", {"url": url.rstrip("/") + "?trace"})
        self.wait_script("document.getElementById('loading')?.hidden")
        self.assertEqual(self.browser.link(), url)


class Secure:
    site = {"https": True}


class InChromium(EveryBrowser, PageCase):
    @staticmethod
    def new_browser():
        return Chromium(PHONE, args=[f"--ignore-certificate-errors-spki-list={certificate()[1]}"])


class InFirefox(EveryBrowser, PageCase):
    new_browser = Firefox


class InWebKit(EveryBrowser, PageCase):
    new_browser = WebKit


class InChromiumOverHttps(Secure, InChromium):
    pass


class InFirefoxOverHttps(Secure, InFirefox):
    pass


class InWebKitOverHttps(Secure, InWebKit):
    pass


class Phone(Case):
    """What only Chromium can be made to do."""

    def visit(self, *server_args, size=PHONE):
        self.server = self.start(PageServer(*server_args))
        browser = self.enterContext(Chromium(size))
        browser.open(self.server.url)
        return browser

    def invite(self, browser):
        browser.choose("Invite a friend")
        return wait_for(lambda: "#" in browser.link() and browser.link(), "the room's link")

    def test_a_hidden_tab_keeps_its_seat_and_its_room(self):
        browser = self.visit()
        link = self.invite(browser)
        browser.script("document.addEventListener('visibilitychange', () => window.wasHidden ||= document.hidden)")
        with browser.hidden():
            time.sleep(15)
            friend = self.start(Bot(link))
            friend.trace.wait(both_seated, "both seats")
        self.assertTrue(browser.script("return window.wasHidden"))
        rows = browser.trace.rows()
        self.assertLess(max(b.ms - a.ms for a, b in zip(rows, rows[1:])), 5000)
        browser.choose("Ready")
        friend.trace.wait(two_players, "a rally")
        self.assertEqual(browser.errors(), [])

    def test_a_tab_that_was_frozen_for_a_long_chat_returns_to_its_room(self):
        browser = self.visit()
        link = self.invite(browser)
        with browser.frozen():
            time.sleep(CHAT_SECONDS)
            self.assertEqual(self.server.status()["players"], 0)
        browser.wait_trace(is_seated, "a seat")
        self.start(Bot(link)).trace.wait(both_seated, "both seats")
        self.assertEqual((browser.link(), browser.errors()), (link, []))

    def test_a_closed_tab_leaves_its_seat_to_the_next(self):
        browser = self.visit()
        link = self.invite(browser)
        self.start(Bot(link))
        own = browser.trace.wait(two_players, "a rally").own
        browser.command("/url", {"url": "about:blank"})
        with browser.hidden():
            browser.open(link)
            self.assertEqual(browser.trace.wait(is_seated, "the seat").own, own)
            self.assertEqual(self.server.status()["players"], 2)

    def test_the_link_is_copied_on_plain_http(self):
        browser = self.visit()
        link = self.invite(browser)
        self.assertFalse(browser.script("return isSecureContext"))
        browser.choose("Copy")
        browser.command("/url", {"url": "data:text/html,<input autofocus id=pasted>"})
        browser.hold("Control")
        browser.keys("v")
        self.assertEqual(browser.script("return pasted.value"), link)

    def test_share_starts_a_text_message_on_plain_http(self):
        browser = self.visit()
        link = self.invite(browser)
        browser.script("navigation.onnavigate = event => window.opened ||= event.destination.url.match(/^sms.*/)")
        browser.choose("Share")
        message = wait_for(lambda: browser.script("return window.opened"), "an sms: link")[0]
        self.assertEqual(urllib.parse.unquote(message), f"sms:?&body={link}")

    def test_a_replay_travels_as_a_file(self):
        browser = self.visit("--points", 1)
        browser.join(self.start(Bot(self.server.address, "--create")).wait_line(r"http://\S+")[0])
        browser.trace.wait_phase("over", timeout=60)
        browser.choose("Leave")
        browser.find("Replays")
        browser.reload()
        browser.choose("Replays")
        browser.keys("Right")
        # On plain http Chromium asks whether to keep a download, and this says yes.
        browser.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(browser.saved_files))
        browser.choose("Download")
        saved = wait_for(lambda: next(browser.saved_files.glob("*.pongreplay"), None), "the download")
        browser.reload()
        for kind in ("dragEnter", "dragOver", "drop"):
            browser.devtools("Input.dispatchDragEvent", type=kind, x=50, y=50,
                             data={"items": [], "files": [str(saved)], "dragOperationsMask": 1})
        browser.wait_title("Pong - Replay")
        self.assertEqual(browser.errors(), [])

    def test_a_password_is_typed_into_a_real_field(self):
        password = folder() / "password"
        password.write_text("sésame", encoding="utf-8")
        browser = self.visit("--password-file", password)
        browser.choose("Quick match")
        wait_for(lambda: browser.script("return document.activeElement.type == 'password'"), "the field")
        browser.keys(*"sésame", "Enter")
        browser.trace.wait_phase("countdown")

    def test_two_thumbs_steer_two_paddles(self):
        browser = self.visit()
        browser.choose("More ways to play")
        browser.choose("Two players")
        browser.choose("Start")
        browser.trace.wait_phase("countdown")
        browser.touch([(100, 650), (140, 650)], [(200, 100), (160, 100)])
        browser.wait_trace(lambda row: abs(row.left_y - 480) < 1 and abs(row.right_y - 240) < 1, "both paddles")

    def test_open_in_the_app_hands_over_the_rooms_invite(self):
        browser = self.visit(size=DESKTOP)
        code = self.invite(browser).partition("#")[2][:6]
        browser.script("navigation.onnavigate = event => window.opened ||= event.destination.url.match(/^pong.*/)")
        browser.choose("Open in the app")
        invite = wait_for(lambda: browser.script("return window.opened"), "a pong:// link")[0]
        self.assertIn(f"pong://{self.server.address}/{code}", invite)
        self.assertEqual(run("pong-bot", invite, "--seconds", 1).status, 0)


if __name__ == "__main__":
    subprocess.run([ROOT / "assets/packaging/need", "chromium", "chromium-driver", "firefox-esr",
                    "webkit2gtk-driver", "xvfb", "openssl", "iproute2"], check=True)
    enter_network()
    unittest.main()
