"""pong-server as an operator meets it: options, the log, --status and signals."""

import fcntl
import json
import os
import re
import signal
import socket
import subprocess
from pathlib import Path

from harness import (BUILD, ROOT, Bot, Case, Process, Server, folder, main, run, spare_port,
                     wait_for)
from watched import WatchedServer


def password_file(content):
    path = folder() / "password"
    path.write_bytes(content)
    return path


class Options(Case):
    def test_a_bad_value_stops_the_start_and_names_itself(self):
        for option, value in [("port", "65536"), ("bind", "::1"), ("bind", "127.0.0.1:80"),
                              ("bind", "example.invalid"), ("max-players", "4001"), ("name", " "),
                              ("public-address", "a b"), ("max-per-address", "-1"), ("points", "0"),
                              ("level", "god"), ("metrics", "9664"), ("metrics", "127.0.0.1"),
                              ("metrics", "pong://127.0.0.1"), ("drain", "soon"),
                              ("log-format", "xml")]:
            variable = "PONG_" + option.replace("port", "udp-port").replace("-", "_").upper()
            self.assert_fails(run("pong-server", f"--{option}={value}"), 2, f"--{option} cannot")
            self.assert_fails(run("pong-server", env={variable: value}), 2, f"{variable} cannot")
        self.assert_fails(run("pong-server", "--name", "My", "Server"), 2, "quotes")
        self.assert_fails(run("pong-server", "--password", "x"), 2, "mean --password-file")

    def test_a_port_that_cannot_be_had_is_named(self):
        first = self.start(WatchedServer())
        local = ("pong-server", "--bind", "127.0.0.1", "--port")
        self.assert_fails(run(*local, first.port), 1, rf"{first.port}.* in use")
        self.assert_fails(run(*local, spare_port(), "--metrics", "%s:%d" % first.http), 1,
                          rf"metrics on TCP 127.0.0.1:{first.http[1]}: .* in use")

    def test_variables_set_options_and_options_win(self):
        server = self.start(Server("--max-players", 7, env={
            "PONG_NAME": 'Zoë\'s "club"\r', "PONG_MAX_PLAYERS": 9, "PONG_POINTS": "",
            "PONG_PUBLIC_ADDRESS": "Pong.Example.org"}))
        self.assertRegex(server.out[0], rf"UDP and TCP port .* type: pong pong.example.org:{server.port} ")
        asked = run("pong-server", "--status", env={"PONG_UDP_PORT": server.port})
        status = json.loads(asked.out[0])
        self.assertEqual([status[key] for key in ("name", "players", "max_players", "rooms")],
                         ['Zoë\'s "club"', 0, 7, 0])
        self.assertEqual(run("pong-server", "--version").out, [f"pong-server {status['version']}"])

    def test_a_public_address_without_a_port_gets_the_servers_own(self):
        for given, port in [("pong://example.org", None), ("pong://example.org:9", ":9"),
                            ("example.org:7664", "")]:
            with Server("--public-address", given) as server:
                port = f":{server.port}" if port is None else port
                self.assertIn(f"type: pong example.org{port} ", server.out[0])

    def test_a_mistyped_variable_is_pointed_out_but_not_those_of_kubernetes(self):
        server = self.start(WatchedServer(env={
            "PONG_PASWORD": "hunter2", "PONG_PORT": "udp://10.0.0.1:7664", "PONG_COLOUR": "red",
            "PONG_SERVICE_HOST": "10.0.0.1", "PONG_PORT_7664_UDP_PROTO": "udp"}))
        self.assertEqual(server.stop(), 0)
        warnings = sorted(e["message"] for e in server.events("warning") if "PONG_" in e["message"])
        self.assertEqual(len(warnings), 2, warnings)
        self.assertRegex(warnings[0], "PONG_COLOUR .*--help")
        self.assertRegex(warnings[1], r"PONG_PASWORD .*mean PONG_PASSWORD\?")
        self.assertNotIn("hunter2", str(server))

    def test_a_password_file_works_as_editors_save_it(self):
        for content in ("sé same", "sé same\n", "\ufeffsé same\r\n\r\n", "se\u0301 same\n"):
            with Server("--password-file", password_file(content.encode())) as server:
                self.assertTrue(server.status()["needs_password"])
                with Bot(server.address, "--password", "sé same") as bot:
                    bot.trace.wait_phase("countdown")

    def test_an_unclear_password_file_stops_the_start(self):
        for path, cause in [(password_file(b"\n"), "empty"), (password_file(b"a\nb"), "one line"),
                            (password_file("a".encode("utf-16")), "UTF-8"), (folder(), "folder"),
                            (password_file(b"caf\xe9"), "UTF-8"), (folder() / "no", "found"),
                            (password_file(b"x" * 5000), "longer")]:
            self.assert_fails(run("pong-server", "--password-file", path), 2, cause)

    def test_a_password_that_failed_to_expand_never_starts_an_open_server(self):
        for variable in ("PONG_PASSWORD", "PONG_PASSWORD_FILE"):
            for value in ("", "\r"):
                self.assert_fails(run("pong-server", env={variable: value}), 2, f"{variable} .*empty")
        for env in ({"PONG_PASSWORD": "", "PONG_PASSWORD_FILE": password_file(b"x")},
                    {"PONG_PASSWORD": "x", "PONG_PASSWORD_FILE": ""}):
            with Server(env=env) as server:
                self.assertTrue(server.status()["needs_password"])

    def test_a_password_is_wiped_from_the_process_list(self):
        server = self.start(Server(env={"PONG_PASSWORD": "hunter2"}))
        for args in (["--password", "hunter2"], ["--password=hunter1", "--password=hunter2"]):
            bot = self.start(Bot(server.address, *args))
            bot.trace.wait_phase("countdown")
            self.assertNotIn(b"hunter", Path(f"/proc/{bot.pid}/cmdline").read_bytes())

    def test_a_name_that_is_cut_is_pointed_out(self):
        for name, notes in [("The Friday Night Pong Club", 1), ("x" * 20 + " ", 0)]:
            with Server("--name", name) as server:
                server.stop()
            self.assertEqual(sum(f'cut to "{name[:20]}"' in line for line in server.err), notes)

    def test_a_space_or_quote_around_the_password_is_pointed_out(self):
        for password, warned in [("sesame \r\n", True), ('"sesame"', True), ("it's me", False),
                                 ("“sesame”", True), ("sesame’", True), ("sesame\u00a0", True),
                                 ("„sesame", True), ("it’s Zoë", False)]:
            with Server(env={"PONG_PASSWORD": password}) as server:
                server.stop()
            self.assertEqual("space or a quote" in str(server), warned, password)

    def test_status_fails_when_nothing_answers(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as mute:
            mute.bind(("127.0.0.1", 0))
            address = "%s:%d" % mute.getsockname()
            self.assert_fails(run("pong-server", "--status", address), 1, "No answer.*UDP")

    def test_the_manual_and_the_compose_file_know_every_option(self):
        words = set(re.findall(r"--[a-z-]+|PONG_\w+", "\n".join(run("pong-server", "--help").out)))
        manual = (ROOT / "docs/hosting.md").read_text()
        self.assertEqual([word for word in words if word not in manual], [])
        passed = set(re.findall(r"- (PONG_\w+)", (ROOT / "docker/compose.yaml").read_text()))
        self.assertEqual({word for word in words if word.startswith("PONG_")} ^ passed,
                         {"PONG_BIND", "PONG_PASSWORD_FILE"})


class Log(Case):
    def test_a_name_stays_text_and_no_secret_is_logged(self):
        name = 'a" x=1\n%s\x1b[2J\\'
        for form in ("text", "json"):
            with Server("--log-format", form, env={"PONG_PASSWORD": "hunter2"}) as server:
                with Bot(server.address, "--create", "--name", name, "--password=hunter2") as bot:
                    code, key = re.search(r"/(\w{6})-(\w{16})#", bot.invite()).groups()
                    bot.finish()
                self.assertEqual(server.stop(), 0)
            log = "\n".join(server.out)
            self.assertIn(json.dumps('a" x=1 %s[2J\\'), log)
            self.assertNotRegex(log, f"(?i)hunter2|{code}|{key}|\x1b|[0-9a-f]{{32}}")
            for line in server.out:
                stamp = json.loads(line)["time"] if form == "json" else line.split()[0]
                self.assertRegex(stamp, r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$")

    def test_refusals_are_summed(self):
        server = self.start(WatchedServer("--max-players", 1))
        self.start(Bot(server.address)).trace.wait_phase("countdown")
        for _ in range(5):
            self.assert_fails(run("pong-bot", server.address), 1, "full")
        self.assertEqual(server.status()["players"], 1)
        server.signal(signal.SIGINT)
        server.stop()
        self.assertEqual([event["reason"] for event in server.events("refused")], ["full"])
        self.assertEqual(sum(event.get("full", 0) for event in server.events("refusals")), 5)

    def play_while_logging_to(self, pipe, visits=1):
        port = spare_port()
        server = subprocess.Popen([BUILD / "pong-server", "--bind=127.0.0.1", f"--port={port}",
                                   "--max-per-address=0", "--log-format=json"], stdout=pipe, env={})
        os.close(pipe)
        self.addCleanup(server.kill)
        address = f"127.0.0.1:{port}"
        wait_for(lambda: run("pong-server", "--status", address).status == 0, "the server")
        rogue = run("pong-rogue", "--port", port, "--act", "churn", "--attempts", visits,
                    "--seconds", 100, "--name", "\U0001F3D3" * 20, timeout=110)
        self.assertEqual(json.loads(rogue.out[0])["joins"], visits)
        bot = self.start(Bot(address))
        bot.trace.wait_phase("countdown")
        bot.finish()
        return server

    def stalled_pipe(self):
        reader, writer = os.pipe()
        reader = os.fdopen(reader, "rb")
        self.addCleanup(reader.close)
        os.write(writer, b"\n" * fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ))
        return reader, writer

    def assert_stops(self, server):
        server.terminate()
        self.assertEqual(server.wait(30), 0)

    def test_a_closed_log_pipe_harms_nothing(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.assert_stops(self.play_while_logging_to(writer))

    def test_a_stalled_log_pipe_harms_nothing(self):
        self.assert_stops(self.play_while_logging_to(self.stalled_pipe()[1]))

    def test_a_long_stall_loses_whole_lines_and_says_so(self):
        reader, writer = self.stalled_pipe()
        server = self.play_while_logging_to(writer, visits=700)
        events = (json.loads(line) for line in reader if line.strip())
        self.assertTrue(any("left out" in event.get("message", "") for event in events))
        self.assert_stops(server)


class Drain(Case):
    def test_an_empty_server_exits_at_once(self):
        server = self.start(WatchedServer("--drain", 3600))
        self.assertEqual((server.stop(), server.err), (0, []))
        self.assertEqual(server.events()[-1]["event"], "stopped")

    def test_matches_go_on_and_newcomers_are_refused_until_a_second_signal(self):
        server = self.start(WatchedServer("--drain", 3600, "--state-dir", "none"))
        bot = self.start(Bot(server.address))
        bot.trace.wait_phase("rally")
        server.signal(signal.SIGTERM)
        server.wait_metric("draining", bool)
        self.assertEqual(server.get("/healthz"), (503, "draining\n"))
        self.assert_fails(run("pong-bot", server.address), 1, "shut")
        self.assertEqual(server.metrics()["matches"], 1)
        self.assertEqual(server.stop(), 0)
        bot.wait()
        self.assertRegex(" ".join(bot.err), "has stopped")

    def test_players_are_told_when_the_time_is_up(self):
        server = self.start(Server("--drain", 1, "--state-dir", "none"))
        bot = self.start(Process("pong-bot", server.address))
        server.wait_line("match_started")
        self.assertEqual(server.stop(), 0)
        bot.wait()
        self.assertRegex(" ".join(bot.err), "has stopped")


if __name__ == "__main__":
    main()
