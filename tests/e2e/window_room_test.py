"""Private rooms in a real window: no crash, key or button loses one, or leads to a stranger."""

import re

from harness import Bot, Case, Server, isolate, main, run, spare_port, two_players, wait_for
from windows import Window

INVITE_CARD = "Pong - Invite a friend"
SESAME = {"PONG_PASSWORD": "sesame"}


def code_of(invite):
    return re.search(r"/(\w{6})\b", invite.split("//")[1])[1]


class Rooms(Case):
    def hosting(self, *args, **options):
        window = self.start(Window("--host", "--port", spare_port(), *args, **options))
        window.invite()
        window.wait_title(INVITE_CARD)
        return window

    def test_the_computer_stands_in_while_the_window_cannot_be_seen(self):
        server = self.start(Server("--points", 99))
        owner = self.start(Window(server.address, "--create"))
        friend = self.start(Bot(owner.invite()))
        rally = friend.trace.wait(two_players, "a rally of two")
        handle = owner.xdotool("search", "--name", "^Pong").split()[0]
        owner.xdotool("windowunmap", handle)
        hidden = friend.trace.wait(lambda row: row.left_seat != "player", "a stand-in", rally.ms)
        self.assertFalse([line for line in server.out if "dropped" in line])
        owner.xdotool("windowmap", handle)
        friend.trace.wait(two_players, "the player's return", hidden.ms)

    def test_create_after_a_crash_leads_back_to_the_same_room_and_seat(self):
        server = self.start(Server())
        owner = self.start(Window(server.address, "--create"))
        self.start(Bot(owner.invite()))
        side = owner.trace.wait(two_players, "a rally of two").own
        owner.kill()
        elsewhere = self.start(Window("--computer", home=owner.home))
        elsewhere.trace.wait_phase("countdown")
        elsewhere.stop()
        again = self.start(Window(server.address, "--create", home=owner.home))
        self.assertEqual(again.invite(), owner.invite())
        self.assertEqual(again.trace.wait(two_players, "the seat").own, side)

    def test_giving_up_a_seat_tells_the_server_and_esc_does_not_give_it_up(self):
        server = self.start(Server("--max-per-address", 2))
        self.start(Bot(server.address))
        window = self.start(Window(server.address))
        window.trace.wait(two_players, "a rally of two")
        window.kill()
        for keys in ("Escape",), ("Right", "Return"):
            again = self.start(Window(home=window.home))
            again.wait_title("Pong - Your seat is waiting")
            again.keys(*keys)
            if keys == ("Escape",):
                again.stop()
        wait_for(lambda: server.status()["players"] == 1, "the seat to be freed")
        again.choose("Last server")
        again.keys("Return")
        again.trace.wait(lambda row: row.own != "none", "a new seat")

    def test_a_hosts_new_invite_ends_the_old_one_and_is_kept_for_next_time(self):
        port = spare_port()
        first = self.start(Window("--host", "--port", port))
        old = first.invite()
        first.wait_title(INVITE_CARD)
        first.keys("r")
        first.wait_title("Pong - Room")
        first.press("new-invite")
        first.wait_title("Pong - Make a new invite?")
        printed = len(first.out)
        first.keys("Right", "Return")
        new = first.wait_line(r"pong://\S+", start=printed)[0]
        first.stop()
        again = self.start(Window("--host", "--port", port, home=first.home))
        self.assertEqual(again.invite(), new)
        self.assert_fails(run("pong-bot", old), 1, "no such room")
        self.assertEqual(run("pong-bot", new, "--seconds", 0.1).status, 0)

    def test_a_host_is_asked_before_closing_a_room_with_people_in_it(self):
        host = self.hosting("--points", 1)
        guest = self.start(Bot(host.invite()))
        host.trace.wait(two_players, "a rally of two")
        host.xdotool("keydown", "w")
        host.wait_title("Pong - Result")
        host.xdotool("keyup", "w", "click", 3)
        host.wait_title("Pong - Menu")
        host.leave_match()
        host.wait_title("Pong - Close the room?")
        host.keys("Return")
        host.wait_title("Pong - Result")
        host.press_close()
        host.wait_title("Pong - Close the room?")
        self.assertTrue(guest.running())
        host.keys("Right", "Return")
        self.assertEqual(host.wait(), 0)

    def test_a_dead_link_says_so_and_offers_a_new_private_room(self):
        server = self.start(Server(env=SESAME))
        owner = self.start(Bot(server.address, "--create", env=SESAME))
        guest = self.start(Window(owner.invite()))
        guest.wait_title("Pong - Password")
        guest.enter("sesame")
        guest.trace.wait(lambda row: row.own != "none", "a seat")
        server.kill()
        self.start(Server(port=server.port, env=SESAME))
        guest.wait_title("Pong - The server has changed")
        guest.keys("Right", "Return")
        guest.wait_title("Pong - No such room")
        guest.keys("Tab", "Return")
        guest.wait_title(INVITE_CARD)
        self.assertNotEqual(code_of(guest.invite()), code_of(owner.invite()))

    def test_a_password_is_typed_once_and_goes_to_no_server_with_another_key_unasked(self):
        server = self.start(Server(env=SESAME))
        first = self.start(Window(server.address))
        first.wait_title("Pong - Password")
        first.enter("sesame")
        first.trace.wait_phase("countdown")
        self.assertEqual(first.stop(), 0)
        second = self.start(Window(server.address, home=first.home))
        second.trace.wait_phase("countdown")
        second.kill()
        self.assertFalse([path for path in first.home.rglob("*")
                          if path.is_file() and b"sesame" in path.read_bytes()])

        server.kill()
        impostor = self.start(Server(port=server.port, env=SESAME))
        third = self.start(Window(server.address, "--password", "sesame", home=first.home))
        third.wait_title("Pong - The server has changed")
        self.assertEqual(impostor.status()["players"], 0)
        third.keys("Right", "Return")
        third.trace.wait_phase("countdown")

    def test_a_host_without_a_router_moves_to_a_server_and_next_time_by_one_key(self):
        server = self.start(Server())
        host = self.hosting()
        host.press("use-a-server")
        host.wait_title("Pong - Use a server")
        host.enter(server.address)
        host.wait_line(rf"pong://{server.address}/")
        self.assertEqual(host.stop(), 0)
        again = self.hosting(home=host.home)
        again.keys("u")
        again.wait_line(rf"pong://{server.address}/")

    def test_a_public_address_goes_into_the_invite_and_is_remembered(self):
        host = self.hosting()
        host.press("public-address")
        host.wait_title("Pong - Public address")
        host.enter("https://Ada.example.org/Pong")
        wait_for(lambda: "https://ada.example.org/Pong/" in host.saved(), host.saved)
        host.wait_title("Pong - Invite a friend")
        host.keys("Return")
        host.wait_title("Pong - Public address")
        host.keys("ctrl+a")
        host.enter("Home.example.org")
        port = re.search(r":(\d+)/", host.invite())[1]
        host.wait_line(rf"pong://home.example.org:{port}/{code_of(host.invite())}")
        self.assertEqual(host.stop(), 0)
        self.assertIn("pong://home.example.org:", self.hosting(home=host.home).invite())


if __name__ == "__main__":
    isolate()
    main()
