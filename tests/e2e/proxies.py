"""Real proxies in front of a server, configured as the manual says."""

import contextlib
import re
import shutil
import unittest

from harness import ROOT, Case, Process, Server, folder, spare_port, wait_for
from web import connect

GUIDE = (ROOT / "docs/hosting.md").read_text()


def from_guide(language, port):
    return re.search(rf"(?s)```{language}\n(.*?)```", GUIDE)[1].replace(":7664", f":{port}")


def answers(port):
    with contextlib.suppress(ConnectionError), connect(("127.0.0.1", port)):
        return True


class ProxyCase(Case):
    def setUp(self):
        self.port, self.inner = spare_port(), spare_port()

    def proxy(self, program, *args):
        if not shutil.which(program):
            raise unittest.SkipTest(f"{program} is not installed")
        process = self.start(Process(program, *args))
        wait_for(lambda: answers(self.port), lambda: str(process))

    def caddy(self, site, directives):
        path = folder() / "Caddyfile"
        path.write_text("{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
                        f"{site} {{\n{directives}\n}}\n")
        self.proxy("caddy", "run", "--config", path)

    def nginx(self, directives=None):
        home = folder()
        paths = "".join(f"{kind}_temp_path {home};"
                        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (home / "nginx.conf").write_text(
            f"user root; daemon off; master_process off; pid {home}/pid; events {{}}"
            f"http {{ access_log off; {paths} server {{ listen {self.port};"
            f"{directives or from_guide('nginx', self.inner)} }} }}")
        self.proxy("nginx", "-e", "stderr", "-c", home / "nginx.conf")

    def serve(self, url, trusted="127.0.0.1"):
        return self.start(Server("--public-url", url, "--trusted-proxy", trusted, port=self.inner))
