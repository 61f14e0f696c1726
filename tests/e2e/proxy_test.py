"""A server behind real Caddy and nginx, configured as the docs and the compose file say."""

import contextlib
import http.client
import re
import ssl
import subprocess

from harness import Bot, Server, isolate, main, two_players, wait_for
from proxies import ProxyCase, from_guide
from web import WebSocket, connect, get

OUTER = "192.0.2.9"  # the proxy's address, and so that of a player on this machine who dials it


class Proxied(ProxyCase):
    def assert_plays_under_a_path(self):
        outer, url = (OUTER, self.port), f"http://{OUTER}:{self.port}/pong/"
        server = self.serve(url)
        self.assertRegex(get(outer, "/pong").headers["Location"], "/pong/$")
        page = get(outer, "/pong/")
        if b"./run web" not in page.body:
            self.assertIn(url.encode(), page.body)
            script = re.search(rb'src="([^"]+\.js)"', page.body)[1].decode()
            reply = get(outer, f"/pong/{script}", {"Accept-Encoding": "gzip"})
            self.assertEqual((reply.status, reply.headers["Content-Encoding"]), (200, "gzip"))
        for status, origin in [(101, url.removesuffix("/pong/")), (403, "http://other.example")]:
            with WebSocket(connect(outer), "/pong/ws", {"Origin": origin}) as websocket:
                self.assertEqual(websocket.status, status)

        guest = self.start(Bot(url, "--websocket"))
        self.start(Bot(server.address))
        guest.trace.wait(two_players, "a rally through the proxy")
        server.wait_line(f'joined.*address="{OUTER}"')
        self.assertEqual(guest.finish()["dropped"], 0)

    def test_caddy_under_a_path(self):
        self.caddy(f"http://:{self.port}", from_guide("caddyfile", self.inner))
        self.assert_plays_under_a_path()

    def test_nginx_under_a_path(self):
        self.nginx()
        self.assert_plays_under_a_path()

    def assert_joins_with_no_public_url(self, host_header):
        self.nginx(from_guide("nginx", self.inner).replace("Host $host", f"Host {host_header}"))
        self.start(Server(port=self.inner))
        outer, host = (OUTER, self.port), {"Host": f"example.org:{self.port}"}
        page = get(outer, "/pong/", host)
        self.assertTrue(page.status == 200 or b"./run web" in page.body, page.body)
        self.assertEqual(self.status_from(f"https://example.org:{self.port}"), 101)

    def status_from(self, origin):
        headers = {"Host": f"example.org:{self.port}", "Origin": origin}
        with WebSocket(connect((OUTER, self.port)), "/pong/ws", headers) as websocket:
            return websocket.status

    def test_nginx_on_another_port_which_it_leaves_out_of_the_host_header(self):
        self.assert_joins_with_no_public_url("$host")
        self.assertEqual(self.status_from(f"https://other.example:{self.port}"), 403)

    def test_nginx_with_an_empty_host_header_as_under_http_3(self):
        self.assert_joins_with_no_public_url('""')

    def test_a_proxy_that_drops_the_upgrade_gets_its_cure_in_the_log_once(self):
        self.nginx(re.sub(r".*Upgrade.*", "", from_guide("nginx", self.inner)))
        server = self.start(Server(port=self.inner))
        self.assertEqual([self.status_from("https://example.org") for _ in range(5)], [426] * 5)
        server.stop()
        self.assertEqual(str(server).count("pass on the Upgrade and Connection headers"), 1)

    def test_caddy_with_tls_as_in_the_compose_profile(self):
        url = f"https://localhost:{self.port}"
        self.serve(url)
        self.caddy(url, f"reverse_proxy 127.0.0.1:{self.inner}")
        unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE

        def secure():
            with contextlib.suppress(ssl.SSLError):  # until Caddy has made its certificate
                return unchecked.wrap_socket(connect(("127.0.0.1", self.port)),
                                             server_hostname="localhost")

        headers = {"Host": f"localhost:{self.port}", "Origin": url}
        with WebSocket(wait_for(secure, "TLS"), headers=headers) as websocket:
            self.assertIn(url.encode(), websocket.welcome())
        with contextlib.closing(http.client.HTTPConnection(headers["Host"])) as browser:
            browser.sock = secure()
            browser.request("GET", "/")
            self.assertRegex(browser.getresponse().read().decode(), rf"{url}/|\./run web")

    def test_a_proxy_that_is_not_trusted_cannot_say_who_the_client_is(self):
        self.nginx()
        server = self.serve("https://example.org/pong/", trusted="10.0.0.0/8")
        self.start(Bot(f"http://{OUTER}:{self.port}/pong/", "--websocket"))
        server.wait_line('joined.*address="127.0.0.1"')

    def test_a_hosted_game_is_joined_through_a_proxy_as_through_a_tunnel(self):
        url = f"http://127.0.0.1:{self.port}/pong/"
        self.caddy(f"http://:{self.port}", from_guide("caddyfile", self.inner))
        host = self.start(Bot("--host", "--port", self.inner, "--public-url", url))
        host.invite()
        wait_for(lambda: len(host.out) + len(host.err) > 1, "the web link, or why there is none")
        if host.err:
            self.skipTest(host.err[0])
        self.assertRegex(host.out[1], f"^{url}#")
        self.start(Bot(host.out[1])).trace.wait(two_players, "a rally")


if __name__ == "__main__":
    isolate()
    subprocess.run(["ip", "address", "add", OUTER, "dev", "lo"], check=True)
    main()
