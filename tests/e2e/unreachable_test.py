"""Networks that lack something: a route to one player, or any IPv4 address but loopback."""

import os
import subprocess

from harness import Bot, Case, Host, Lan, Server, isolate, main, now_ms, run
from watched import WatchedServer


class Unreachable(Case):
    def test_a_send_that_fails_holds_up_no_other_player(self):
        lan, far = self.start(Lan()), self.start(Host())
        lan.plug(far, "10.0.0.2/24")
        lan.sh(f"ip link add own up master switch type veth peer name eth0 netns {os.getpid()}")
        subprocess.run(["sh", "-ec", "ip address add 10.0.0.1/24 dev eth0; ip link set eth0 up"],
                       check=True)
        server = self.start(WatchedServer(bind="10.0.0.1"))
        # The first to arrive has the first slot, which ENet would try before all the others.
        self.start(Bot(server.address, "--computer", host=far)).trace.wait_phase("countdown")
        near = self.start(Bot(server.address, "--computer"))
        near.trace.wait_phase("countdown")

        subprocess.run(["ip", "route", "add", "prohibit", "10.0.0.2"], check=True)
        server.wait_metric("send_errors_total", lambda errors: errors > 0)
        near.trace.wait(lambda row: row.phase == "rally", "a rally", after_ms=now_ms() + 1500)
        self.assertEqual(near.finish()["dropped"], 0)

    def test_localhost_is_found_on_a_machine_whose_network_is_ipv6_only(self):
        machine = self.start(Host())
        machine.sh("ip address add fe80::5/64 dev lo")
        server = self.start(Server(host=machine))
        asked = run("pong-server", "--status", f"localhost:{server.port}", host=machine)
        self.assertEqual((asked.status, asked.err), (0, []))


if __name__ == "__main__":
    isolate()
    main()
