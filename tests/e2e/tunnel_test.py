"""Hosting through a tunnel, from behind two NATs, with fake_cloudflare.py in place of the real service."""

import os
import shutil
import signal
import sys
from pathlib import Path

from browsers import Chromium, enter_network
from far_home import FarHomeCase, install_cloudflared, is_alive, start_edge
from harness import PATIENCE, Bot, Host, folder, main, run, two_players, wait_for
from windows import PLAIN, Window

LINK = r"^https://([a-z0-9-]+\.trycloudflare\.com)/#\S+"

# Opens the WebSocket from loopback as a proxy would, for a page that only its headers vouch for.
POSE_AS_PROXY = """
import sys, web
headers = {"Origin": sys.argv[1], "Host": "127.0.0.1", **dict([sys.argv[2:]] if sys.argv[2:] else [])}
with web.WebSocket(web.connect(("127.0.0.1", 7664)), headers=headers) as websocket:
    print(websocket.status)"""


class Tunnel(FarHomeCase):
    def setUp(self):
        self.programs, self.record = folder(), folder() / "started"
        install_cloudflared(self.programs, self.record)

    def host(self, machine, *args, home=None, **env):
        path = f"{self.programs}:{os.environ['PATH']}"
        return self.start(Window("--host", *args, host=machine, home=home, env={**PLAIN, "PATH": path, **env}))

    def started(self):
        """The process id of each cloudflared so far."""
        return list(map(int, self.record.read_text().split())) if self.record.exists() else []

    def wait_error(self, game, text):
        wait_for(lambda: text in "\n".join(game.err), lambda: f"{text!r} from {game}")

    def accepts_origin(self, machine, origin, *header):
        asked = run(sys.executable, "-c", POSE_AS_PROXY, origin, *header, host=machine, cwd=Path(__file__).parent)
        self.assertIn(asked.out, (["101"], ["403"]), str(asked))
        return asked.out == ["101"]

    def trusts_loopback(self, machine):
        return self.accepts_origin(machine, "https://a.example", "X-Forwarded-Host", "a.example")

    def test_one_key_gives_a_link_by_which_a_browser_abroad_plays(self):
        machine, home = self.build_far_home(), folder()
        # Early, since a new interface gains an IPv6 address some seconds later, and Chromium drops
        # its requests when an address changes.
        outside = self.put_browsers_outside()
        (home / ".cloudflared").mkdir()
        (home / ".cloudflared/config.yml").write_text("ingress:\n  - service: ssh://localhost:22\n")
        game = self.host(machine, home=home, TUNNEL_NAME="work")
        game.wait_line(r"^http://192\.168\.1\.10:")
        self.assertEqual(self.started(), [])
        self.assertFalse(self.trusts_loopback(machine))

        game.keys("o")
        link = game.wait_line(LINK, 2 * PATIENCE)[0]
        wait_for(lambda: game.clipboard() == link, "the link on the clipboard")
        with Chromium(args=outside) as browser:
            browser.join(link)
            browser.trace.wait(two_players, "a rally through the tunnel", timeout=2 * PATIENCE)
            game.trace.wait(two_players, "the same rally at home")

        cloudflared, = self.started()
        game.kill()
        wait_for(lambda: not is_alive(cloudflared), "cloudflared to die with the game")

    def test_guests_have_their_own_addresses_and_the_link_outlasts_a_break(self):
        game = self.host(self.build_far_home(), "--tunnel", "--password", "sesame")
        link, name = game.wait_line(LINK, 2 * PATIENCE).group(0, 1)
        self.assertEqual(len(game.out), 2, "only the link that works is printed")
        plain = link.replace("https:", "http:")  # pong-bot speaks no TLS
        guesser, friend = self.abroad(60, name), self.abroad(61, name)
        wait_for(lambda: "Too many" in str(run("pong-bot", plain, "--websocket", "--password", "x", host=guesser)),
                 "one address to use up its guesses", 2 * PATIENCE)
        bot = self.start(Bot(plain, "--websocket", "--password", "sesame", host=friend))
        bot.trace.wait(two_players, "a rally with a guest from another address")

        self.edge.kill()
        game.wait_trace(lambda row: "computer" in (row.left_seat, row.right_seat), "a stand-in")
        self.start(start_edge(self.edge_host))
        game.wait_trace(two_players, "the guest's return")
        self.assertEqual((len(game.out), len(self.started())), (2, 1))

    def test_a_tunnel_that_dies_is_reported_and_no_longer_trusted_and_can_be_opened_again(self):
        machine = self.build_far_home()
        game = self.host(machine, "--tunnel")
        first = game.wait_line(LINK, 2 * PATIENCE)[0]
        self.assertTrue(self.trusts_loopback(machine))
        os.kill(self.started()[0], signal.SIGKILL)
        self.wait_error(game, "The tunnel has closed")
        game.wait_line(r"^http://192\.168\.1\.10:")
        self.assertFalse(self.trusts_loopback(machine))

        printed = len(game.out)
        game.keys("o")
        self.assertNotEqual(game.wait_line(LINK, 2 * PATIENCE, printed)[0], first)
        self.assertEqual(game.stop(), 0)
        self.assertFalse(is_alive(self.started()[1]))

    def test_a_refusal_is_reported_in_cloudflareds_own_words_too(self):
        game = self.host(self.start(Host()), "--tunnel", STAND_IN="refused")
        self.wait_error(game, "The tunnel did not open")
        self.wait_error(game, "cloudflared: failed to request quick Tunnel")
        game.wait_line("^http://127")
        self.assertNotIn("trycloudflare", "".join(game.out))

    def test_a_program_in_the_current_folder_counts_as_missing(self):
        if shutil.which("cloudflared"):
            self.skipTest("cloudflared is installed")
        bot = self.start(Bot("--host", "--tunnel", host=self.start(Host()), cwd=self.programs,
                             env={"PATH": f".::{os.environ['PATH']}"}))
        self.wait_error(bot, "https://github.com/cloudflare/cloudflared/releases")
        self.assertEqual(self.started(), [])

    def test_the_public_address_may_be_another_tunnels_url(self):
        machine, home = self.build_far_home(), folder()
        (home / ".config/pong").mkdir(parents=True)
        (home / ".config/pong/settings.ini").write_text("public_address = https://ada.example/pong/\n")
        game = self.host(machine, home=home)
        game.wait_line(r"^https://ada\.example/pong/#")
        self.assertRegex(game.invite(), r"^pong://192\.168\.1\.10/")
        self.assertTrue(self.accepts_origin(machine, "https://ada.example"))
        self.assertFalse(self.trusts_loopback(machine))


if __name__ == "__main__":
    enter_network()
    main()
