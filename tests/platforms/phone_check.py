"""What a page goes through on a phone, in Chromium over plain http: other tabs and apps, reloads,
an upgraded server, the clipboard and files. Arguments name tests, as for unittest."""

import contextlib
import http.server
import subprocess
import sys
import threading
import time
import unittest
import urllib.parse
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import DESKTOP, HOST, PHONE, Chromium, PageServer, enter_network
from harness import ROOT, Bot, Case, both_seated, folder, run, seat, two_players, wait_for

# Longer than a seat is held.
CHAT_SECONDS = 80


class NewerPage(http.server.BaseHTTPRequestHandler):
    """Stands in for a later release, whose page names another program."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<title>Newer</title><link id=program href=pong.0123456789ab.wasm>")

    def log_message(self, *_):
        pass


def is_seated(row):
    return row.own != "none" and seat(row, row.own) == "player"


class Phone(Case):
    def visit(self, *server_args, size=PHONE):
        self.server = self.start(PageServer(*server_args))
        browser = self.enterContext(Chromium(size))
        browser.open(self.server.url)
        return browser

    def invite(self, browser):
        browser.choose("Invite a friend")
        return wait_for(lambda: "#" in browser.link() and browser.link(), "the room's link")

    @contextlib.contextmanager
    def other_tab(self, browser):
        own = browser.command("/window")
        browser.command("/window", {"handle": browser.command("/window/new", {"type": "tab"})["handle"]})
        yield
        browser.command("/window", {"handle": own})

    def test_a_hidden_tab_keeps_its_seat_and_its_room(self):
        browser = self.visit()
        link = self.invite(browser)
        browser.script("document.addEventListener('visibilitychange', () => window.wasHidden ||= document.hidden)")
        with self.other_tab(browser):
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
        browser.wait_trace(lambda row: row.phase == "connecting", "dialling")
        browser.wait_trace(is_seated, "a seat")
        self.start(Bot(link)).trace.wait(both_seated, "both seats")
        self.assertEqual((browser.link(), browser.errors()), (link, []))

    def test_a_closed_tab_leaves_its_seat_to_the_next(self):
        browser = self.visit()
        link = self.invite(browser)
        self.start(Bot(link))
        own = browser.trace.wait(two_players, "a rally").own
        browser.command("/url", {"url": "about:blank"})
        with self.other_tab(browser):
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

    def test_sound_starts_at_the_first_touch(self):
        self.server = self.start(PageServer())
        browser = self.enterContext(Chromium(PHONE))
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", source="""
            const connect = AudioNode.prototype.connect;
            AudioNode.prototype.connect = function (to) {
                this.addEventListener("audioprocess", event => window.loudest = Math.max(
                    window.loudest || 0, ...event.outputBuffer.getChannelData(0)));
                return connect.call(this, to);
            }""")
        browser.open(self.server.url)
        self.assertIsNone(browser.script("return window.loudest"))
        browser.choose("Play the computer")
        wait_for(lambda: browser.script("return window.loudest > 0.01"), "a sound")

    def test_a_replay_and_the_records_outlast_a_reload_and_the_replay_travels_as_a_file(self):
        browser = self.visit("--points", 1)
        browser.open(self.start(Bot(self.server.address, "--create")).wait_line(r"http://\S+")[0])
        browser.trace.wait_phase("over", timeout=60)
        browser.choose("Leave")
        browser.find("Replays")
        browser.reload()
        self.assertTrue(browser.script("return Object.keys(localStorage).some(key => /records/.test(key))"))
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

    def test_a_page_that_meets_a_newer_server_reloads_itself(self):
        browser = self.visit()
        self.server.kill()
        newer = self.enterContext(http.server.ThreadingHTTPServer((HOST, self.server.port), NewerPage))
        threading.Thread(target=newer.serve_forever, daemon=True).start()
        self.addCleanup(newer.shutdown)
        browser.choose("Quick match")
        browser.wait_title("Newer")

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
    subprocess.run([ROOT / "assets/packaging/need", "chromium", "chromium-driver", "iproute2"], check=True)
    enter_network()
    unittest.main()
