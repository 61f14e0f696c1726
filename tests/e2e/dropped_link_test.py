"""Dropped links and spectators, with real processes on either side of pong-relay."""

import signal

from harness import (Bot, Case, Relay, Server, folder, main, now_ms, run, score, seat, two_players,
                     wait_for)


class Match(Case):
    def begin(self, *guest_args, link="city", **options):
        """A rally between `host`, next to the server, and `guest`, who is behind `relay`."""
        self.server = self.start(Server("--points", 99, "--max-players", 4, **options))
        self.relay = self.start(Relay(self.server.address, link=link))
        self.host = self.start(Bot(self.server.address, "--create", "--skill", "ace", **options))
        self.invite = self.host.invite()
        self.guest = self.start(Bot(self.relay.reroute(self.invite), "--skill", "novice",
                                    *guest_args, **options))
        self.side = self.guest.trace.wait(two_players, "a rally between two").own

    def wait_for_guests_seat(self, occupant, after_ms):
        return self.host.trace.wait(lambda row: seat(row, self.side) == occupant,
                                    f"the {occupant} in the guest's seat", after_ms)

    def wait_for_a_point(self):
        return self.host.trace.wait(lambda row: sum(score(row)) > 0, "a point", timeout=120)

    def assert_back(self, bot, after_ms):
        """That bot plays in the guest's seat, on the host's score, which has never gone down."""
        back = self.wait_for_guests_seat("player", after_ms)
        self.assertEqual(bot.trace.wait(two_players, "a rally again", back.ms).own, self.side)
        wait_for(lambda: score(bot.trace.rows()[-1]) == score(self.host.trace.rows()[-1]),
                 "the same score on both screens")
        scores = [score(row) for row in self.host.trace.rows()]
        self.assertEqual(scores, sorted(scores))
        self.assertEqual(self.host.finish()["overruled"], 0)


class DroppedLinks(Match):
    def survive_a_new_port(self, command, **options):
        self.begin(**options)
        changed = self.relay.tell(command)
        self.server.wait_line("rejoined")
        self.assert_back(self.guest, max(changed, now_ms()))
        self.assertGreaterEqual(self.guest.finish()["dropped"], 1)

    def survive_an_outage(self, command, **options):
        self.begin(**options)
        stand_in = self.wait_for_guests_seat("computer", self.relay.tell(command))
        self.host.trace.wait(lambda row: row.ms > stand_in.ms + 5000, "a longer outage")
        self.assert_back(self.guest, self.relay.tell("restore"))

    def test_a_player_rejoins_from_a_new_port_of_a_server_with_a_password(self):
        self.survive_a_new_port("rebind", env={"PONG_PASSWORD": "sesame"})

    def test_a_player_rejoins_from_a_new_port_though_the_old_one_still_receives(self):
        self.survive_a_new_port("rebind up")

    def test_a_player_rejoins_after_an_outage_of_an_awful_link(self):
        self.survive_an_outage("blackout", link="awful")

    def test_a_player_rejoins_after_an_outage_in_one_direction(self):
        self.survive_an_outage("blackout down")

    def test_a_player_alone_with_the_computer_sees_one_steady_pause_and_loses_nothing(self):
        relay = self.start(Relay(self.start(Server()).address, link="city"))
        bot = self.start(Bot(relay.address, "--computer", "--skill", "ace"))
        bot.trace.wait_phase("rally")
        paused = bot.trace.wait_phase("paused", after_ms=relay.tell("blackout"))
        bot.trace.wait(lambda row: row.ms > paused.ms + 2000, "a longer outage")
        restored = relay.tell("restore")
        self.assertEqual({row.phase for row in bot.trace.rows(paused.ms) if row.ms < restored},
                         {"paused"})
        self.assertEqual(score(bot.trace.wait_phase("rally", after_ms=restored)), score(paused))

    def test_a_player_whose_machine_slept_rejoins_with_the_score_intact(self):
        self.begin()
        point = self.wait_for_a_point()
        self.guest.signal(signal.SIGSTOP)
        stand_in = self.wait_for_guests_seat("computer", point.ms)
        self.guest.signal(signal.SIGCONT)
        self.assert_back(self.guest, stand_in.ms)
        self.assertGreater(sum(score(self.guest.trace.rows()[-1])), 0)

    def test_a_held_seat_is_not_given_to_someone_with_only_the_invite(self):
        self.begin()
        self.wait_for_guests_seat("computer", self.relay.tell("blackout"))
        stranger = self.start(Bot(self.invite))
        watching = stranger.trace.wait_phase("rally")
        stranger.trace.wait(lambda row: row.ms > watching.ms + 2000, "time to take a seat")
        restored = self.relay.tell("restore")
        self.assert_back(self.guest, restored)
        self.assertEqual({row.own for row in stranger.trace.rows() if row.ms < restored}, {"none"})

    def test_a_restarted_server_is_named_and_a_fresh_join_works(self):
        self.begin()
        self.server.kill()
        restarted = self.start(Server(port=self.server.port))
        self.assertEqual(self.guest.wait(), 1)
        self.assertRegex(self.guest.err[0], "has restarted.*Join again")
        self.assertFalse([line for line in restarted.out if "refused" in line], "it got a token")
        self.assertEqual(run("pong-bot", self.relay.address, "--seconds", 0.1).status, 0)

    def test_a_seat_is_taken_back_after_a_crash_without_the_password(self):
        notes = ("--seat-folder", folder())
        self.begin(*notes, env={"PONG_PASSWORD": "sesame"})
        self.guest.kill()
        self.wait_for_guests_seat("computer", now_ms())
        again = self.start(Bot(self.server.address, *notes))
        again.trace.wait(lambda row: row.own == self.side, "the seat")
        self.assert_back(again, now_ms())

    def test_a_second_copy_on_the_same_machine_never_takes_a_live_seat(self):
        notes = ("--seat-folder", folder())
        self.begin(*notes)
        copy = self.start(Bot(self.invite, *notes))
        self.assertEqual(copy.trace.wait_phase("rally").own, "none")
        self.assertEqual(self.guest.finish()["dropped"], 0)


class Spectators(Match):
    def test_a_later_arrival_sees_the_score_and_takes_a_seat_that_comes_free(self):
        self.begin()
        point = self.wait_for_a_point()
        watcher = self.start(Bot(self.invite))
        seen = watcher.trace.wait(two_players, "a rally to watch")
        self.assertEqual(seen.own, "none")
        self.host.trace.wait(lambda row: score(row) == score(seen), "that score", point.ms - 1)
        self.guest.finish()
        watcher.trace.wait(lambda row: two_players(row) and row.own == self.side, "the seat")

    def test_silent_spectators_change_nothing_for_the_players(self):
        self.begin()
        watchers = self.start(Bot(self.invite, "--players", 2))
        wait_for(lambda: self.server.status()["players"] == 4, "two spectators")
        watchers.signal(signal.SIGSTOP)
        stopped = now_ms()
        self.host.trace.wait(lambda row: row.ms > stopped + 5000, "five seconds of play")
        for row in self.host.trace.rows(stopped):
            self.assertIn(row.phase, ("rally", "point"))
            self.assertEqual((row.left_seat, row.right_seat), ("player", "player"))
        for totals in (self.guest.finish(), self.host.finish()):
            self.assertEqual((totals["overruled"], totals["dropped"]), (0, 0))


if __name__ == "__main__":
    main()
