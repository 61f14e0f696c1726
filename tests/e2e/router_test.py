"""The lease on a home router's port, against a real miniupnpd."""

import json
import re

from harness import Bot, Host, Process, folder, isolate, main, two_players, wait_for
from home import PUBLIC, HomeCase
from windows import Window


class Lease(HomeCase):
    def ask(self, host, lease_s=0, home=None):
        return self.start(Process("pong-router", 7664, lease_s, host=host, env={"HOME": home or folder()}))

    def assert_answer(self, asker, answer):
        self.assertEqual(asker.wait_line(r"^(?!asking).*")[0], answer, str(asker))

    def close(self, asker):
        print(file=asker.popen.stdin, flush=True)
        self.assertEqual((asker.wait(), asker.err), (0, []))

    def test_two_hosts_get_a_port_each_and_give_back_only_their_own(self):
        self.build_home()
        self.start_upnp()
        first = self.ask(self.at_home(10))
        self.assert_answer(first, f"opened {PUBLIC}:7664")
        second = self.ask(self.at_home(11))
        self.assert_answer(second, f"opened {PUBLIC}:7665")
        self.assertEqual(self.forwarded(), {7664: "192.168.1.10:7664", 7665: "192.168.1.11:7664"})
        self.assertEqual(self.forwarded("tcp"), self.forwarded())
        self.close(second)
        wait_for(lambda: list(self.forwarded()) == [7664], "the second lease to end")
        self.close(first)
        wait_for(lambda: not self.forwarded() and not self.forwarded("tcp"), "the first lease to end")

    def test_a_lease_is_renewed_outlasts_a_restart_of_the_router_and_runs_out_after_a_crash(self):
        self.build_home()
        daemon = self.start_upnp()
        asker = self.ask(self.at_home(10), lease_s=2)
        self.assert_answer(asker, f"opened {PUBLIC}:7664")
        wait_for(lambda: len(re.findall("AddPortMapping: ext port 7664", "".join(daemon.err))) >= 8,
                 lambda: f"three renewals in {daemon}")
        wait_for(self.forwarded, "the port to be open past the first lease")
        daemon.kill()
        self.router.sh("nft flush chain inet filter prerouting_miniupnpd; nft flush chain inet filter miniupnpd")
        self.start_upnp()
        wait_for(self.forwarded, "the port to open again")
        asker.kill()
        wait_for(lambda: not self.forwarded(), "the lease to run out")

    def test_a_router_that_refuses_still_tells_the_public_address(self):
        self.build_home()
        self.start_upnp(rule="deny")
        self.assert_answer(self.ask(self.at_home(10)), f"refused {PUBLIC}:0")
        self.assertEqual(self.forwarded(), {})

    def test_a_router_behind_another_nat_is_not_asked_to_open_anything(self):
        self.build_home(outer="100.64.0.2")
        self.start_upnp()
        self.assert_answer(self.ask(self.at_home(10)), "behind-nat :0")
        self.assertEqual(self.forwarded(), {})

    def test_a_ds_lite_address_is_not_taken_for_a_public_one(self):
        self.assert_behind_nat("192.0.0.2")

    def test_a_benchmark_address_is_not_taken_for_a_public_one(self):
        self.assert_behind_nat("198.19.0.2")

    def assert_behind_nat(self, outer):
        self.build_home()
        daemon = self.start_fake_router(outer)
        self.assert_answer(self.ask(self.at_home(10)), "behind-nat :0")
        self.assertEqual(daemon.out, ["{}"])

    def test_a_router_with_no_internet_is_reported_as_such_and_is_asked_again(self):
        self.build_home()
        daemon = self.start_upnp()
        self.router.sh("ip address flush dev wan")
        asker = self.ask(self.at_home(10), lease_s=10)
        self.assert_answer(asker, "offline :0")
        self.router.sh(f"ip address add {PUBLIC}/24 dev wan")
        daemon.kill()  # miniupnpd 2.3.10 refuses every mapping until it is restarted
        self.start_upnp()
        asker.wait_line(f"^opened {PUBLIC}:7664$")

    def test_a_router_without_upnp_is_asked_by_nat_pmp(self):
        self.build_home()
        self.start_upnp(upnp="no", natpmp="yes")
        askers = []
        for number, port in (10, 7664), (11, 7665):
            askers.append(self.ask(self.at_home(number)))
            self.assert_answer(askers[-1], f"opened {PUBLIC}:{port}")
        for protocol in "udp", "tcp":
            self.assertEqual(self.forwarded(protocol), {7664: "192.168.1.10:7664", 7665: "192.168.1.11:7664"})
        for asker in askers:
            self.close(asker)
        wait_for(lambda: not self.forwarded() and not self.forwarded("tcp"), "the leases to end")

    def test_a_permanent_lease_is_given_back_or_after_a_crash_removed_at_the_next_start(self):
        self.build_home()
        daemon = self.start_fake_router(PUBLIC, "permanent")
        host, home = self.at_home(10), folder()

        def hold():
            asker = self.ask(host, home=home)
            self.assert_answer(asker, f"opened {PUBLIC}:7664")
            wait_for(lambda: json.loads(daemon.out[-1]) == {"UDP 7664": "192.168.1.10", "TCP 7664": "192.168.1.10"},
                     lambda: f"both mappings in {daemon}")
            return asker

        self.close(hold())
        wait_for(lambda: daemon.out[-1] == "{}", "the lease to be given back")
        hold().kill()
        self.start(Window(home=home, host=host))
        wait_for(lambda: daemon.out[-1] == "{}", "a game that is not hosting to remove the lease")

    def test_no_upnp_and_no_network_are_both_reported_without_noise(self):
        self.build_home()
        for asker in self.ask(self.at_home(10)), self.ask(self.start(Host())):
            self.assert_answer(asker, "none :0")
            self.close(asker)

    def test_closing_during_the_search_opens_nothing(self):
        self.build_home()
        self.start_upnp()
        self.close(self.ask(self.at_home(10)))
        self.assertEqual(self.forwarded(), {})


class Invites(HomeCase):
    def test_friends_outside_and_inside_the_home_join_by_one_invite(self):
        self.build_home()
        self.start_upnp()
        host = self.start(Window("--host", host=self.at_home(10)))
        invite = host.invite()
        self.assertRegex(invite, rf"^pong://{PUBLIC}/")
        far = self.start(Bot(invite, host=self.outside.plug(self.start(Host()), "11.0.0.3/24")))
        far.trace.wait(two_players, "a rally with the friend outside")
        far.finish()
        near = self.start(Bot(invite, host=self.at_home(11)))
        # A host who was left alone is asked for a key before the next match.
        wait_for(lambda: host.keys("Return") or any(map(two_players, near.trace.rows())),
                 "a rally with the friend inside")
        self.assertEqual(host.stop(), 0)
        wait_for(lambda: not self.forwarded(), "the lease to be given back")

    def test_a_host_who_has_switched_it_off_leaves_the_router_alone(self):
        self.build_home()
        daemon = self.start_upnp()
        settings = folder() / "settings.ini"
        settings.write_text("open_router_port = off\n")
        host = self.start(Window("--host", "--settings", settings, host=self.at_home(10)))
        self.assertRegex(host.invite(), r"^pong://192\.168\.1\.10/")
        self.assertNotIn("192.168.1.10", "".join(daemon.err))


if __name__ == "__main__":
    isolate()
    main()
