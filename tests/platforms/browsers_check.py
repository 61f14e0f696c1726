"""Whole matches on the page, in Chromium, Firefox and WebKitGTK, over plain http. Arguments name
tests, as for unittest. It prints each final score."""

import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import HOST, PHONE, Chromium, Firefox, PageServer, WebKit, enter_network
from harness import ROOT, Case, score, spare_port, two_players, wait_for
from windows import Window

MATCH_SECONDS = 300


def returns(rows, side):
    """How often the ball turned round at that side's end during a rally."""
    sign = 1 if side == "right" else -1
    xs = [sign * (row.ball_x - 640) for row in rows if row.phase == "rally"]
    xs = [x for x, following in zip(xs, xs[1:]) if x != following]
    return sum(400 < middle < 600 and before < middle > after > 200
               for before, middle, after in zip(xs, xs[1:], xs[2:]))


class Matches:
    """The guest opens the host's link and touches nothing but the paddle. The host stands still."""

    def play(self, host_trace, link, guest):
        guest.join(link)
        guest.follow_ball()
        own = guest.trace.wait(two_players, "a rally").own
        ends = [score(trace.wait_phase("over", timeout=MATCH_SECONDS)) for trace in (host_trace, guest.trace)]
        print(f"\n{self.id()}: {ends}, after {returns(guest.trace.rows(), own)} returns by the guest")
        self.assertEqual(ends[0], ends[1])
        self.assertGreaterEqual(max(ends[0]), 11)
        self.assertGreater(returns(guest.trace.rows(), own), 0)
        self.assertEqual(guest.errors(), [])

    def test_against_a_native_host(self):
        host = self.start(Window("--host", "--port", spare_port()))
        link = host.wait_line(r"http://[^:]+(:\d+/#\S+)")[1]
        self.play(host.trace, f"http://{HOST}{link}", self.enterContext(self.browser()))

    def test_against_another_browser(self):
        server, host = self.start(PageServer()), self.enterContext(self.browser())
        host.open(server.url)
        host.choose("Invite a friend")
        link = wait_for(lambda: "#" in host.link() and host.link(), "the room's link")
        self.play(host.trace, link, self.enterContext(self.browser()))
        self.assertEqual(host.errors(), [])


class InChromium(Matches, Case):
    @staticmethod
    def browser():
        return Chromium(PHONE)


class InFirefox(Matches, Case):
    browser = Firefox


class InWebKit(Matches, Case):
    browser = WebKit


if __name__ == "__main__":
    subprocess.run([ROOT / "assets/packaging/need", "chromium", "chromium-driver", "firefox-esr",
                    "webkit2gtk-driver", "xvfb", "iproute2"], check=True)
    enter_network()
    unittest.main()
