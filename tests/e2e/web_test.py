"""The WebSocket and the TCP port of a real server. tests/unit/site_test.c covers the page's files."""

import re
import socket
import time

import web_trials
from harness import Bot, Case, Server, main, run, score, spare_port, two_players, wait_for
from watched import WatchedServer
from web import (BINARY, CONTINUATION, PING, PONG, TEXT, WebSocket, connect, frame, get, hello)


class Play(Case):
    def test_a_websocket_player_and_a_udp_player_share_a_room_and_a_score(self):
        server = self.start(Server("--points", 1, env={"PONG_PASSWORD": "sesame"}))
        options = ["--password", "sesame", "--skill", "novice"]
        host = self.start(Bot(server.address, "--create", "--websocket", *options))
        code, fingerprint = re.search(r"/([\w-]+)#(\w+)", host.invite()).groups()
        code += "" if "-" in code else "-"
        guest = self.start(Bot(f"http://{server.address}/#{code}-{fingerprint}", *options))
        ends = []
        for bot in (host, guest):
            rally = bot.trace.wait(two_players, "a rally")
            ends.append(bot.trace.wait_phase("over", after_ms=rally.ms, timeout=90))
        self.assertEqual(score(ends[0]), score(ends[1]))
        self.assertEqual([bot.finish()["overruled"] for bot in (host, guest)], [0, 0])

    def test_a_refusal_reaches_a_websocket_player(self):
        server = self.start(Server())
        self.assert_fails(run("pong-bot", f"http://{server.address}/#AB01XZ", "--websocket"), 1,
                          "room")

    def test_invites_name_the_public_addresses_and_not_the_one_that_was_dialled(self):
        server = self.start(Server("--public-address", "pong.example.org:7000",
                                   "--public-url", "https://example.org/Pong"))
        host = self.start(Bot(server.address, "--create"))
        code, fingerprint = host.wait_line(r"^pong://pong.example.org:7000/(\S+)#(\w+)$").groups()
        if get(("127.0.0.1", server.port)).status == 200:
            host.wait_line(rf"^https://example.org/Pong/#{code}-+{fingerprint}$")
        else:
            server.wait_line(r"\./run web")
            host.finish()
            self.assertEqual(len(host.out), 2)


class Port(Case):
    def test_web_off_leaves_the_tcp_port_closed(self):
        server = self.start(Server("--web", "off"))
        self.assertRaises(ConnectionRefusedError, connect, ("127.0.0.1", server.port))
        self.assert_fails(run("pong-bot", server.address, "--websocket"), 1, "No answer.*TCP port")

    def test_a_tcp_port_in_use_costs_one_line_and_no_native_play(self):
        with socket.create_server(("127.0.0.1", spare_port())) as other:
            server = self.start(Server(port=other.getsockname()[1]))
            server.wait_line("Browsers cannot join.*TCP port.*in use")
            self.start(Bot(server.address)).trace.wait_phase("countdown")

    def test_bad_options_are_explained(self):
        for cause, *args in [("https://", "--public-url", "example.org"),
                             ("127", "--public-url", f"https://{'a.' * 70}org"),
                             ("--public-url", "--public-address", "https://example.org/"),
                             ("commas", "--trusted-proxy", "10.0.0.0/33"),
                             ("commas", "--trusted-proxy", "caddy"), ("IPv4", "--bind", "::1")]:
            self.assert_fails(run("pong-server", *args), 2, cause)

    def test_pong_bot_says_that_it_speaks_no_tls(self):
        self.assert_fails(run("pong-bot", "https://localhost/"), 2, "TLS")


