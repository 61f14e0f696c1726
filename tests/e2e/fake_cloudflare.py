"""Stand-ins for cloudflared and for Cloudflare's edge, written from the source of cloudflared
2026.8.2 and from what Cloudflare documents of its headers. Neither real one has been run.

    fake_cloudflare.py edge CERTIFICATE KEY     on the outside network, at EDGE
    fake_cloudflare.py tunnel [OPTIONS]         as cloudflared

As with the real ones, the tunnel only dials out, and the edge ends TLS and adds its headers. What
passes between the two is simpler than the real protocol: the edge asks on one connection, and the
tunnel dials another for each visitor. STAND_IN in the environment makes the tunnel misbehave."""

import argparse
import contextlib
import http.client
import http.server
import json
import os
import queue
import secrets
import socket
import socketserver
import ssl
import sys
import threading
import time
from pathlib import Path

EDGE, EDGE_PORT = "11.0.0.80", 7844


def in_background(work, *args):
    threading.Thread(target=work, args=args, daemon=True).start()


def join(one, other):
    """Passes bytes both ways until either end closes."""
    def carry(source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
    for end in one, other:
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    in_background(carry, other, one)
    carry(one, other)


class Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True

    def handle_error(self, *_):
        pass  # browsers drop connections that they opened in advance


def edge(certificate, key):
    tunnels, dialled = {}, queue.Queue()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)

    class FromTunnel(socketserver.StreamRequestHandler):
        def handle(self):
            name = self.rfile.readline().decode().strip()
            if name:
                tunnels[name] = self.request
            else:
                dialled.put(self.request)
            threading.Event().wait()

    class FromVisitor(socketserver.BaseRequestHandler):
        def handle(self):
            visitor, address, scheme = self.request, self.client_address[0], "http"
            if visitor.getsockname()[1] == 443:
                visitor, scheme = tls.wrap_socket(visitor, server_side=True), "https"
            reader = visitor.makefile("rb", buffering=0)
            request = reader.readline()
            headers = http.client.parse_headers(reader)
            if headers["Host"] not in tunnels:
                return visitor.sendall(b"HTTP/1.1 530 No such tunnel\r\nContent-Length: 0\r\n\r\n")
            added = {"X-Forwarded-For": ",".join([*headers.get_all("X-Forwarded-For", []), address]),
                     "X-Forwarded-Proto": scheme, "Cf-Connecting-Ip": address,
                     "Connection": "Upgrade" if headers["Upgrade"] else "close"}
            for name in added:
                del headers[name]
            tunnels[headers["Host"]].sendall(b"\n")
            origin = dialled.get()
            lines = "".join(f"{name}: {value}\r\n" for name, value in [*headers.items(), *added.items()])
            origin.sendall(request + lines.encode() + b"\r\n")
            join(visitor, origin)

    in_background(Listener((EDGE, EDGE_PORT), FromTunnel).serve_forever)
    in_background(Listener((EDGE, 80), FromVisitor).serve_forever)
    visitors = Listener((EDGE, 443), FromVisitor)
    print("ready", flush=True)
    visitors.serve_forever()


def log(text, level="INF"):
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ"), level, text, file=sys.stderr, flush=True)


def fail(text):
    print(text, file=sys.stderr)
    sys.exit(1)


def tunnel(arguments):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--config", default=Path.home() / ".cloudflared/config.yml")
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--protocol", choices=("auto", "quic", "http2"), default="quic")
    parser.add_argument("--metrics", default="127.0.0.1:20241")
    parser.add_argument("--url", required=True)
    options = parser.parse_args(arguments)
    # Ingress rules win over --url, and a name makes a named tunnel, which needs an account.
    if Path(options.config).is_file() and "ingress" in Path(options.config).read_text():
        fail("the user's own ingress rules were used")
    if "TUNNEL_NAME" in os.environ:
        fail("Cannot determine default origin certificate path")

    log("Thank you for trying Cloudflare Tunnel. Account-less Tunnels are subject to the terms "
        "(https://www.cloudflare.com/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if os.environ.get("STAND_IN") == "refused":
        fail('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    name, connected = f"some-{secrets.token_hex(4)}-words.trycloudflare.com", threading.Event()
    log(f"|  https://{name}  |")

    class Metrics(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            status = {"/quicktunnel": 200, "/ready": 200 if connected.is_set() else 503}.get(self.path, 404)
            answer = {"hostname": name} if self.path == "/quicktunnel" else {"status": status}
            body = json.dumps(answer, separators=(",", ":")).encode()
            self.send_response(status)
            self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    def visit():
        host, port = options.url.removeprefix("http://").split(":")
        with contextlib.suppress(OSError), socket.create_connection((EDGE, EDGE_PORT)) as outer:
            outer.sendall(b"\n")
            with socket.create_connection((host, int(port))) as origin:
                join(outer, origin)

    host, port = options.metrics.split(":")
    in_background(Listener((host, int(port)), Metrics).serve_forever)
    while True:
        with contextlib.suppress(OSError), socket.create_connection((EDGE, EDGE_PORT)) as control:
            control.sendall(f"{name}\n".encode())
            connected.set()
            log("Registered tunnel connection")
            while control.recv(1):
                in_background(visit)
        connected.clear()
        log("Retrying connection in up to 1s")
        time.sleep(1)


if __name__ == "__main__":
    if sys.argv[1] == "edge":
        edge(*sys.argv[2:])
    elif sys.argv[1] == "tunnel":
        tunnel(sys.argv[2:])
