#!/usr/bin/env python3
"""Builds the server's image and plays on it: as process 1, not root, read-only, with no
capabilities. It needs build/pong-bot and the network, and so is not part of the suite.

It uses Docker where that answers. Otherwise it needs root, buildah and a local
debian:bookworm-slim, which it makes with debootstrap if there is none."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import (BUILD, ROOT, Bot, Case, Process, Trace, Xvfb, folder, run, spare_port,
                     two_players, wait_for)

TAG = "pong-server-check"
BASE = "debian:bookworm-slim"


def sh(script):
    return subprocess.run(["sh", "-ec", script], cwd=ROOT, check=True, text=True,
                          stdout=subprocess.PIPE).stdout.strip()


def works(script):
    return subprocess.run(script, shell=True, capture_output=True).returncode == 0


class Docker:
    COMPOSE = "docker compose"

    def __init__(self):
        sh(f"docker build -f docker/Dockerfile -t {TAG} . >&2")
        image = json.loads(sh(f"docker image inspect {TAG}"))[0]
        self.config, self.size = image["Config"], image["Size"]

    def start(self, env):
        self.name = f"{TAG}-{os.getpid()}"
        return Process("docker", "run", "--rm", "--name", self.name, "--read-only",
                       "--cap-drop=ALL", "--security-opt=no-new-privileges",
                       "--publish=127.0.0.1:{0}:{0}/udp".format(env["PONG_UDP_PORT"]),
                       *(f"--env={name}={value}" for name, value in env.items()), TAG,
                       env={"HOME": Path.home()})

    def pid(self):
        return int(sh(f"docker inspect --format '{{{{.State.Pid}}}}' {self.name}"))

    def execute(self, command):
        return run("docker", "exec", self.name, *command, env={"HOME": Path.home()})

    def signal(self, number):
        works(f"docker kill --signal {int(number)} {self.name}")

    def close(self):
        sh(f"docker image rm --force {TAG}")


class Buildah:
    COMPOSE = "docker-compose"

    def __init__(self):
        if not works(f"buildah inspect --type image {BASE}"):
            sh(f"""mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Release: bookworm' |
                            head -1)
                   base=$(buildah from scratch)
                   debootstrap --variant=minbase bookworm "$(buildah mount "$base")" "$mirror" >&2
                   buildah commit --rm "$base" {BASE}""")
        sh("buildah build --pull-never --layers --format docker --isolation chroot --network host "
           f"-f docker/Dockerfile -t {TAG} . >&2")
        self.config = json.loads(sh(f"buildah inspect --type image {TAG}"))["Docker"]["config"]
        self.container = sh(f"buildah from --pull-never {TAG}")
        self.root = sh(f"buildah mount {self.container}")
        self.size = int(sh(f"du --summarize --bytes {self.root}").split()[0])

    def _confined(self, command):
        user, group = self.config["User"].split(":")
        return ["unshare", "--mount", "sh", "-ec", 'mount --bind -o ro "$0" "$0"; exec "$@"',
                self.root, "setpriv", "--no-new-privs", "unshare", "--pid", "--fork",
                f"--root={self.root}", f"--setuid={user}", f"--setgid={group}", *command]

    def start(self, env):
        self.env = {**env, "PONG_BIND": "127.0.0.1"}
        self.parent = Process(*self._confined(self.config["Entrypoint"]), env=self.env)
        return self.parent

    def pid(self):
        return int(Path("/proc/{0}/task/{0}/children".format(self.parent.pid)).read_text())

    def execute(self, command):
        return run(*self._confined(command), env=self.env)

    def signal(self, number):
        if self.parent.running():
            os.kill(self.pid(), number)

    def close(self):
        sh(f"buildah rm {self.container}")


class Image(Case):
    @classmethod
    def setUpClass(cls):
        cls.engine = Docker() if works("docker info") else Buildah()
        cls.addClassCleanup(cls.engine.close)
        print(f"Built with {type(cls.engine).__name__}: {cls.engine.size / 1e6:.2f} MB")

    def serve(self, **env):
        port = spare_port()
        server = self.start(self.engine.start({"PONG_UDP_PORT": port, **env}))
        self.addCleanup(self.engine.signal, signal.SIGKILL)
        server.wait_line("Listening on UDP")
        return server, f"127.0.0.1:{port}"

    def health(self):
        return self.engine.execute(self.engine.config["Healthcheck"]["Test"][1:])

    def test_it_is_small_and_declares_its_port(self):
        self.assertLess(self.engine.size, 5_000_000)
        self.assertEqual(list(self.engine.config["ExposedPorts"]), ["7664/udp"])

    def test_it_runs_as_process_1_with_no_privilege(self):
        server, _ = self.serve()
        process = Path(f"/proc/{self.engine.pid()}")
        status = dict(re.findall(r"(\w+):\s*(.*)", (process / "status").read_text()))
        self.assertEqual((status["NSpid"].split()[-1], set(status["Uid"].split()),
                          int(status["CapPrm"], 16), status["NoNewPrivs"]),
                         ("1", {"65534"}, 0, "1"))
        self.assertRegex((process / "mountinfo").read_text(), r"(?m)^\S+ \S+ \S+ \S+ / ro,")
        self.engine.signal(signal.SIGTERM)
        self.assertEqual((server.wait(2), server.err), (0, []))

    def test_a_full_locked_server_is_played_on_is_healthy_and_drains_in_time(self):
        server, address = self.serve(PONG_PASSWORD="sesame", PONG_MAX_PLAYERS=2)
        bots = [self.start(Bot(address, "--password", "sesame", "--skill", skill))
                for skill in ("novice", "good")]
        bots[0].trace.wait(lambda row: row.left_score + row.right_score > 0, "a point", timeout=90)
        health = self.health()
        self.assertEqual((health.status, json.loads(health.out[0])["players"]), (0, 2))
        began = time.monotonic()
        self.engine.signal(signal.SIGTERM)
        self.assertEqual(server.wait(), 0)
        print(f"Drained in {time.monotonic() - began:.2f} s")
        self.assertLess(time.monotonic() - began, 10)
        wait_for(lambda: all("shut" in " ".join(bot.err) for bot in bots), "the players to be told")
        self.assertEqual(self.health().status, 1)

    @unittest.skipUnless((BUILD / "pong").exists(), "the game is not built")
    def test_the_game_plays_on_it_in_a_real_window(self):
        _, address = self.serve()
        trace, display = Trace(), self.start(Xvfb())
        self.start(Bot(address))
        self.start(Process("pong", address, "--trace", trace.path, env={
            **display.env, "SDL_RENDER_DRIVER": "software", "SDL_AUDIODRIVER": "dummy"}))
        rally = trace.wait(two_players, "a rally with the bot")
        trace.wait_phase("point", after_ms=rally.ms)

    def test_the_compose_file_publishes_udp_and_takes_every_privilege_away(self):
        if not works(f"{self.engine.COMPOSE} version"):
            self.skipTest(f"there is no {self.engine.COMPOSE}")
        service = json.loads(sh(f"{self.engine.COMPOSE} --env-file {os.devnull} "
                                "-f docker/compose.yaml config --format json"))
        service = service["services"]["pong-server"]
        self.assertEqual([(p["published"], p["target"], p["protocol"]) for p in service["ports"]],
                         [("7664", 7664, "udp")])
        self.assertEqual((service["read_only"], service["cap_drop"]), (True, ["ALL"]))

    def test_the_compose_file_passes_on_a_mistyped_variable_for_the_server_to_point_out(self):
        if not works(f"{self.engine.COMPOSE} version"):
            self.skipTest(f"there is no {self.engine.COMPOSE}")
        copy = Path(shutil.copy(ROOT / "docker/compose.yaml", folder()))
        copy.with_name(".env").write_text("PONG_PASWORD='a $b'\nPONG_NAME=Club\n")
        config = json.loads(sh(f"{self.engine.COMPOSE} -f {copy} config --format json"))
        self.assertLessEqual({("PONG_PASWORD", "a $$b"), ("PONG_NAME", "Club")},
                             set(config["services"]["pong-server"]["environment"].items()))


if __name__ == "__main__":
    unittest.main()
