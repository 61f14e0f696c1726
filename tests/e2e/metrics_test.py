"""/metrics and /healthz, with good clients and bad ones."""

import os
import resource
import shutil
import socket
import subprocess
import unittest
from contextlib import suppress
from pathlib import Path

from harness import PATIENCE, Bot, Case, main, wait_for
from watched import WatchedServer


def open_files(server):
    return len(os.listdir(f"/proc/{server.pid}/fd"))


def open_sockets(server):
    """The state's files are left out, since a join may open one."""
    count = 0
    for descriptor in Path(f"/proc/{server.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            count += os.readlink(descriptor).startswith("socket:")
    return count


class Metrics(Case):
    def setUp(self):
        self.server = self.start(WatchedServer("--points", 1, "--level", "expert"))

    def connect(self):
        client = socket.create_connection(self.server.http, PATIENCE)
        self.addCleanup(client.close)
        return client

    def test_the_figures_follow_a_visit(self):
        bot = self.start(Bot(self.server.address, "--computer", "--skill", "novice"))
        self.server.wait_metric("matches", bool)
        during = self.server.metrics()
        for name in ("players", "rooms", "computer_seats", "links", "joins_total"):
            self.assertEqual(during[name], 1, name)
        self.server.wait_metric("matches_finished_total", bool, timeout=50)
        bot.finish()
        self.server.wait_metric("players", lambda players: players == 0)
        after = self.server.metrics()
        self.assertEqual((after["leaves_total"], after["drops_total"]), (1, 0))
        for name in ("sent_bytes_total", "received_datagrams_total", "round_trip_seconds_count",
                     "loop_delay_seconds_count", "matches_started_total"):
            self.assertGreater(after[name], 0, name)

    @unittest.skipUnless(shutil.which("promtool"), "promtool is not installed")
    def test_promtool_finds_no_fault(self):
        checked = subprocess.run(["promtool", "check", "metrics"], capture_output=True, text=True,
                                 input=self.server.get("/metrics")[1])
        self.assertEqual((checked.returncode, checked.stdout + checked.stderr), (0, ""))

    def test_no_series_is_written_twice(self):
        lines = [line for line in self.server.get("/metrics")[1].splitlines() if line[0] != "#"]
        self.assertEqual(len(lines), len(self.server.metrics()))

    def test_each_path_and_method_gets_its_answer(self):
        self.assertEqual(self.server.get("/healthz?x=1"), (200, "ok\n"))
        self.assertEqual(self.server.get("/")[0], 404)
        self.assertEqual(self.server.get("/metrics", "POST")[0], 501)
        client = self.connect()
        client.sendall(b"HEAD /metrics HTTP/1.1\r\n\r\n")
        with client.makefile("rb") as reply:
            self.assertRegex(reply.read(), rb"(?s)^HTTP/1.1 200 .*\r\n\r\n$")

    def test_an_endless_request_is_cut_off(self):
        chunked = b"GET /metrics HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
        for start, filler in [(b"GET /", b"a"), (b"GET / HTTP/1.1\r\n", b"a: b\r\n"),
                              (chunked, b"0"), (b"", b"GET /metrics HTTP/1.1\r\n\r\n")]:
            with self.subTest(start=start), self.assertRaises(ConnectionError):
                self.connect().sendall(start + filler * (30_000_000 // len(filler)))
        self.assertEqual(self.server.get("/healthz")[0], 200)

    def test_idle_clients_are_capped_and_dropped_and_delay_no_player(self):
        before = open_sockets(self.server)
        clients = [self.connect() for _ in range(300)]
        wait_for(lambda: open_sockets(self.server) > before + 200, "the connections")
        self.start(Bot(self.server.address)).trace.wait_phase("countdown")
        self.assertLess(open_sockets(self.server), before + 257)
        with suppress(ConnectionError):
            self.assertEqual(clients[0].recv(1), b"")
        self.assertEqual(self.server.get("/healthz")[0], 200)

    def test_running_out_of_files_neither_spins_nor_fills_the_log(self):
        limit = open_files(self.server) + 4
        resource.prlimit(self.server.pid, resource.RLIMIT_NOFILE, (limit, limit))
        before = self.server.cpu_seconds()
        clients = [self.connect() for _ in range(8)]
        self.assertEqual(clients[0].recv(1), b"")
        self.assertLess(self.server.cpu_seconds() - before, 1)
        self.assertEqual((self.server.get("/healthz")[0], self.server.err), (200, []))


if __name__ == "__main__":
    main()
