"""The Windows zip, under Wine, in a network namespace."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
import unittest
import urllib.request
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from fake_cloudflare import EDGE
from far_home import STAND_IN, start_edge
from harness import (ROOT, Bot, Case, Process, Server, Trace, Xvfb, folder, isolate, now_ms, run,
                     score, spare_port, two_players, wait_for)
from web import get
from windows import MENU, PLAIN

USER = "Zoë Дмитрий 李"
TITLE_Y = 80  # of a new window in the middle of the desktop
FOLLOWER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    for (char line[999]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        printf("%d\n", atoi(strchr(strstr(line, "ball_y"), ':') + 1));
    }
}
"""


class Windows(Case):
    @classmethod
    def setUpClass(cls):
        unpacked = folder()
        with zipfile.ZipFile(os.environ["PONG_ZIP"]) as archive:
            archive.extractall(unpacked)
        cls.programs = next(unpacked.iterdir())
        cls.display = Xvfb(1400, 900)
        cls.addClassCleanup(cls.display.stop)
        prefix = folder()
        cls.profile = prefix / "drive_c/users" / USER / "AppData"
        cls.env = {**cls.display.env, **PLAIN, "WINEPREFIX": prefix, "WINEDEBUG": "-all",
                   "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "USER": USER}
        # On a desktop of its own, Wine drags a window in a loop that blocks it, as Windows does.
        for key, name, value in ("", "Desktop", "Default"), (r"\Desktops", "Default", "1400x900"):
            subprocess.run(["wine", "reg", "add", rf"HKCU\Software\Wine\Explorer{key}", "/v", name,
                            "/d", value, "/f"], env={**os.environ, **cls.env}, check=True,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            run("wineserver", "--wait", env=cls.env, timeout=300)

    def wine(self, program, *args):
        return Process("wine", self.programs / program, *args, env=self.env)

    def tearDown(self):
        """Ends the programs in this check's own Wine prefix, and erases any seat that they held, which
        the next launch would offer in place of the menu."""
        run("wineserver", "--kill", env=self.env)
        run("wineserver", "--wait", env=self.env)
        shutil.rmtree(self.profile / "Local/pong", ignore_errors=True)

    def pong(self, *args):
        trace = Trace()
        self.wine("pong.exe", *args, "--trace", trace.path)
        return trace

    def xdotool(self, *args):
        self.assertEqual(run("xdotool", *args, env=self.env).status, 0)

    def screen(self):
        return run("import", "-silent", "-window", "root", "-format", "%#", "info:", env=self.env).out

    def test_a_whole_match_against_the_linux_server_survives_a_drag_and_is_saved(self):
        server = self.start(Server())
        bot = self.start(Bot(server.address, "--create", "--skill", "ace"))
        trace = self.pong(bot.invite(), "--name", USER)
        began = trace.wait(two_players, "a rally between two", timeout=120)

        self.xdotool("mousemove", 700, TITLE_Y, "mousedown", 1, "sleep", 0.3, "mousemove", 720, TITLE_Y + 20,
                     "sleep", 1)
        held, frozen = now_ms(), self.screen()
        time.sleep(5)
        self.assertEqual(self.screen(), frozen, "the drag did not block the window")
        self.assertGreater(len({row.ball_x for row in bot.trace.rows(held)}), 30)
        self.xdotool("mouseup", 1)

        ends = [each.wait_phase("over", timeout=600) for each in (trace, bot.trace)]
        self.assertEqual(score(ends[0]), score(ends[1]))
        self.assertGreaterEqual(max(score(ends[0])), 11)
        seats = {(row.left_seat, row.right_seat) for row in bot.trace.rows(held) if row.ms < ends[1].ms}
        self.assertEqual(seats, {("player", "player")})
        self.assertEqual(ends[0].own, began.own)
        self.assertEqual(bot.finish()["overruled"], 0)

        settings = self.profile / "Roaming/pong/settings.ini"
        for line in "mute = on", "mute = off":
            self.xdotool("key", "m")
            wait_for(lambda: settings.exists() and line in settings.read_text(), line)
        replay, = wait_for(lambda: list(self.profile.glob("Local/pong/replays/*.pongreplay")), "a replay")
        watched = Trace()
        # On Wine's display it would take the keyboard's focus, and no window manager gives that back.
        apart = {**self.start(Xvfb()).env, **PLAIN}
        self.start(Process("pong", "--replay", replay, "--trace", watched.path, env=apart))
        self.assertEqual(score(watched.wait_phase("over", timeout=600)), score(ends[0]))

    def test_the_replay_that_linux_and_arm_play_ends_on_the_same_score(self):
        trace = self.pong("--replay", ROOT / "tests/fixtures/version-1.pongreplay")
        trace.wait_phase("rally", timeout=120)
        self.xdotool("mousemove", 700, 400, "key", "--delay", 200, "Up", "Up", "Up")
        self.assertEqual(score(trace.wait_phase("over", timeout=600)), (11, 8))

    def test_a_brain_plays_as_it_does_on_linux_and_the_example_is_in_the_zip(self):
        self.assertEqual((self.programs / "brain.py").read_text(), (ROOT / "client/bot/brain.py").read_text())
        source = folder() / "a brain.c"
        source.write_text(FOLLOWER)
        match = "--fast", "--computer", "--level", "easy", "--points", 3
        for compiler, suffix in ("gcc", ""), ("x86_64-w64-mingw32-gcc", ".exe"):
            subprocess.run([compiler, source, "-o", source.with_suffix(suffix)], check=True)
        linux = run("pong-bot", "--brain", f'"{source.with_suffix("")}"', *match)
        windows = self.wine("pong-bot.exe", "--brain", f'"Z:{source.with_suffix(".exe")}"', *match)
        self.assertEqual((windows.wait(120), linux.status), (0, 0))
        self.assertEqual(windows.out, linux.out)

    def test_the_bot_plays_and_a_name_is_drawn_from_the_systems_fonts(self):
        self.assertEqual(self.wine("pong-bot.exe", "--computer", "--seconds", 2).wait(120), 0)
        pictures = set()
        for name in "小明", "한국":
            self.pong("--computer", "--name", name).wait_phase("rally", timeout=120)
            pictures.update(run("import", "-silent", "-window", "root", "-crop", "200x40+480+105",
                                "-format", "%#", "info:", env=self.env).out)
            self.tearDown()
        self.assertEqual(len(pictures), 2)

    def test_settings_registers_a_command_that_joins_by_a_link(self):
        def command():
            return "".join(run("wine", "reg", "query", r"HKCU\Software\Classes\pong\shell\open\command",
                               env=self.env, timeout=120).out)

        def shows_menu():
            """It has many colours, and it moves."""
            before = self.screen()
            colours = run("import", "-silent", "-window", "root", "-format", "%k", "info:", env=self.env)
            return int(colours.out[0]) > 500 and self.screen() != before

        self.wine("pong.exe")
        wait_for(shows_menu, "the menu", 120)
        self.xdotool("mousemove", 700, 110, "key", "--delay", 200, "Escape", "Tab", *MENU["Settings"], "Return",
                     *["Tab"] * 8, "Return")
        wait_for(lambda: "pong.exe" in command(), "the registry key")
        bot = self.start(Bot(self.start(Server()).address, "--create"))
        # Wine, unlike Windows, opens links only by the machine's keys, so the command is run as it stands.
        words = [word.strip('"') for word in shlex.split(command().partition("REG_SZ")[2], posix=False)]
        self.start(Process("wine", *(word.replace("%1", bot.invite()) for word in words), env=self.env))
        bot.trace.wait(two_players, "a rally between two", timeout=120)

    def test_a_linux_player_plays_on_the_windows_server_and_with_a_windows_host(self):
        port = spare_port()
        self.wine("pong-server.exe", "--port", port).wait_line(str(port), timeout=120)
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/", timeout=60) as answer:
            self.assertIn(b".wasm", answer.read())
        bot = self.start(Bot(f"127.0.0.1:{port}", "--skill", "novice"))
        bot.trace.wait_phase("point", timeout=300)
        self.assertEqual(bot.finish()["overruled"], 0)
        guest = self.start(Bot(self.wine("pong.exe", "--host", "--port", spare_port()).invite()))
        guest.trace.wait(two_players, "a rally between two", timeout=120)

    def test_a_tunnel_opens_through_the_cloudflared_beside_the_game_and_dies_with_it(self):
        subprocess.run(["x86_64-w64-mingw32-gcc", "-o", self.programs / "cloudflared.exe",
                        Path(__file__).with_name("cloudflared_shell.c")], check=True)
        self.addCleanup((self.programs / "cloudflared.exe").unlink)
        subprocess.run(["ip", "address", "replace", f"{EDGE}/32", "dev", "lo"], check=True)
        self.start(start_edge())
        work = folder()
        game = self.start(Process("wine", self.programs / "pong.exe", "--host", "--tunnel", cwd=work,
                                  env={**self.env, "TUNNEL_NAME": "work"}))
        wait_for((work / "arguments").exists, lambda: f"cloudflared to start: {game}", 120)
        self.start(Process(sys.executable, STAND_IN, *(work / "arguments").read_text().splitlines()))
        name = game.wait_line(r"^https://([^/]+\.trycloudflare\.com)/#", 120)[1]
        self.assertIn(b".wasm", get((EDGE, 80), headers={"Host": name}).body)

        def is_running():
            return run("pgrep", "--full", rf"{self.programs.parent.name}.*cloudflared\.exe").out
        self.assertTrue(is_running())
        game.signal(signal.SIGKILL)
        wait_for(lambda: not is_running(), "cloudflared to die with the game")


if __name__ == "__main__":
    if "PONG_ZIP" not in os.environ:
        subprocess.run([ROOT / "assets/packaging/need", "wine", "wine64", "procps", "openssl"], check=True)
        os.environ["PONG_ZIP"] = subprocess.check_output([ROOT / "run", "package", "windows"], text=True).strip()
    isolate()
    unittest.main()
