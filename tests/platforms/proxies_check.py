"""The page in a browser behind real Traefik, Apache, Squid and nginx, set up as the manual says and
as people get it wrong. The suite has the quick cases, in tests/e2e/proxy_test.py."""

import http.server
import json
import re
import subprocess
import sys
import threading
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "image"))
from engines import compose, find_tool, sh
from browsers import HOST, PHONE, Chromium, enter_network  # which engines puts on the path
from front import STUBS
from harness import Bot, Server, folder, spare_port, two_players, wait_for
from proxies import ProxyCase, from_guide

CONTAINER, PLAYER = "172.18.0.5", "203.0.113.1"


def docker_api(labels, network):
    """As much of Docker's API as Traefik needs to find one running container."""
    container = {"Id": "1", "Name": "/pong", "State": {"Running": True}, "HostConfig": {},
                 "Config": {"Labels": labels},
                 "NetworkSettings": {"Networks": {network: {"IPAddress": CONTAINER}}}}
    answers = {"version": {"Version": "28.0", "ApiVersion": "1.44"}, "containers/json": [{"Id": "1"}],
               "containers/1/json": container, "_ping": "OK"}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            path = re.fullmatch(r"(/v[\d.]+)?/([^?]*).*", self.path)[2]
            self.send_response(200)
            self.send_header("Api-Version", "1.44")
            self.end_headers()
            if path == "events":
                self.rfile.read()  # there are none, until Traefik hangs up
            elif self.command == "GET":
                self.wfile.write(json.dumps(answers[path]).encode())

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    return http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)


def visit(browser, link):
    """Opens the link just as it is, with no ?trace."""
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=(STUBS / "drawn.js").read_text())
    browser.command("/url", {"url": link})
    browser.wait_started()


def drawn(browser):
    return browser.script("return window.drawn")


class ProxiedChromium(Chromium):
    def begin_session(self, capabilities):
        capabilities["goog:chromeOptions"]["args"].remove("--no-proxy-server")
        super().begin_session(capabilities)


