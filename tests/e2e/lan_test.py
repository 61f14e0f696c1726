"""Hosting, and finding games on the local network, between network namespaces."""

import json

from harness import Bot, Case, Host, Lan, Process, Server, isolate, main, run, two_players, wait_for


class Network(Case):
    def machines(self, *addresses):
        self.lan = self.start(Lan())
        return [self.lan.plug(self.start(Host()), f"{address}/24") for address in addresses]

    def look(self, host):
        self.list = self.start(Process("pong-lan", "--seconds", 120, host=host))

    def wait_for_list(self, *names):
        """The games by name, once the list holds just these."""
        def listed():
            games = json.loads(self.list.out[-1]) if self.list.out else []
            if sorted(game["name"] for game in games) == sorted(names):
                return {game["name"]: game for game in games}
            return None
        return wait_for(listed, lambda: f"{names} from {self.list}")


class List(Network):
    def test_games_appear_with_no_default_route_and_go_when_they_end(self):
        club, ada, seeker = self.machines("10.0.0.2", "10.0.0.3", "10.0.0.4")
        self.look(seeker)
        self.start(Server("--name", 'Клуб "9"', port=7664, bind=None, host=club))
        host = self.start(Bot("--host", "--name", "Ada", "--password", "sesame", host=ada))
        self.start(Bot("--computer", "--name", "Alone", host=seeker))
        games = self.wait_for_list("Ada", 'Клуб "9"')
        facts = {name: (game["address"], game["hosted"], game["needs_password"])
                 for name, game in games.items()}
        self.assertEqual(facts, {"Ada": ("10.0.0.3", True, True),
                                 'Клуб "9"': ("10.0.0.2", False, False)})
        self.assertIn(games["Ada"]["ping_ms"], range(1, 500))

        self.start(Bot("10.0.0.2", "--players", 3, host=seeker))
        wait_for(lambda: self.wait_for_list(*games)['Клуб "9"']["players"] == 3, "three players")
        host.finish()
        self.wait_for_list('Клуб "9"')

    def test_every_interface_is_asked_and_a_game_on_two_of_them_is_listed_once(self):
        both, seeker = self.machines("10.0.0.2", "10.0.0.4")
        other = self.start(Lan())
        other.plug(seeker, "192.168.5.4/24", "eth1")
        other.plug(both, "192.168.5.2/24", "eth1")
        far = other.plug(self.start(Host()), "192.168.5.3/24")
        for name, host in (("Both", both), ("Far", far), ("Here", seeker)):
            self.start(Server("--name", name, port=7664, bind=None, host=host))
        self.look(seeker)
        games = self.wait_for_list("Both", "Far", "Here")
        self.assertIn(games["Here"]["address"], ("10.0.0.4", "192.168.5.4"))

    def test_a_second_host_on_one_machine_takes_the_next_port_and_is_found(self):
        shared, seeker = self.machines("10.0.0.2", "10.0.0.4")
        for name in ("One", "Two"):
            self.start(Bot("--host", "--name", name, host=shared)).invite()
        self.look(seeker)
        self.assertEqual(self.wait_for_list("One", "Two")["Two"]["address"], "10.0.0.2:7665")


class Hosting(Network):
    def test_a_friend_needs_the_code_and_is_told_when_the_host_leaves(self):
        home, friend = self.machines("10.0.0.2", "10.0.0.3")
        host = self.start(Bot("--host", host=home))
        invite = host.invite()
        self.assertRegex(invite, r"^pong://10\.0\.0\.2/\w{6}-\w{16}#\w{16}$")
        self.assert_fails(run("pong-bot", "10.0.0.2", host=friend), 1, "needs its room code")
        guest = self.start(Bot(invite.partition("#")[0], host=friend))
        guest.trace.wait(two_players, "a rally between two")
        host.finish()
        self.assertEqual(guest.wait(), 1)
        self.assertRegex(guest.err[0], "has stopped|host")

    def test_the_invite_holds_the_default_routes_address_or_else_loopback(self):
        home, = self.machines("10.0.0.2")
        self.start(Lan()).plug(home, "192.168.5.2/24", "eth1", gateway="192.168.5.1")
        for host, address in ((home, "192.168.5.2"), (self.start(Host()), "127.0.0.1")):
            self.assertIn(f"//{address}/", self.start(Bot("--host", host=host)).invite())

    def test_a_guest_in_the_hosts_home_gets_in_though_the_public_address_leads_nowhere(self):
        home, decoy, friend = self.machines("10.0.0.2", "10.0.0.3", "10.0.0.4")
        self.start(Bot("--host", "--port", 9000, host=decoy)).invite()
        host = self.start(Bot("--host", "--port", 9000, host=home))
        invite = host.invite().replace("10.0.0.2:9000", "203.0.113.7:9001")
        self.start(Bot(invite, host=friend)).trace.wait(two_players, "a rally between two")

    def test_playing_alone_opens_no_socket(self):
        home, = self.machines("10.0.0.2")
        self.start(Bot("--computer", host=home)).trace.wait_phase("countdown")
        self.assertEqual(home.sh("ss -Htuan"), "")

    def test_a_player_whose_address_changes_keeps_their_seat(self):
        home, friend = self.machines("10.0.0.2", "10.0.0.3")
        guest = self.start(Bot(self.start(Bot("--host", host=home)).invite(), host=friend))
        before = guest.trace.wait(two_players, "a rally between two")
        friend.sh("ip address flush dev eth0")
        lost = guest.trace.wait(lambda row: row.ms > before.ms + 3000, "a spell with no network")
        friend.sh("ip address add 10.0.0.9/24 dev eth0")
        played = guest.trace.wait_phase("point", after_ms=lost.ms, timeout=120)
        self.assertEqual(guest.trace.wait(two_players, "a new rally", played.ms).own, before.own)
        self.assertGreaterEqual(guest.finish()["dropped"], 1)


if __name__ == "__main__":
    isolate()
    main()
