"""Each way of not getting in ends in one line that names the cause, and the right exit status."""

import signal
import socket
import struct
import subprocess
import threading

from harness import Bot, Case, Server, folder, isolate, main, run, spare_port

SILENT_NAME = "silent.example"


def serve(port, answer):
    """Answers each datagram to that loopback port with answer(datagram), unless that is None."""
    listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    listener.bind(("127.0.0.1", port))

    def loop():
        while True:
            asked, sender = listener.recvfrom(2048)
            if reply := answer(asked):
                listener.sendto(reply, sender)
    threading.Thread(target=loop, daemon=True).start()
    return f"127.0.0.1:{port}"


def name_server(asked):
    """Knows no name, and never answers about SILENT_NAME."""
    no_such_name = asked[:2] + b"\x81\x83" + asked[4:]
    return None if SILENT_NAME.split(".")[0].encode() in asked else no_such_name


def use_own_name_server():
    for name, text in (("resolv.conf", "nameserver 127.0.0.1\noptions timeout:30\n"),
                       ("nsswitch.conf", "hosts: files dns\n"), ("hosts", "::1 six.example\n")):
        path = folder() / name
        path.write_text(text)
        subprocess.run(["mount", "--bind", path, f"/etc/{name}"], check=True)
    serve(53, name_server)


def server_of_version(protocol):
    """The start of a query's reply is the same in every version: mark, nonce and versions."""
    return serve(spare_port(), lambda query: b"\xff\xffPONG!" + query[7:15]
                 + struct.pack(">H16s", protocol, b"9.1.0"))


class Failures(Case):
    def assert_refused(self, pattern, *args, status=1):
        bot = run("pong-bot", *args)
        self.assert_fails(bot, status, pattern)
        self.assertEqual(bot.out, [])

    def test_no_server(self):
        port = spare_port()
        self.assert_refused(f"No answer from 127.0.0.1:{port}.*firewall.*UDP port {port}",
                            f"127.0.0.1:{port}", "--seconds", 1, "--players", 5)

    def test_no_route_to_the_server(self):
        self.assert_refused("No answer from 192.0.2.1", "192.0.2.1")

    def test_an_unknown_name_or_one_with_only_ipv6(self):
        self.assert_refused('"nobody.example".*spelling', "nobody.example")
        self.assert_refused("No answer from six.example.*TCP port", "six.example")

    def test_a_name_server_that_never_answers_stops_no_frame_and_can_be_cancelled(self):
        bot = self.start(Bot(SILENT_NAME))
        first = bot.trace.wait_phase("connecting")
        bot.trace.wait_phase("connecting", after_ms=first.ms + 200)
        bot.signal(signal.SIGINT)
        self.assertIn(bot.wait(timeout=15), (0, 1))
        self.assert_refused(f"{SILENT_NAME}.*no answer", SILENT_NAME)

    def test_another_protocol_version(self):
        self.assert_refused("9.1.0.*protocol version is 700.*Update your", server_of_version(700))
        self.assert_refused("protocol version is 0.*Ask whoever runs it", server_of_version(0))

    def test_a_full_server(self):
        server = self.start(Server("--max-players", 2))
        crowd = self.start(Bot(server.address, "--players", 2))
        crowd.trace.wait_phase("rally")
        self.assert_refused("server is full", server.address)

    def test_a_crowd_says_how_many_were_turned_away(self):
        server = self.start(Server("--max-per-address", 2))
        crowd = run("pong-bot", server.address, "--players", 3, "--seconds", 6)
        self.assert_fails(crowd, 1, "1 of 3 players failed.*--max-per-address")
        self.assertIn('"seated":2', crowd.out[-1])

    def test_no_such_room(self):
        self.assert_refused("no such room", f"pong://{self.start(Server()).address}/ABC123")

    def test_an_invite_that_another_server_made(self):
        inviter, other = self.start(Server()), self.start(Server())
        invite = self.start(Bot(inviter.address, "--create")).invite()
        self.assert_refused("not the one that made this invite",
                            invite.replace(inviter.address, other.address))

    def test_a_missing_or_wrong_password(self):
        server = self.start(Server(env={"PONG_PASSWORD": "sesame"}))
        self.assert_refused("needs a password", server.address)
        self.assert_refused("password is wrong", server.address, "--password", "Sesame")

    def test_hosting_on_a_port_in_use(self):
        port = self.start(Server()).port
        self.assert_refused(f"{port}.*in use", "--host", "--port", port)

    def test_a_trace_that_cannot_be_written(self):
        self.assert_refused("Cannot write the trace", "--computer", "--trace", folder())

    def test_wrong_usage(self):
        for pattern, *args in (("Name a server",), ("--players", "localhost", "--players", 0),
                               ("novice", "localhost", "--skill", "god"), ("IPv6", "[1::2::3]:7664"),
                               ("only one", "localhost", "--create", "--computer"),
                               ("names its room", "pong://localhost/ABC123", "--create")):
            self.assert_refused(pattern, *args, status=2)


if __name__ == "__main__":
    isolate()
    use_own_name_server()
    main()
