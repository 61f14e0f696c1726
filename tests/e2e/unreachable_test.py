"""A player whom the server's system refuses to send to, as after a change of firewall or route."""

import os
import subprocess

from harness import Bot, Case, Host, Lan, isolate, main, now_ms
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


if __name__ == "__main__":
    isolate()
    main()
