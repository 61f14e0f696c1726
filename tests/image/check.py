#!/usr/bin/env python3
"""Builds the server's image and plays on it: as process 1, not root, read-only, with no
capabilities. It needs the network, and so is not part of the suite: run it with ./run check image."""

import json
import os
import re
import signal
import time
import unittest
from pathlib import Path

from engines import build_image, compose
from harness import (BUILD, Bot, Case, Process, Trace, Xvfb, folder, run, spare_port, two_players,
                     wait_for)  # which engines puts on the path
from web import get


class Image(Case):
    @classmethod
    def setUpClass(cls):
        cls.engine = build_image()
        cls.addClassCleanup(cls.engine.close)
        print(f"Built with {type(cls.engine).__name__}: {cls.engine.size / 1e6:.2f} MB")

    def serve(self, again_at=None, data=None, **env):
        """With the address of one that has stopped, the new container gets its port and volume."""
        port = int(again_at.partition(":")[2]) if again_at else spare_port()
        server = self.start(self.engine.start({"PONG_UDP_PORT": port, **env}, bool(again_at), data))
        self.addCleanup(self.engine.signal, signal.SIGKILL)
        server.wait_line("Listening on UDP")
        return server, f"127.0.0.1:{port}"

    def health(self):
        return self.engine.execute(self.engine.config["Healthcheck"]["Test"][1:])

    def test_it_is_small_and_declares_its_ports(self):
        self.assertLess(self.engine.size, 10_000_000)
        self.assertEqual(sorted(self.engine.config["ExposedPorts"]), ["7664/tcp", "7664/udp"])

    def test_an_empty_server_is_small_too(self):
        self.serve()
        status = Path(f"/proc/{self.engine.pid()}/status").read_text()
        resident_kb = int(re.search(r"VmRSS:\s*(\d+)", status)[1])
        print(f"An empty server: {resident_kb * 1024 / 1e6:.2f} MB")
        self.assertLess(resident_kb * 1024, 8_000_000)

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

    def test_a_backup_is_restored_to_a_bind_mount_once_its_owner_is_right(self):
        server, address = self.serve()
        invite = run("pong-bot", address, "--create", "--seconds", 0.1).out[0]
        backup = self.engine.pipe(["--admin", "backup"])
        self.assertEqual((backup.returncode, backup.stdout[:6]), (0, b"SQLite"), backup.stderr)
        self.engine.signal(signal.SIGTERM)
        server.wait()

        data = folder()
        data.chmod(0o755)
        for args in ([], ["--restore", "-"]):
            refused = self.engine.pipe(args, data, backup.stdout)
            self.assertEqual(refused.returncode, 1)
            self.assertIn(b"chown -R 65534:65534 /data", refused.stderr)
        if os.geteuid() != 0:
            self.skipTest("only root can give the folder away")
        os.chown(data, 65534, 65534)
        self.assertEqual(self.engine.pipe(["--restore", "-"], data, backup.stdout).returncode, 0)
        self.serve(again_at=address, data=data)
        self.assertEqual(run("pong-bot", invite, "--seconds", 0.1).status, 0)

    def test_one_variable_each_gives_a_bind_mount_and_metrics_and_port_is_not_one(self):
        service = compose("STATE_FOLDER=/srv/pong\nPONG_METRICS=0.0.0.0:9664\nPORT=80\n")["pong-server"]
        self.assertEqual([(v["type"], v["source"], v["target"]) for v in service["volumes"]],
                         [("bind", "/srv/pong", "/data")])
        self.assertCountEqual([(p.get("host_ip"), p["published"]) for p in service["ports"]],
                              [(None, "7664"), (None, "7664"), ("127.0.0.1", "9664")])
        self.assertEqual(service["environment"]["PONG_UDP_PORT"], "7664")
        self.assertIn("build", service)

    def test_the_https_profile_trusts_caddy_alone_and_publishes_its_address(self):
        self.assertEqual(list(compose()), ["pong-server"])
        services = compose("COMPOSE_PROFILES=https\nHTTPS_DOMAIN=pong.example.org\n")
        caddy, server = services["caddy"], services["pong-server"]
        (network, place), = caddy["networks"].items()
        self.assertEqual(list(server["networks"]), [network])
        self.assertIn("--from=https://pong.example.org", caddy["command"])
        given = {name: value for name, value in server["environment"].items()
                 if value and name.startswith("PONG_") and name != "PONG_UDP_PORT"}
        self.assertEqual(given["PONG_TRUSTED_PROXY"].strip(","), place["ipv4_address"])
        host = self.start(Bot(self.serve(**given)[1], "--create"))
        host.wait_line("^pong://pong.example.org:")
        host.wait_line("^https://pong.example.org/#")

    def test_the_compose_file_publishes_both_ports_and_takes_every_privilege_away(self):
        service = compose()["pong-server"]
        self.assertEqual([(p["published"], p["target"], p["protocol"]) for p in service["ports"]],
                         [("7664", 7664, "udp"), ("7664", 7664, "tcp")])
        self.assertEqual((service["read_only"], service["cap_drop"]), (True, ["ALL"]))

    def test_the_compose_file_builds_the_checkout_unless_one_variable_names_an_image(self):
        self.assertEqual(compose()["pong-server"]["build"]["dockerfile"], "docker/Dockerfile")
        service = compose("SERVER_IMAGE=registry.example/pong-server:3.0.0\n")["pong-server"]
        self.assertEqual((service["image"], service.get("build"), service.get("pull_policy")),
                         ("registry.example/pong-server:3.0.0", None, None))

    def test_the_compose_file_passes_on_a_mistyped_variable_for_the_server_to_point_out(self):
        service = compose("PONG_PASWORD='a $b'\nPONG_NAME=Club\n")["pong-server"]
        self.assertLessEqual({("PONG_PASWORD", "a $$b"), ("PONG_NAME", "Club")},
                             set(service["environment"].items()))


if __name__ == "__main__":
    unittest.main()
