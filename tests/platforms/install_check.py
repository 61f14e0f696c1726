"""Each way to install the committed tree, in a fresh minimal Debian root of its own. Needs root.

PONG_SUITE names another release of Debian than this machine's, such as bookworm, trixie or sid."""

import os
import platform
import shutil
import subprocess
import sys
import unittest
import urllib.request
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import ROOT, Case, Process, Trace, Xvfb, folder, run, spare_port, wait_for
from roots import call, make_root
from windows import PLAIN

LONG = 3600
OWN_SUITE = platform.freedesktop_os_release().get("VERSION_CODENAME")
SUITE = os.environ.get("PONG_SUITE", OWN_SUITE)
# Not chroot, inside which the tests could make no user namespace. Whatever is started in there
# ends with the first process.
ENTER = """mount --bind "$0" "$0"; cd "$0"; mount -t proc proc proc; mount --rbind /dev dev
pivot_root . mnt; umount -l /mnt; exec "$@" """


class Fresh(Case):
    def setUp(self):
        self.root = folder()
        self.addCleanup(shutil.rmtree, self.root)
        make_root(self.root, SUITE)
        self.display = self.start(Xvfb())

    def inside(self, script, user="root"):
        settings = [f"{name}={value}" for name, value in {**self.display.env, **PLAIN}.items()]
        return self.start(Process(
            "unshare", "--mount", "--pid", "--kill-child", "sh", "-ec", ENTER, self.root,
            "/usr/bin/env", "-i", "/sbin/runuser", "--login", user, "-c",
            f"set -e; export {' '.join(settings)}; {script}"))

    def succeed(self, script, user="root"):
        process = self.inside(script, user)
        status = process.wait(LONG)
        self.assertEqual(status, 0, "\n".join([script, *process.out[-300:], *process.err[-60:]]))
        return process

    def clone(self, place):
        call("git", "clone", "--quiet", f"file://{ROOT}", self.root / place)

    def assert_plays(self, command, user="root"):
        """The menu opens, and one key starts a match."""
        game = self.inside(f"{command} --trace /tmp/trace.csv", user)
        wait_for(lambda: not game.running()
                 or run("xdotool", "search", "--onlyvisible", "--class", "pong", env=self.display.env).out,
                 lambda: f"a window from {game}", LONG)
        self.assertTrue(game.running(), str(game))
        run("xdotool", "sleep", 3, "mousemove", 5, 5, "key", "Return", env=self.display.env)
        Trace(self.root / "tmp/trace.csv").wait_phase("rally")
        game.kill()
        self.assertEqual(game.out, [])
        return game

    def assert_serves(self, command, page=False):
        port = spare_port()
        server = self.inside(f"{command} --bind 127.0.0.1 --port {port}")
        server.wait_line(str(port), LONG)
        self.assertEqual(run("pong-bot", f"127.0.0.1:{port}", "--seconds", 2).status, 0)
        if page:
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/") as answer:
                self.assertIn(b".wasm", answer.read())
        server.kill()
        self.assertNotIn("libsdl", call("dpkg-query", "--root", self.root, "--show"))

    def assert_tests_pass(self, user):
        tests = self.succeed("cd pong; ./run test", user)
        print(*tests.out[-4:], sep="\n")
        self.assertNotIn("Skipped", "".join(tests.out))

    @unittest.skipIf(SUITE != OWN_SUITE, "the packages are for the release that builds them")
    def test_the_packages(self):
        packages = call(ROOT / "run", "package").splitlines()
        subprocess.run(["lintian", "--fail-on", "error", *packages], check=True)
        for package in packages:
            shutil.copy(package, self.root / "tmp")
        self.succeed("apt-get update; apt-get install -y --no-install-recommends /tmp/pong-server_*.deb")
        self.assert_serves("pong-server", page=True)
        self.succeed("pong-bot --computer --seconds 2; ls /usr/share/man/man6/pong-bot.6.gz")
        self.succeed("apt-get install -y --no-install-recommends /tmp/pong_*.deb desktop-file-utils;"
                     "desktop-file-validate /usr/share/applications/pong.desktop;"
                     "grep x-scheme-handler/pong=pong.desktop /usr/share/applications/mimeinfo.cache;"
                     "ls /usr/share/man/man6/pong.6.gz /usr/share/man/man6/pong-server.6.gz")
        self.assert_plays("pong")

    def test_a_checkout_as_root_and_then_cmake_install(self):
        self.clone("root/pong")
        self.assert_serves("cd pong; ./run server")
        self.assert_plays("cd pong; ./run")
        self.assertNotIn("cmocka", call("dpkg-query", "--root", self.root, "--show"))
        self.assert_tests_pass("root")
        self.succeed("cd pong; cmake --install build; cd; rm -r pong /tmp/trace.csv")
        self.assert_plays("pong")

    def test_a_checkout_as_a_user_with_sudo(self):
        self.clone("home/ada/pong")
        self.succeed("apt-get update; apt-get install -y sudo; useradd ada; chown -R ada: /home/ada;"
                     "echo 'ada ALL=NOPASSWD: ALL' >/etc/sudoers.d/ada; rm -r /var/lib/apt/lists/*")
        game = self.assert_plays("cd pong; ./run", "ada")
        self.assertRegex(game.err[0], "^Installing with sudo: .*libsdl2-dev")
        self.assert_tests_pass("ada")


if __name__ == "__main__":
    call(ROOT / "assets/packaging/need", "debootstrap", "git", "lintian", "xdotool", "xvfb")
    unittest.main()
