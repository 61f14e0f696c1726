"""Stand-ins for Render and Fly.io, written from their documentation and their users' reports. Each
reads our manifest, starts the image's files when a request comes, and is the TLS proxy before them.

They need root, and a network namespace in which this process may add addresses."""

import base64
import contextlib
import http.client
import os
import select
import signal
import socket
import ssl
import subprocess
import threading
import tomllib

import yaml

from engines import confined, first_child, image_variables
from harness import ROOT, Process, folder, run, wait_for  # which engines puts on the path
from web import get


def add_address(address):
    subprocess.run(["ip", "address", "replace", f"{address}/32", "dev", "lo"], check=True)


def exchange(outer, inner):
    """Passes bytes both ways until either end closes. One thread does it, as TLS requires."""
    other = {outer: inner, inner: outer}
    while True:
        for source in select.select(list(other), [], [])[0]:
            if not (data := source.recv(65536)):
                return
            other[source].sendall(data)


class Platform(contextlib.ExitStack):
    """A subclass sets `env`, `port`, `health_path` and `stop_signal` from its manifest."""

    def __init__(self, root, config):
        super().__init__()
        self.root, self.config = root, config
        self.url = f"https://{self.HOST}/"
        self.server, self.starting = None, threading.Lock()
        self.user = [int(number) for number in config["User"].split(":")]
        self.data = self.new_disk()
        for address in (self.PROXY, self.MACHINE):
            add_address(address)
        key = folder() / "key.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048",
                        "-nodes", "-subj", f"/CN={self.HOST}", "-keyout", key, "-out", key],
                       check=True, capture_output=True)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(key)
        listener = self.enter_context(socket.create_server(("", 443)))
        self.callback(listener.shutdown, socket.SHUT_RDWR)
        self.callback(self.stop)
        threading.Thread(target=self.accept, args=[listener], daemon=True).start()

    def new_disk(self):
        data = folder()
        os.chown(data, *self.user)
        return data

    def command(self, *args):
        return confined(self.root, self.config, [*self.config["Entrypoint"], *args], self.data)

    def variables(self):
        return {**image_variables(self.config), **self.env}

    def execute(self, *args):
        return run(*self.command(*args), env=self.variables())

    def is_healthy(self):
        assert self.server.running(), str(self.server)
        with contextlib.suppress(ConnectionError):
            return get((self.MACHINE, self.port), self.health_path).status == 200

    def wake(self):
        with self.starting:
            if self.server is None:
                self.server = Process(*self.command(), env=self.variables())
                wait_for(self.is_healthy, "the health check")

    def stop(self):
        """As the platform does to a server that nobody is using."""
        with self.starting:
            if self.server is not None:
                os.kill(first_child(self.server.pid), self.stop_signal)
                assert self.server.wait(self.stop_seconds) == 0, str(self.server)
                self.server = None

    def accept(self, listener):
        with contextlib.suppress(OSError):
            while True:
                client, (player, _) = listener.accept()
                threading.Thread(target=self.carry, args=[client, player], daemon=True).start()

    def carry(self, client, player):
        """One request, or one WebSocket."""
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(OSError), self.tls.wrap_socket(client, server_side=True) as outer:
            with outer.makefile("rb") as stream:
                line, headers = stream.readline(), http.client.parse_headers(stream)
            if not line:
                return
            added = {"X-Forwarded-Proto": "https", **self.headers(player, headers["X-Forwarded-For"]),
                     "Connection": "Upgrade" if headers["Upgrade"] else "close"}
            for name, value in added.items():
                del headers[name]
                headers[name] = value
            self.wake()
            with socket.create_connection((self.MACHINE, self.port), None, (self.PROXY, 0)) as inner:
                inner.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                inner.sendall(line + "".join(f"{n}: {v}\r\n" for n, v in headers.items()).encode() + b"\r\n")
                exchange(outer, inner)


def chain(*addresses):
    return ", ".join(filter(None, addresses))


class Render(Platform):
    """The free plan. Cloudflare is in front, and the disk is new at each start."""

    HOST, PROXY, MACHINE = "pong.onrender.test", "10.19.6.53", "10.201.0.7"
    CLOUDFLARE = "198.51.100.28"
    stop_signal, stop_seconds = signal.SIGTERM, 30

    def __init__(self, root, config):
        service, = yaml.safe_load((ROOT / "render.yaml").read_text())["services"]
        assert (service["type"], service["runtime"], service["plan"]) == ("web", "docker", "free")
        assert "disk" not in service, "the free plan has none"
        assert (ROOT / service["dockerfilePath"]).samefile(ROOT / "docker/Dockerfile")
        assert (ROOT / service["dockerContext"]).samefile(ROOT)
        self.env = {"PORT": "10000", "RENDER": "true", "RENDER_EXTERNAL_URL": f"https://{self.HOST}"}
        for entry in service["envVars"]:
            # One with neither is a question that Render would ask.
            self.env[entry["key"]] = (base64.b64encode(os.urandom(32)).decode()
                                      if entry.get("generateValue") else entry["value"])
        self.port, self.health_path = int(self.env["PORT"]), service["healthCheckPath"]
        super().__init__(root, config)

    def headers(self, player, forwarded):
        return {"CF-Connecting-IP": player, "True-Client-IP": player,
                "X-Forwarded-For": chain(forwarded, player, self.CLOUDFLARE, self.PROXY)}

    def stop(self):
        super().stop()
        self.data = self.new_disk()


class Fly(Platform):
    """Only the volume outlasts a stop. Fly gives it to the image's user, and sets no PORT."""

    HOST, PROXY, MACHINE = "pong.fly.test", "172.16.4.2", "172.19.0.10"
    APP = "198.51.100.33"

    def __init__(self, root, config):
        path = ROOT / "docker/fly.toml"
        manifest = tomllib.loads(path.read_text())
        assert (path.parent / manifest["build"]["dockerfile"]).samefile(ROOT / "docker/Dockerfile")
        assert manifest["mounts"]["destination"] == "/data"
        service = manifest["http_service"]
        self.env = {"FLY_APP_NAME": "pong", **manifest["env"]}
        self.port, self.health_path = service["internal_port"], service["checks"][0]["path"]
        self.stop_signal = signal.Signals[manifest["kill_signal"]]
        self.stop_seconds = manifest["kill_timeout"]
        super().__init__(root, config)

    def headers(self, player, forwarded):
        return {"Fly-Client-IP": player, "Fly-Forwarded-Port": "443", "Via": "1.1 fly.io",
                "X-Forwarded-For": chain(forwarded, player, self.APP)}
