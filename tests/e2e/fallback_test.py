"""The app's WebSocket, on networks that drop UDP or have only IPv6."""

from harness import (Bot, Case, Host, Lan, Process, Server, folder, isolate, main, now_ms, run,
                     score, two_players, wait_for)

DROP_UDP = ("nft 'add table inet t; add chain inet t c { type filter hook input priority 0; };"
            "add rule inet t c meta l4proto udp drop'")


def websockets(host):
    return len(host.sh("ss -Htn state established").splitlines())


class Fallback(Case):
    def setUp(self):
        lan = self.start(Lan())
        self.far, self.home = (lan.plug(self.start(Host()), f"10.0.0.{n}/24") for n in (1, 2))
        for number, host in enumerate((self.far, self.home), 1):
            host.sh(f"ip address add 2001:db8::{number}/64 dev eth0 nodad")

    def serve(self, *args, bind=None):
        return self.start(Server(*args, port=7664, bind=bind, host=self.far))

    def test_udp_is_the_first_choice(self):
        self.serve()
        self.start(Bot("10.0.0.1", host=self.home)).trace.wait_phase("rally")
        self.assertEqual(websockets(self.home), 0)

    def test_without_udp_the_game_says_so_and_moves_back_between_points_unnoticed(self):
        server = self.serve("--points", 99)
        self.home.sh(DROP_UDP)
        other = self.start(Bot("127.0.0.1", "--skill", "novice", host=self.far))
        began_ms = now_ms()
        bot = self.start(Bot("10.0.0.1", "--skill", "novice", host=self.home))
        joined = bot.trace.wait(lambda row: row.phase != "connecting", "a seat")
        self.assertGreater(joined.ms - began_ms, 1500)
        rally = bot.trace.wait(two_players, "a rally")
        self.assertRegex(" ".join(bot.err), "UDP.*WebSocket")
        self.home.sh("nft flush ruleset")
        wait_for(lambda: websockets(self.home) == 0, "the move to UDP", timeout=90)
        moved_ms = now_ms()
        self.assertGreater(sum(score(bot.trace.wait(two_players, "play", after_ms=moved_ms))), 0)
        self.assertTrue(all(row.left_seat == row.right_seat == "player"
                            for row in other.trace.rows(rally.ms + 500)))
        self.assertFalse([line for line in server.out if "stood_in" in line or "dropped" in line])
        totals = bot.finish()
        self.assertEqual((totals["dropped"], totals["stand_ins"], totals["overruled"]), (0, 0, 0))

    def test_a_match_whose_udp_is_cut_goes_on_over_the_websocket(self):
        server = self.serve()
        bot = self.start(Bot("10.0.0.1", host=self.home))
        bot.trace.wait_phase("rally")
        self.home.sh(DROP_UDP)
        server.wait_line("rejoined")
        self.assertEqual(websockets(self.home), 1)

    def test_a_server_that_comes_back_is_rejoined_by_udp(self):
        state = folder() / "state"
        server = self.serve("--state-dir", state)
        bots = [self.start(Bot("10.0.0.1", "--computer", host=self.home)) for _ in range(8)]
        for bot in bots:
            bot.trace.wait_phase("countdown")
        bots[-1].trace.wait_phase("rally")
        server.popen.kill()
        # By then both transports are being tried.
        bots[-1].trace.wait(lambda row: True, "the fallback", after_ms=now_ms() + 3000)
        server = self.serve("--state-dir", state)
        wait_for(lambda: sum("rejoined" in line for line in server.out) >= len(bots), "the rejoins")
        self.assertEqual([bot.err for bot in bots], [[]] * len(bots))

    def test_a_network_with_only_ipv6_joins_a_name_with_both_kinds_without_waiting(self):
        self.serve()
        self.home.sh("ip -4 address flush dev eth0")
        self.home.resolve("both.example", "10.0.0.1", "2001:db8::1")
        self.start(Bot("both.example", host=self.home)).trace.wait_phase("countdown")
        self.assertEqual(websockets(self.home), 1)

    def test_an_ipv6_address_is_joined_and_logged(self):
        server = self.serve()
        self.start(Bot("http://[2001:db8::1]:7664/", host=self.home))
        server.wait_line('joined.*address="2001:db8::2"')

    def test_bind_restricts_tcp_and_ipv6_too(self):
        self.serve(bind="127.0.0.1")
        self.assertEqual([line.split()[3] for line in self.far.sh("ss -Htln").splitlines()],
                         ["127.0.0.1:7664"])

    def test_a_home_host_that_does_not_ask_its_router_takes_ipv6_from_its_own_network_only(self):
        invite = self.start(Process("pong-bot", "--host", host=self.far)).invite()
        invite = invite.replace("10.0.0.1", "[2001:db8::1]")
        self.start(Bot(invite, host=self.home)).trace.wait(lambda row: row.own != "none", "a seat")
        self.home.sh("ip -4 address flush dev eth0; ip address add 2001:db8:5::2/64 dev eth0 nodad;"
                     "ip route add 2001:db8::1 dev eth0 src 2001:db8:5::2")
        self.far.sh("ip route add 2001:db8:5::/64 dev eth0")
        self.assert_fails(run("pong-bot", invite, host=self.home), 1, "No answer")
        self.start(Server(port=7000, bind=None, host=self.far))
        self.start(Bot("[2001:db8::1]:7000", host=self.home)).trace.wait_phase("countdown")

    def test_a_server_that_drops_everything_is_given_up_on_in_time(self):
        self.far.sh(DROP_UDP + "; nft add rule inet t c meta l4proto tcp drop")
        bot = self.start(Bot("10.0.0.1", host=self.home))
        self.assertEqual(bot.wait(), 1)
        rows = bot.trace.rows()
        self.assertLess(rows[-1].ms - rows[0].ms, 5000)


if __name__ == "__main__":
    isolate()
    main()
