"""A name is not one fixed address, and a machine has more than one."""

import os
import unittest

from harness import Bot, Case, Host, Lan, Server, isolate, main, run, two_players

UDP_ONLY = ("--web", "off")  # so that the fallback to a WebSocket hides nothing


class Addresses(Case):
    def setUp(self):
        self.lan = self.start(Lan())

    def machine(self, address, **options):
        return self.lan.plug(self.start(Host()), address, **options)

    def server(self, host):
        return self.start(Server(*UDP_ONLY, port=7664, bind=None, host=host))

    def joins(self, where, host):
        bot = self.start(Bot(where, "--computer", host=host))
        bot.trace.wait_phase("countdown")
        return bot

    def test_a_server_on_the_second_address_of_its_name_is_joined(self):
        player, _, club = (self.machine(f"10.0.0.{last}/24") for last in (9, 2, 3))
        self.server(club)
        for order in ("10.0.0.2", "10.0.0.3"), ("10.0.0.3", "10.0.0.2"):
            player.resolve("club.example", *order)
            self.joins("club.example", player)

    def test_a_name_that_moves_is_followed_back_to_the_seat(self):
        player, club = self.machine("10.0.0.9/24"), self.machine("10.0.0.2/24")
        server = self.server(club)
        player.resolve("club.example", "10.0.0.2")
        bot = self.joins("club.example", player)
        club.sh("ip address flush dev eth0; ip address add 10.0.0.3/24 dev eth0")
        player.resolve("club.example", "10.0.0.3")
        server.wait_line("rejoined")
        self.assertEqual(bot.finish()["failed"], 0)

    def test_a_floating_address_is_reached_from_behind_a_nat(self):
        club, router = self.machine("11.0.0.2/24"), self.machine("11.0.0.9/24")
        home = self.start(Lan())
        home.plug(router, "192.168.1.1/24", "lan")
        player = home.plug(self.start(Host()), "192.168.1.5/24", gateway="192.168.1.1")
        router.sh("""echo 1 >/proc/sys/net/ipv4/ip_forward
                     nft 'add table nat; add chain nat out { type nat hook postrouting priority 100; }
                          add rule nat out oif eth0 masquerade'""")
        server = self.server(club)
        seated = self.joins("11.0.0.2", player)
        club.sh("ip address add 11.0.0.3/24 dev eth0")
        self.joins("11.0.0.3", player).finish()
        self.assertEqual(seated.finish()["dropped"], 0)

        server.popen.terminate()
        server.wait()
        self.server(club)
        for address in "11.0.0.2", "11.0.0.3":
            self.joins(address, player)

    @unittest.skipUnless(os.access("/dev/net/tun", os.W_OK), "this user may not make a tun device")
    def test_a_friend_on_the_lan_joins_a_host_whose_default_route_is_a_vpn(self):
        for number, mode in enumerate(("tun", "tap")):
            ada, bo = self.machine(f"192.168.1.1{number}/24"), self.machine(f"192.168.1.2{number}/24")
            ada.sh(f"""ip tuntap add vpn mode {mode}; ip address add 10.8.0.2/24 dev vpn
                       ip link set vpn up; ip route add default dev vpn""")
            host = self.start(Bot("--host", host=ada))
            invite = host.wait_line(r"pong://\S+")[0]
            if mode == "tun":
                self.assertIn("//192.168.1.10/", invite)
            self.start(Bot(invite, host=bo)).trace.wait(two_players, "both players")

    def test_an_invite_from_another_network_says_so(self):
        guest = run("pong-bot", "pong://192.168.1.10/ABC234#0123456789ABCDEF",
                    host=self.machine("192.168.1.20/24"))
        self.assert_fails(guest, 1, "This invite works only on the host's network")


if __name__ == "__main__":
    isolate()
    main()
