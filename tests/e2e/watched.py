"""A pong-server seen as its operator sees it: through its metrics and its JSON log."""

import http.client
import json
import re
from contextlib import closing
from pathlib import Path

from harness import PATIENCE, Server, spare_port, wait_for


class WatchedServer(Server):
    def __init__(self, *args, **options):
        self.http = ("127.0.0.1", spare_port())
        self.udp = ("127.0.0.1", spare_port())
        super().__init__("--metrics", "%s:%d" % self.http, "--log-format", "json", *args,
                         port=self.udp[1], **options)

    def get(self, path, method="GET"):
        """The status and text of a page."""
        with closing(http.client.HTTPConnection(*self.http, timeout=PATIENCE)) as connection:
            try:
                connection.request(method, path)
                reply = connection.getresponse()
            except OSError as error:
                raise AssertionError(f"no {path}; status {self.popen.poll()}: {self}") from error
            return reply.status, reply.read().decode()

    def metrics(self):
        """Each value by its name without "pong_"; refusals as "refused_REASON"."""
        lines = (line.rsplit(" ", 1) for line in self.get("/metrics")[1].splitlines()
                 if not line.startswith("#"))
        return {name.removeprefix("pong_").replace('refusals_total{reason="', "refused_")
                .removesuffix('"}'): float(value) for name, value in lines}

    def wait_metric(self, name, condition, timeout=PATIENCE):
        wait_for(lambda: condition(self.metrics()[name]),
                 lambda: f"{name}, which is {self.metrics()[name]}: {self}", timeout)

    def events(self, kind=None):
        return [event for event in map(json.loads, list(self.out))
                if kind in (None, event["event"])]

    def sanitized(self):
        """A sanitizer keeps freed memory, so the process's size then says nothing."""
        return re.search("lib[at]san", Path(f"/proc/{self.pid}/maps").read_text()) is not None