class Protocol(Case):
    def setUp(self):
        self.server = self.start(WatchedServer("--public-url", "https://example.org/pong/"))

    def open(self, **options):
        websocket = WebSocket(connect(self.server.udp), **options)
        self.addCleanup(websocket.__exit__)
        return websocket

    def test_the_handshake_gives_the_answer_in_rfc_6455(self):
        self.assertEqual(self.open().headers["Sec-WebSocket-Accept"], "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=")
        self.assertEqual(self.open(path="/pong/ws?a").status, 101)
        for header in ("Upgrade", "Connection", "Sec-WebSocket-Version", "Sec-WebSocket-Key"):
            self.assertEqual(self.open(headers={header: "8"}).status, 426)

    def test_a_page_of_another_site_is_refused(self):
        own = self.server.address
        for status, origin in [(101, f"http://{own}"), (101, "https://Example.org"),
                               (403, "http://example.org"), (403, "https://example.org.evil.test"),
                               (403, "http://127.0.0.1"), (403, "null"), (403, "")]:
            headers = {"Origin": origin, "X-Forwarded-Host": "example.org.evil.test"}
            self.assertEqual(self.open(headers=headers).status, status, origin)

    def test_a_link_whose_hash_was_escaped_leads_to_its_room_and_nowhere_else(self):
        for path, location in [("/%23AB01XZ-Key-F9", "./#AB01XZ-Key-F9"),
                               ("/pong/%23AB01XZ?utm_source=mail", "./#AB01XZ"),
                               ("/%23//evil.test/%0d%0aA:b", "./#")]:
            reply = get(self.server.udp, path)
            self.assertEqual((reply.status, reply.headers["Location"]), (302, location))

    def test_a_neighbours_cookies_get_an_answer_however_large(self):
        self.assertEqual(self.open(headers={"Cookie": "a=" + "b" * 19_000}).status, 101)
        for size, status in [(19_000, 200), (24_000, 200), (25_000, 431), (180_000, 431)]:
            reply = get(self.server.udp, "/healthz", {"Cookie": "a=" + "b" * size})
            self.assertEqual(reply.status, status, size)
        self.assertRegex(reply.body.decode(), r"cookies, and try again\.\n$")

    def test_a_message_may_come_in_fragments_and_single_bytes_around_a_ping(self):
        websocket, message = self.open(), hello()
        websocket.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in frame(message[:9], final=False) + frame(b"hi", PING) + frame(message[9:],
                                                                                 CONTINUATION):
            websocket.socket.send(bytes([byte]))
            time.sleep(0.001)
        self.assertEqual(websocket.receive(), (PONG, b"hi"))
        self.assertIn(b"https://example.org/pong/", websocket.receive()[1])

    def test_a_bad_frame_closes_with_its_cause(self):
        for code, sent in [(1009, frame(b"a", claimed=2**40)), (1009, frame(bytes(2000))),
                           (1003, frame(b"hello", TEXT)), (1003, frame(b"\2a")), (1003, frame(b"\1")),
                           (1002, bytes([0x80 | BINARY, 2, 0, 0])), (1002, frame(b"a", CONTINUATION))]:
            websocket = self.open()
            websocket.socket.sendall(sent)
            self.assertEqual(websocket.close_code(), code, sent[:12])
        self.server.wait_metric("links", lambda links: links == 0)

    def test_a_body_cannot_smuggle_a_second_request(self):
        inner = b"GET /ws HTTP/1.1\r\n\r\n"
        with connect(self.server.udp) as client, client.makefile("rb") as replies:
            client.sendall(b"GET / HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(inner), inner))
            self.assertRegex(b" ".join(re.findall(rb"HTTP/1.1 (\d+)", replies.read())), rb"^4\d\d$")

    def test_a_player_whose_socket_closes_is_stood_in_for_and_keeps_the_seat(self):
        bot = self.start(Bot(self.server.address, "--websocket"))
        bot.trace.wait_phase("rally")
        bot.kill()
        wait_for(lambda: self.server.events("dropped"), "the drop")
        self.assertEqual(self.server.metrics()["held_seats"], 1)


class Hardening(Case):
    def test_stalled_requests_are_capped_and_cost_another_address_nothing(self):
        web_trials.stalled_requests(1300)

    def test_a_dripping_request_is_dropped(self):
        web_trials.dripping_request()

    def test_endless_requests_are_cut_off(self):
        web_trials.endless_requests()

    def test_websocket_floods_are_cut_off(self):
        web_trials.websocket_floods()

    def test_websockets_that_never_join_are_reaped(self):
        web_trials.idle_websockets(300)


if __name__ == "__main__":
    main()
