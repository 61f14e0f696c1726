#!/usr/bin/env python3
"""Builds the server's image and plays on it: as process 1, not root, read-only, with no
capabilities. It needs the network, and so is not part of the suite: run it with ./run check image.

It uses Docker where that answers. Otherwise it needs root, installs buildah, and makes a local
debian:bookworm-slim with debootstrap if there is none."""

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
from web import get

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

    def start(self, env, same_volume):
        if not same_volume:
            self.name = f"{TAG}-{os.getpid()}-{env['PONG_UDP_PORT']}"
        return Process("docker", "run", "--rm", "--name", self.name, "--read-only",
                       f"--mount=source={self.name},target=/data,volume-label={TAG}=yes",
                       "--cap-drop=ALL", "--security-opt=no-new-privileges",
                       *("--publish=127.0.0.1:{0}:{0}/{1}".format(env["PONG_UDP_PORT"], protocol)
                         for protocol in ("udp", "tcp")),
                       *(f"--env={name}={value}" for name, value in env.items()), TAG,
                       env={"HOME": Path.home()})

    def pid(self):
        return int(sh(f"docker inspect --format '{{{{.State.Pid}}}}' {self.name}"))

    def execute(self, command):
        return run("docker", "exec", self.name, *command, env={"HOME": Path.home()})

    def signal(self, number):
        works(f"docker kill --signal {int(number)} {self.name}")

    def close(self):
        sh(f"docker volume ls --quiet --filter label={TAG} | xargs -r docker volume rm")
        sh(f"docker image rm --force {TAG}")