class Proxies(ProxyCase):
    def browser(self, *args):
        return self.enterContext(Chromium(PHONE, args=args))

    def link_of_a_new_room(self, server, page):
        self.host = self.start(Bot(server.address, "--create"))
        return page + "#" + "-".join(re.search(r"/([\w-]+)#(\w+)", self.host.invite()).groups())

    def assert_plays(self, browser, link):
        def playing():
            if {"play", "ready"} & {text.lower() for text in drawn(browser)}:
                browser.keys("Enter")
            return any(map(two_players, self.host.trace.rows()))
        visit(browser, link)
        wait_for(playing, lambda: f"a rally, not {drawn(browser)}", 60)

    def assert_blames_a_proxy(self, browser, server, link):
        visit(browser, link)
        wait_for(lambda: "a proxy on the way blocks" in " ".join(drawn(browser)),
                 "the player to be told", 60)
        server.wait_line("a proxy blocked its WebSocket.*upgrade=websocket.*https")

    def apache(self, directives):
        home = folder()
        modules = "".join(f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so\n"
                          for name in ("mpm_event", "authz_core", "proxy", "proxy_http", "alias"))
        (home / "conf").write_text(f"{modules}ServerName pong\nListen {self.port}\nErrorLog {home}/log\n"
                                   f"PidFile {home}/pid\n{directives}")
        self.proxy("apache2", "-X", "-f", home / "conf")

    def test_apache_as_in_the_manual(self):
        url = f"http://{HOST}:{self.port}/pong/"
        server = self.serve(url)
        self.apache(from_guide("apache", self.inner))
        self.assert_plays(self.browser(), self.link_of_a_new_room(server, url))
        server.wait_line(f'joined.*address="{HOST}"')

    def test_apache_without_upgrades(self):
        url = f"http://{HOST}:{self.port}/pong/"
        server = self.serve(url)
        self.apache(from_guide("apache", self.inner).replace(" upgrade=websocket", ""))
        self.assert_blames_a_proxy(self.browser(), server, self.link_of_a_new_room(server, url))

    def test_plain_http_through_squid_with_its_usual_rule(self):
        server, home = self.start(Server(bind=HOST)), folder()
        (home / "conf").write_text(
            f"http_port 127.0.0.1:{self.port}\nacl SSL_ports port 443\nhttp_access deny CONNECT !SSL_ports\n"
            "http_access allow all\npid_filename none\naccess_log none\ncache_log /dev/null\n"
            "pinger_enable off\ndns_nameservers 127.0.0.1\nvisible_hostname school\n")
        # It will not run as root, which it would be here.
        self.proxy("unshare", "--map-user=13", "--map-group=13", "squid", "-N", "-n", f"pong{self.port}",
                   "-f", home / "conf")
        browser = self.enterContext(ProxiedChromium(PHONE, args=[f"--proxy-server=127.0.0.1:{self.port}"]))
        self.assert_blames_a_proxy(browser, server, self.link_of_a_new_room(server, f"http://{server.address}/"))

    def test_nginx_that_strips_the_path_and_a_link_with_no_last_slash(self):
        server = self.start(Server(port=self.inner))
        self.nginx(from_guide("nginx", self.inner).replace(
            "location /pong/ {", "location /pong { rewrite ^/pong/?(.*) /$1 break;"))
        self.assert_plays(self.browser(), self.link_of_a_new_room(server, f"http://{HOST}:{self.port}/pong"))

    def test_a_link_that_a_mail_scanner_changed_with_a_neighbours_cookies(self):
        url = f"http://{HOST}:{self.inner}/"
        server, browser = self.start(Server(bind=HOST, port=self.inner)), self.browser()
        for name in "abcde":
            browser.devtools("Network.setCookie", name=name, value="x" * 3800, url=url)
        self.assert_plays(browser, self.link_of_a_new_room(server, url).replace("#", "%23"))

    def test_traefik_with_the_labels_of_our_compose_file(self):
        service = compose(f"TRAEFIK_DOMAIN=pong.test\nPONG_UDP_PORT={self.inner}\n",
                          "traefik.yaml")["pong-server"]
        self.assertEqual([port["protocol"] for port in service["ports"]], ["udp"])
        for address in (CONTAINER, PLAYER):
            subprocess.run(["ip", "address", "replace", address, "dev", "lo"], check=True)
        server = self.start(Server(bind=CONTAINER, port=self.inner, env={
            name: value for name, value in service["environment"].items() if value}))
        api = self.enterContext(docker_api(service["labels"], *service["networks"]))
        threading.Thread(target=api.serve_forever, daemon=True).start()
        self.addCleanup(api.shutdown)
        self.port = 443
        # The resolver leads nowhere, so Traefik serves a certificate of its own.
        self.proxy(find_tool("traefik"), "--entrypoints.websecure.address=:443",
                   f"--providers.docker.endpoint=tcp://127.0.0.1:{api.server_port}",
                   "--providers.docker.exposedbydefault=false", "--global.checknewversion=false",
                   f"--certificatesresolvers.letsencrypt.acme.caserver=https://127.0.0.1:{spare_port()}/",
                   f"--certificatesresolvers.letsencrypt.acme.storage={folder()}/acme.json",
                   "--certificatesresolvers.letsencrypt.acme.tlschallenge=true")
        browser = self.browser("--ignore-certificate-errors", f"--host-resolver-rules=MAP pong.test {PLAYER}")
        self.host = self.start(Bot(server.address, "--create"))
        self.assert_plays(browser, self.host.wait_line(r"^https://pong\.test/#\S+")[0])
        server.wait_line(f'joined.*address="{PLAYER}"')


if __name__ == "__main__":
    sh("assets/packaging/need apache2-bin squid nginx-light")
    for tool in ("traefik", "docker-compose"):
        find_tool(tool)  # while there is still a network
    enter_network()
    unittest.main()
