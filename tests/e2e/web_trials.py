"""Slow, stalled, oversized, fragmented and flooding web clients, against a real server on loopback
during a match. As in trials.py, each asserts its targets and returns what it measured."""

import contextlib
import resource
import socket
import time

from harness import ROOT, run, wait_for
from trials import Match
from web import (BINARY, CONTINUATION, PING, WebSocket, connect, frame, get, hello, is_closed)

resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
HTTP_CONNECTIONS = 1024
# Each holds at most 16 kB of input, as much again in parsed headers, and its own state.
HTTP_MEMORY_KB = 40 * HTTP_CONNECTIONS


class WebMatch(Match):
    """One of its players is on the WebSocket, and the other on UDP."""

    def join(self, *args):
        return super().join(*args, *([] if "--create" in args else ["--websocket"]))

    def connect(self, source="127.0.0.2"):
        return self.enter_context(connect(self.server.udp, source))

    def finish(self, undisturbed=True):
        seen = self.server.metrics()
        prompt = seen['loop_delay_seconds_bucket{le="0.008'] / seen["loop_delay_seconds_count"]
        return {"passes within 8 ms, %": round(100 * prompt, 1), **super().finish(undisturbed)}

    def finish_within(self, limit_kb):
        """Memory may grow by that much, and not just by a match's usual allowance."""
        growth_kb = self.server.memory_kb() - self.memory_kb
        assert growth_kb < limit_kb or self.server.sanitized(), f"grew {growth_kb} kB"
        self.memory_kb += growth_kb
        return {**self.finish(), "memory growth, kB": growth_kb}


def until_refused(client, start, filler, limit):
    """Sends the filler until the server closes, and returns how long that took."""
    began, block = time.monotonic(), filler * (1 + 4096 // len(filler))
    with contextlib.suppress(ConnectionError):
        client.sendall(start)
        for _ in range(limit // len(block)):
            client.sendall(block)
        raise AssertionError(f"the server took {limit} bytes of {filler[:20]!r}")
    return time.monotonic() - began


def idle_connections(count, request=b""):
    """Each sends `request` and no more. A visitor who came before them keeps their connection."""
    with WebMatch() as match:
        visitor, clients = match.connect("127.0.0.3"), []
        for i in range(count):
            clients.append(match.connect())
            clients[-1].sendall(request)
            if i % 200 == 0:
                visitor.sendall(b"HEAD /none HTTP/1.1\r\n\r\n")
                assert b" 404 " in visitor.recv(4096)
        newcomer = match.admits_a_newcomer()
        held = sum(not is_closed(client) for client in clients)
        assert held <= HTTP_CONNECTIONS, held
        began = time.monotonic()
        wait_for(lambda: is_closed(clients[-1]), "the last connection to be closed")
        return {"connections": count, "held at once": held, "newcomer, s": newcomer,
                "closed after, s": round(time.monotonic() - began + newcomer, 1),
                **match.finish_within(HTTP_MEMORY_KB)}


def stalled_requests(count):
    """Each stops just short of the limits on a request."""
    return idle_connections(count, b"GET / HTTP/1.1\r\n" + (b"a: " + b"b" * 240 + b"\r\n") * 98)


def dripping_request():
    """A byte at a time does not keep a connection open."""
    with WebMatch() as match:
        client, began = match.connect(), time.monotonic()
        def drip():
            with contextlib.suppress(ConnectionError):
                client.send(b"G")
            return is_closed(client)
        wait_for(drip, "the slow client to be dropped")
        return {"closed after, s": round(time.monotonic() - began, 1), **match.finish()}


def endless_requests():
    start = b"GET / HTTP/1.1\r\nHost: a\r\n"
    with WebMatch() as match:
        seconds = [until_refused(match.connect(), *form, limit=30_000_000) for form in [
            (b"GET /", b"a"), (start, b"a:\r\n"), (start + b"a: b\r\n", b" c\r\n"),
            (start + b"Transfer-Encoding: chunked\r\n\r\n", b"0"),
            (start + b"Content-Length: 99999999999\r\n\r\n", b"a"), (b"", start + b"\r\n")]]
        return {"kinds": len(seconds), "slowest refusal, s": round(max(seconds), 2),
                **match.finish()}


def request_flood(count):
    """Each request is on a new connection, and every tenth opens a WebSocket and leaves it."""
    with WebMatch() as match:
        began = time.monotonic()
        for i in range(count):
            if i % 10 == 0:
                with WebSocket(connect(match.server.udp, "127.0.0.2")) as websocket:
                    assert websocket.status == 101
            else:
                assert get(match.server.udp).status in (200, 404)
        return {"requests": count, "a second": round(count / (time.monotonic() - began)),
                **match.finish_within(HTTP_MEMORY_KB)}


def stalled_downloads(count):
    """Each asks for the largest file, uncompressed, and reads none of it."""
    largest = max((ROOT / "build/web/page").iterdir(), key=lambda path: path.stat().st_size)
    with WebMatch() as match:
        for _ in range(count):
            match.connect().sendall(f"GET /{largest.name} HTTP/1.1\r\n\r\n".encode())
        began = time.monotonic()
        assert get(match.server.udp, f"/{largest.name}").body == largest.read_bytes()
        seconds = round(time.monotonic() - began, 2)
        sockets = run("ss", "-Htn", "state", "established", f"sport = {match.server.port}").out
        queued_kb = sum(int(line.split()[1]) for line in sockets) // 1000
        assert 0 < queued_kb < 128 * count, queued_kb
        return {"downloads": count, "queued in the kernel, kB": queued_kb,
                "another download, s": seconds, **match.finish_within(HTTP_MEMORY_KB)}


def websocket_floods():
    """None of them reads what it is sent."""
    with WebMatch() as match:
        seconds = []
        for start, filler in [(b"", frame(b"\1junk")), (b"", frame(hello())),
                              (b"", frame(b"", PING)), (b"", frame(bytes(125), PING)),
                              (frame(b"\1", final=False), frame(b"", CONTINUATION, final=False)),
                              (frame(b"\1", final=False), frame(b"a", CONTINUATION, final=False)),
                              (frame(b"", BINARY, claimed=2**62), b"a")]:
            with WebSocket(match.connect()) as websocket:
                seconds.append(until_refused(websocket.socket, start, filler, limit=30_000_000))
        match.server.wait_metric("links", lambda links: links == 2)
        assert match.server.metrics()["refused_flood"] >= 3
        return {"kinds": len(seconds), "slowest refusal, s": round(max(seconds), 2),
                **match.finish()}


def idle_websockets(count):
    """They come from 200 addresses, and never join."""
    with WebMatch() as match:
        most, clients = 0, []
        for i in range(count):
            client = match.connect(f"127.0.1.{1 + i % 200}")
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
            clients.append(match.enter_context(WebSocket(client)))
            if i % 100 == 0:
                most = max(most, int(match.server.metrics()["links"]) - 2)
        newcomer = match.admits_a_newcomer()
        match.server.wait_metric("links", lambda links: links == 2)
        assert all(is_closed(client.socket) for client in clients if client.status == 101)
        return {"WebSockets": count, "most links held": most, "newcomer, s": newcomer,
                **match.finish_within(HTTP_MEMORY_KB)}
