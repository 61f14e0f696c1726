"""A home behind two NATs with no UPnP, as behind a provider's shared address, and the stand-in for
Cloudflare on the network outside it."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from fake_cloudflare import EDGE
from harness import Host, Lan, Process, folder
from home import NAT, HomeCase

STAND_IN = Path(__file__).with_name("fake_cloudflare.py")


def install_cloudflared(place, record):
    """A script that notes its process id in `record`, and then becomes the stand-in."""
    program = place / "cloudflared"
    program.write_text(f'#!/bin/sh\necho $$ >>"{record}"\nexec "{sys.executable}" "{STAND_IN}" "$@"\n')
    program.chmod(0o755)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def start_edge(host=None):
    certificate, key = folder() / "certificate", folder() / "key"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", "/CN=*.trycloudflare.com", "-out", certificate, "-keyout", key],
                   check=True, capture_output=True)
    edge = Process(sys.executable, STAND_IN, "edge", certificate, key, host=host)
    edge.wait_line("ready")
    return edge


class FarHomeCase(HomeCase):
    """Needs isolate()."""

    def build_far_home(self):
        """Returns the machine at home. `outside` is the internet."""
        self.home, provider, self.outside = (self.start(Lan()) for _ in range(3))
        router = self.home.plug(self.start(Host()), "192.168.1.1/24", "lan")
        provider.plug(router, "100.64.0.2/24", "wan", gateway="100.64.0.1")
        carrier = provider.plug(self.start(Host()), "100.64.0.1/24", "lan")
        self.outside.plug(carrier, "11.0.0.2/24", "wan")
        for each in router, carrier:
            each.sh(NAT)
        self.edge_host = self.outside.plug(self.start(Host()), f"{EDGE}/24")
        self.edge = self.start(start_edge(self.edge_host))
        return self.at_home(10)

    def put_browsers_outside(self):
        """Browsers run in the tests' own namespace, so only one test in a file may call this. Returns
        Chromium's arguments."""
        here = SimpleNamespace(pid=os.getpid(), sh=lambda script: subprocess.run(["sh", "-ec", script], check=True))
        self.outside.plug(here, "11.0.0.50/24")
        return [f"--host-resolver-rules=MAP *.trycloudflare.com {EDGE}", "--ignore-certificate-errors"]

    def abroad(self, number, name):
        """A machine on the internet, on which that name leads to the edge."""
        host = self.outside.plug(self.start(Host()), f"11.0.0.{number}/24")
        host.resolve(name, EDGE)
        return host
