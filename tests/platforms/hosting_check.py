"""Runs the real image's files on stand-ins for Render and Fly.io, with the settings of our own
manifests, and plays through each in two browsers. It needs root, and the network for the build."""

import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "image"))
from engines import build_image, sh
from browsers import PHONE, Chromium  # which engines puts on the path
from harness import Case, isolate, two_players, wait_for

ADA, BO = "203.0.113.1", "203.0.113.2"


class Platforms(Case):
    def browser(self, address):
        """A connection to one of this machine's addresses comes from that address too."""
        stand_ins.add_address(address)
        browser = self.enterContext(Chromium(PHONE, args=[
            "--ignore-certificate-errors", f"--host-resolver-rules=MAP {self.platform.HOST} {address}"]))
        browser.devtools("Network.enable")
        browser.devtools("Network.setExtraHTTPHeaders", headers=dict.fromkeys(
            ("X-Forwarded-For", "CF-Connecting-IP", "Fly-Client-IP"), "192.0.2.66"))
        return browser

    def open_a_room(self, kind):
        self.platform = self.enterContext(kind(*json.loads(os.environ["PONG_CHECK_IMAGE"])))
        self.ada, self.bo = self.browser(ADA), self.browser(BO)
        self.ada.open(self.platform.url)
        self.ada.choose("Invite a friend")
        self.link = wait_for(lambda: "#" in self.ada.link() and self.ada.link(), "the room's link")
        self.assertRegex(self.link, rf"^{self.platform.url}#\w{{6}}-\w{{16}}-\w{{16}}$")

    def stop_and_let_the_guest_in_first(self):
        self.platform.stop()
        self.bo.join(self.link)
        self.bo.trace.wait(lambda row: row.own != "none", "the guest's seat")

    def assert_both_play_from_their_own_addresses(self):
        def both_play():
            for browser in (self.ada, self.bo):
                if browser.script("return window.pongFind('Ready') || window.pongFind('Play')"):
                    browser.keys("Enter")
            return all(any(map(two_players, browser.trace.rows())) for browser in (self.ada, self.bo))
        server = self.platform.server
        wait_for(both_play, lambda: f"a rally: {server}", 90)
        self.bo.wait_trace(lambda row: row.left_score + row.right_score > 0, "a point", timeout=90)
        self.assertEqual(set(re.findall(r'joined.*address="(.*?)"', "\n".join(server.out))), {ADA, BO})
        self.assertEqual(self.platform.execute("--status").status, 0)

    def assert_the_owner_is_known(self):
        for browser, is_owner in [(self.ada, True), (self.bo, False)]:
            browser.keys("Escape")
            browser.choose("room")
            browser.find("rename")
            self.assertEqual(bool(browser.script("return window.pongFind('new-invite')")), is_owner)

    def play_by_a_link_from_before_the_stop(self, kind):
        self.open_a_room(kind)
        self.ada.command("/url", {"url": "about:blank"})
        self.stop_and_let_the_guest_in_first()
        self.ada.open(self.link)  # within a minute of leaving, that goes straight in, as a reload does
        self.assert_both_play_from_their_own_addresses()
        self.assert_the_owner_is_known()

    def test_render(self):
        self.play_by_a_link_from_before_the_stop(stand_ins.Render)
        self.platform.server.wait_line('port 10000, which PORT names.*state="none"')

    def test_render_while_the_owners_phone_sleeps(self):
        self.open_a_room(stand_ins.Render)
        with self.ada.frozen():
            self.platform.server.wait_line("dropped")
            self.stop_and_let_the_guest_in_first()
        self.assert_both_play_from_their_own_addresses()

    def test_fly(self):
        self.play_by_a_link_from_before_the_stop(stand_ins.Fly)
        platform, ada, bo = self.platform, self.ada, self.bo
        players = json.loads("".join(platform.execute("--admin", "players").out))
        guest, = (player["id"] for player in players if player["address"] == BO)
        self.assertRegex(platform.execute("--admin", "ban", str(guest)).out[0], f"Banned {BO} .* 1 player")
        for browser in (ada, bo):
            browser.command("/url", {"url": "about:blank"})
        platform.stop()
        bo.open(self.link)
        bo.wait_title("Pong - Banned from this server")
        platform.server.wait_line(f'refused reason="banned" address="{BO}"')


def build_and_run_apart():
    """The image's user is not root, so this cannot use isolate()'s namespace of users."""
    if os.geteuid() != 0:
        sys.exit("Run this as root: it makes namespaces, and runs the image's files as another user.")
    sh("assets/packaging/need python3-yaml openssl")
    engine = build_image()
    try:
        image = json.dumps([str(engine.unpack()), engine.config])
        return subprocess.run(["unshare", "--net", "--mount", "sh", "-c", 'PONG_ISOLATED=$$ exec "$@"',
                               "sh", "/usr/bin/python3", "-u", *sys.argv],
                              env={**os.environ, "PONG_CHECK_IMAGE": image}).returncode
    finally:
        engine.close()


if __name__ == "__main__":
    if "PONG_CHECK_IMAGE" not in os.environ:
        sys.exit(build_and_run_apart())
    import stand_ins  # which needs the YAML reader that was installed above
    isolate()
    unittest.main()
