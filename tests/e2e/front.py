"""A proxy in front of a PageServer, through which a test watches and changes what any browser gets."""

import contextlib
import functools
import http.client
import http.server
import re
import select
import socket
import ssl
import subprocess
import threading
from pathlib import Path

from browsers import HOST
from harness import folder

STUBS = Path(__file__).with_name("stubs")


@functools.cache
def certificate():
    """The file of a self-signed certificate with its key, and the hash by which Chromium is told to trust it."""
    path = folder() / "site.pem"
    pin = subprocess.run(
        f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=pong -keyout {path} -out {path} 2>/dev/null;"
        f"openssl pkey -in {path} -pubout -outform der | openssl dgst -sha256 -binary | base64",
        shell=True, check=True, text=True, stdout=subprocess.PIPE).stdout.strip()
    return path, pin


class Handler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        front = self.server
        path = self.path.partition("?")[0]
        by_worker = self.headers.get("Referer", "").endswith("/offline.js")
        (front.workers_requests if by_worker else front.requests).append(path)
        if front.offline:
            return
        if front.stand_in and (reply := front.stand_in(path)):
            self.stand_in(*reply)
        elif "Upgrade" in self.headers and front.passes_sockets:
            self.carry_socket()
        else:
            self.forward(path)

    def stand_in(self, status, body, kind="text/html"):
        self.reply(status, [("Content-Type", kind)], body)

    def reply(self, status, headers, body):
        self.send_response_only(status)
        for name, value in [*headers, ("Content-Length", len(body))]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def forward(self, path):
        front = self.server
        dropped = ["connection", "upgrade"]
        changeable = path in ("/", "/pong", "/pong/", "/offline.js")
        if changeable:
            dropped += ["accept-encoding", "if-none-match"]
        headers = {name: value for name, value in self.headers.items() if name.lower() not in dropped}
        with contextlib.closing(http.client.HTTPConnection(HOST, front.behind.port)) as upstream:
            upstream.request("GET", front.path_behind(self.path), headers=headers)
            response = upstream.getresponse()
            body = response.read()
        if changeable:
            body = front.rewrite(body.decode()).encode()
        kept = [pair for pair in response.getheaders() if pair[0].lower() not in ("content-length", "connection")]
        self.reply(response.status, kept, body)

    def carry_socket(self):
        with socket.create_connection((HOST, self.server.behind.port)) as upstream:
            head = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
            upstream.sendall(f"GET {self.server.path_behind(self.path)} HTTP/1.1\r\n{head}\r\n".encode())
            other = {upstream: self.connection, self.connection: upstream}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for end in select.select(other, [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other[end].sendall(data)


class Front(http.server.ThreadingHTTPServer):
    """Serves the page at `url`, with the named scripts of stubs/ ahead of its own. Browsers count
    `host="localhost"` as secure. With `under="/pong"` it takes that folder off each request."""

    def __init__(self, behind, *stubs, https=False, host=HOST, under=""):
        super().__init__((socket.gethostbyname(host), 0), Handler)
        self.behind, self.stubs, self.under = behind, stubs, under
        self.url = f"http{'s' if https else ''}://{host}:{self.server_port}{under}/"
        self.requests, self.workers_requests = [], []  # the path of each
        self.offline = False
        self.passes_sockets = True
        self.stand_in = None  # a function from a path to None, or to the arguments of Handler.stand_in
        self.replacements = {}  # of text in the page and its service worker
        if https:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate()[0])
            self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.socket.close()

    def handle_error(self, *_):
        """Browsers drop connections all the time."""

    def path_behind(self, path):
        if not path.startswith(self.under):
            return "/nothing"
        return "/" + path[len(self.under):].lstrip("/")

    def rewrite(self, text):
        for old, new in self.replacements.items():
            text = text.replace(old, new)
        scripts = "".join((STUBS / f"{name}.js").read_text() for name in self.stubs)
        return re.sub(r'<script nonce="\w+">', lambda tag: f"{tag[0]}{scripts}</script>{tag[0]}", text, count=1)

    def link(self, link):
        """A room's link, through this proxy."""
        return f"{self.url}#{link.partition('#')[2]}"