class Buildah:
    COMPOSE = "docker-compose"

    def __init__(self):
        if os.geteuid() != 0:
            sys.exit("No Docker engine answers. Start one, or run this as root to use buildah.")
        sh("assets/packaging/need buildah debootstrap")
        # Debian 12's docker-compose is too old for the compose file.
        prefix = BUILD / "compose"
        os.environ["PATH"] = f"{prefix}/bin:{os.environ['PATH']}"
        if not prefix.exists() and shutil.which("micromamba"):
            sh(f"micromamba create -y -q -p '{prefix}' -c conda-forge docker-compose >&2")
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
        mounts = ('mount --bind "$0" "$0"; mount --bind "$0/data" "$0/data";'
                  'mount -o remount,bind,ro "$0"; exec "$@"')
        return ["unshare", "--mount", "sh", "-ec", mounts,
                self.root, "setpriv", "--no-new-privs", "unshare", "--pid", "--fork",
                f"--root={self.root}", f"--setuid={user}", f"--setgid={group}", *command]

    def start(self, env, same_volume):
        self.env = {**dict(entry.split("=", 1) for entry in self.config["Env"] if "PATH=" not in entry),
                    **env, "PONG_BIND": "127.0.0.1"}
        if not same_volume:
            sh(f"find {self.root}/data -mindepth 1 -delete")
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

    def serve(self, again_at=None, **env):
        """With the address of one that has stopped, the new container gets its port and volume."""
        port = int(again_at.partition(":")[2]) if again_at else spare_port()
        server = self.start(self.engine.start({"PONG_UDP_PORT": port, **env}, bool(again_at)))
        self.addCleanup(self.engine.signal, signal.SIGKILL)
        server.wait_line("Listening on UDP")
        return server, f"127.0.0.1:{port}"

    def health(self):
        return self.engine.execute(self.engine.config["Healthcheck"]["Test"][1:])

    def test_it_is_small_and_declares_its_ports(self):
        self.assertLess(self.engine.size, 10_000_000)
        self.assertEqual(sorted(self.engine.config["ExposedPorts"]), ["7664/tcp", "7664/udp"])

    def test_it_serves_the_page_and_its_websocket(self):
        _, address = self.serve()
        tcp = ("127.0.0.1", int(address.partition(":")[2]))
        page = get(tcp)
        self.assertEqual(page.status, 200)
        code = get(tcp, "/" + re.search(r"[\w.]+\.wasm", page.body.decode())[0])
        self.assertEqual(code.body[:4], b"\0asm")
        host = self.start(Bot(address, "--create", "--websocket"))
        self.start(Bot(host.wait_line(r"^http://\S+")[0])).trace.wait(two_players, "a rally")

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

    def test_a_full_locked_server_is_played_on_drains_in_time_and_keeps_its_match(self):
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
        self.assertEqual(self.health().status, 1)
        server, _ = self.serve(again_at=address, PONG_PASSWORD="sesame", PONG_MAX_PLAYERS=2)
        wait_for(lambda: sum("rejoined" in line for line in server.out) == 2, lambda: str(server))

    @unittest.skipUnless((BUILD / "pong").exists(), "the game is not built")
    def test_the_game_plays_on_it_in_a_real_window(self):
        _, address = self.serve()
        trace, display = Trace(), self.start(Xvfb())
        self.start(Bot(address))
        self.start(Process("pong", address, "--trace", trace.path, env={
            **display.env, "SDL_RENDER_DRIVER": "software", "SDL_AUDIODRIVER": "dummy"}))
        rally = trace.wait(two_players, "a rally with the bot")
        trace.wait_phase("point", after_ms=rally.ms)

    def compose(self, dot_env=""):
        """What Compose makes of the compose file, beside a docker/.env with this in it."""
        if not works(f"{self.engine.COMPOSE} ls --help"):
            self.skipTest(f"there is no {self.engine.COMPOSE} of version 2")
        copy = Path(shutil.copy(ROOT / "docker/compose.yaml", folder()))
        shutil.copy(ROOT / "docker/image.yaml", copy.parent)
        copy.with_name(".env").write_text(dot_env)
        return json.loads(sh(f"{self.engine.COMPOSE} -f {copy} config --format json"))["services"]

    def test_the_https_profile_trusts_caddy_alone_and_publishes_its_address(self):
        self.assertEqual(list(self.compose()), ["pong-server"])
        services = self.compose("COMPOSE_PROFILES=https\nHTTPS_DOMAIN=pong.example.org\n")
        caddy, server = services["caddy"], services["pong-server"]
        (network, place), = caddy["networks"].items()
        self.assertEqual(list(server["networks"]), [network])
        self.assertIn("--from=https://pong.example.org", caddy["command"])
        given = {name: value for name, value in server["environment"].items()
                 if value and name.startswith("PONG_")}
        self.assertEqual(given["PONG_TRUSTED_PROXY"].strip(","), place["ipv4_address"])
        host = self.start(Bot(self.serve(**given)[1], "--create"))
        host.wait_line("^pong://pong.example.org:")
        host.wait_line("^https://pong.example.org/#")

    def test_the_compose_file_publishes_both_ports_and_takes_every_privilege_away(self):
        service = self.compose()["pong-server"]
        self.assertEqual([(p["published"], p["target"], p["protocol"]) for p in service["ports"]],
                         [("7664", 7664, "udp"), ("7664", 7664, "tcp")])
        self.assertEqual((service["read_only"], service["cap_drop"]), (True, ["ALL"]))

    def test_the_compose_file_builds_the_checkout_unless_one_variable_names_an_image(self):
        self.assertEqual(self.compose()["pong-server"]["build"]["dockerfile"], "docker/Dockerfile")
        service = self.compose("SERVER_IMAGE=registry.example/pong-server:3.0.0\n")["pong-server"]
        self.assertEqual((service["image"], service.get("build"), service.get("pull_policy")),
                         ("registry.example/pong-server:3.0.0", None, None))

    def test_the_compose_file_passes_on_a_mistyped_variable_for_the_server_to_point_out(self):
        service = self.compose("PONG_PASWORD='a $b'\nPONG_NAME=Club\n")["pong-server"]
        self.assertLessEqual({("PONG_PASWORD", "a $$b"), ("PONG_NAME", "Club")},
                             set(service["environment"].items()))


if __name__ == "__main__":
    unittest.main()
