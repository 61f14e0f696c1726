"""Windows that find each other, and that get over a crash, a blocked window and a new server."""

import signal

from harness import (Bot, Case, Host, Lan, Server, both_seated, isolate, main, now_ms, score,
                     spare_port, two_players, wait_for)
from windows import Window


class Online(Case):
    def assert_they_play(self, *windows):
        sides = {window.trace.wait(two_players, "a rally of two").own for window in windows}
        self.assertEqual(sides, {"left", "right"})

    def join_screen(self, **options):
        window = self.start(Window(**options))
        window.choose("Join a game")
        window.wait_title("Pong - Join a game")
        return window

    def test_two_windows_meet_by_quick_match_and_a_crashed_one_takes_its_seat_back(self):
        server = self.start(Server())
        first, second = self.start(Window(server.address)), self.start(Window(server.address))
        self.assert_they_play(first, second)
        first.xdotool("keydown", "w")
        second.xdotool("keydown", "s")
        before = second.wait_trace(lambda row: two_players(row) and sum(score(row)), "a point")
        second.kill()
        first.wait_trace(lambda row: not both_seated(row), "the computer to stand in")

        again = self.start(Window(home=second.home))
        again.wait_title("Pong - Your seat is waiting")
        again.keys("Return")
        after = again.trace.wait(both_seated, "the seat")
        self.assertEqual(after.own, before.own)
        self.assertTrue(all(now >= then for now, then in zip(score(after), score(before))))

        copy = self.start(Window(home=second.home))
        copy.wait_title("Pong")

    def test_the_same_command_straight_after_a_crash_leads_back_to_the_seat(self):
        server = self.start(Server())
        self.start(Bot(server.address)).trace.wait_phase("countdown")
        window = self.start(Window(server.address))
        side = window.trace.wait(two_players, "a rally of two").own
        window.kill()
        again = self.start(Window(server.address, home=window.home))
        self.assertEqual(again.trace.wait(both_seated, "the seat").own, side)

    def test_a_hosts_invite_is_copied_and_works_when_pasted(self):
        host = self.start(Window("--host", "--port", spare_port()))
        invite = host.invite()
        wait_for(lambda: host.clipboard() == host.out[-1], "the last link printed, on the clipboard")
        guest = self.join_screen()
        self.start(guest.copy(f" <{invite.upper()}>.\n"))
        guest.keys("ctrl+v", "Return")
        self.assert_they_play(host, guest)
        self.assertEqual(host.stop(), 0)
        guest.wait_title("Pong - The game has closed")

    def test_a_created_room_waits_for_its_paused_owner(self):
        server = self.start(Server())
        owner = self.start(Window(server.address, "--create"))
        invite = owner.invite()
        owner.wait_title("Pong - Invite a friend")
        owner.keys("Return")
        owner.trace.wait_phase("countdown")
        owner.keys("p")
        owner.wait_trace(lambda row: row.phase == "paused", "a pause")
        guest = self.start(Window(invite))
        owner.wait_title("Pong - Your opponent is here")
        owner.keys("x")
        self.assert_they_play(owner, guest)

    def test_a_game_on_the_local_network_is_listed_and_asks_for_its_code(self):
        lan = self.start(Lan())
        one, two = (lan.plug(self.start(Host()), f"10.0.0.{n}/24") for n in (1, 2))
        host = self.start(Window("--host", host=one))
        code = host.invite().split("/")[-1][:6]
        guest = self.join_screen(host=two)
        wait_for(lambda: guest.click(300, 366) or guest.title() == "Pong - Room code", "the game")
        guest.enter(code.lower())
        guest.trace.wait(both_seated, "a seat")

    def test_a_match_goes_on_while_the_window_system_holds_the_event_loop(self):
        server = self.start(Server())
        window = self.start(Window(server.address))
        rival = self.start(Bot(server.address))
        window.trace.wait(two_players, "a rally of two")
        window.display.signal(signal.SIGSTOP)
        self.addCleanup(window.display.signal, signal.SIGCONT)
        since = now_ms()
        rival.trace.wait(lambda row: True, "three seconds", after_ms=since + 3000)
        self.assertTrue(all(map(both_seated, rival.trace.rows(since))))

    def test_a_password_given_for_one_server_is_not_tried_on_another(self):
        first, second = (self.start(Server(env={"PONG_PASSWORD": "sesame"})) for _ in range(2))
        window = self.start(Window(first.address, "--password", "sesame"))
        window.trace.wait_phase("countdown")
        window.keys("Escape")
        window.wait_title("Pong - Paused")
        window.leave_match()
        window.choose("Join a game")
        window.wait_title("Pong - Join a game")
        window.enter(second.address)
        window.keys("Return")
        window.wait_title("Pong - Password")

    def test_a_password_from_the_command_line_guards_a_game_hosted_from_the_menu(self):
        host = self.start(Window("--password", "sesame", host=self.start(Host())))
        host.choose("Invite a friend")
        guest = Bot(host.invite(), host=host)
        self.assertEqual(self.start(guest).wait(), 1)
        self.assertIn("needs a password", guest.err[0])

    def test_a_password_is_asked_for_and_a_restarted_server_is_joined_afresh(self):
        server = self.start(Server(env={"PONG_PASSWORD": "sesame 1"}))
        window = self.join_screen()
        window.enter(server.address)
        window.keys("Return")
        window.wait_title("Pong - Password")
        window.enter("sesame 1")
        window.trace.wait_phase("countdown")
        wait_for(lambda: server.address in window.saved(), "the server among the recent ones")
        server.kill()
        self.start(Server(port=server.port))
        window.wait_title("Pong - The server has changed")
        window.keys("Right", "Return")
        window.wait_trace(lambda row: row.phase == "countdown", "a new match")


if __name__ == "__main__":
    isolate()
    main()
