"""Matches between real processes. How long each step takes is measured in seats_bench.py."""

from harness import Bot, Case, Relay, Server, main, now_ms, run, score, seat, two_players, wait_for

COLUMNS = ("ms,phase,own,ball_x,ball_y,ball_speed,left_y,right_y,left_score,right_score,"
           "left_seat,right_seat")


class Alone(Case):
    def test_a_lone_player_rallies_with_the_computer_after_only_a_countdown(self):
        server = self.start(Server())
        bot = self.start(Bot(server.address.replace("127.0.0.1", "localhost"), "--skill", "ace"))
        first = bot.trace.wait_phase("rally")
        self.assertEqual({first.left_seat, first.right_seat}, {"player", "computer"})
        self.assertEqual(seat(first, first.own), "player")
        before = {row.phase for row in bot.trace.rows() if row.ms < first.ms}
        self.assertEqual(before - {"paused"}, {"connecting", "countdown"})

        def sped_up_on_each_side():
            rows = bot.trace.rows(first.ms)
            return len({now.ball_x < 640 for was, now in zip(rows, rows[1:])
                        if was.phase == now.phase == "rally" and was.ball_speed != now.ball_speed}) == 2
        wait_for(sped_up_on_each_side, "a return by each")
        totals = bot.finish()
        self.assertEqual((totals["seated"], totals["overruled"], totals["dropped"]), (1, 0, 0))
        self.assertGreater(totals["returns"], 0)
        self.assertEqual(bot.trace.path.read_text().splitlines()[0], COLUMNS)

    def test_the_computer_can_be_played_with_no_server_at_all(self):
        bot = self.start(Bot("--computer", "--level", "easy"))
        bot.trace.wait_phase("rally")
        self.assertEqual(bot.finish()["seated"], 1)

    def test_a_player_who_asks_for_the_computer_is_not_disturbed(self):
        server = self.start(Server())
        bots = [self.start(Bot(server.address, *wish)) for wish in (["--computer"], [])]
        for bot in bots:
            self.assertFalse(two_players(bot.trace.wait_phase("rally")))
        self.assertEqual(server.status()["rooms"], 2)


class Together(Case):
    def test_a_full_match_ends_on_the_same_score_on_both_screens_and_a_rematch_follows(self):
        server = self.start(Server("--points", 2))
        ace = self.start(Bot(server.address, "--create", "--skill", "ace"))
        novice = self.start(Bot(ace.invite(), "--skill", "novice", "--seed", 2))
        ends = [bot.trace.wait_phase("over", timeout=150) for bot in (ace, novice)]
        self.assertEqual(score(ends[0]), score(ends[1]))
        self.assertGreaterEqual(max(score(ends[0])), 2)
        self.assertEqual({end.own for end in ends}, {"left", "right"})

        again = ace.trace.wait_phase("countdown", after_ms=ends[0].ms)
        self.assertEqual(score(again), (0, 0))
        totals = [bot.finish() for bot in (ace, novice)]
        for own, end in zip(totals, ends):
            points = score(end) if end.own == "left" else score(end)[::-1]
            self.assertEqual((own["points_won"], own["points_lost"]), points)
            self.assertEqual((own["overruled"], own["dropped"], own["matches"]), (0, 0, 1))

    def test_a_newcomer_takes_the_computers_seat_and_it_takes_over_when_they_are_killed(self):
        server = self.start(Server())
        first = self.start(Bot(server.address, "--skill", "ace"))
        first.trace.wait_phase("rally")
        second = self.start(Bot(server.address, "--skill", "novice"))
        theirs = second.trace.wait(two_players, "a rally between two")
        self.assertEqual(score(theirs), (0, 0))

        before = first.trace.wait(lambda row: two_players(row) and sum(score(row)) > 0, "a point",
                                  timeout=120)
        second.kill()
        after = first.trace.wait(lambda row: seat(row, theirs.own) == "computer", "the computer",
                                 after_ms=before.ms)
        first.trace.wait_phase("rally", after_ms=after.ms)
        for row in first.trace.rows(before.ms):
            self.assertTrue(all(a >= b for a, b in zip(score(row), score(before))), row)

    def test_a_goodbye_frees_the_seat_at_once(self):
        server = self.start(Server("--max-players", 1))
        for _ in range(2):
            self.assertEqual(run("pong-bot", server.address, "--seconds", 0.1).status, 0)
            wait_for(lambda: server.status()["players"] == 0, "an empty server")

    def test_one_process_plays_a_crowd_behind_a_password(self):
        server = self.start(Server(env={"PONG_PASSWORD": "sésame"}))
        crowd = self.start(Bot(server.address, "--players", 12, env={"PONG_PASSWORD": "sésame"}))
        wait_for(lambda: server.status()["players"] == 12, "12 players")
        crowd.trace.wait(two_players, "a rally between two")
        self.assertEqual(server.status()["rooms"], 6)
        self.assertEqual(crowd.finish()["seated"], 12)

    def test_damaged_datagrams_leave_the_other_player_untouched(self):
        server = self.start(Server())
        relay = self.start(Relay(server.address))
        clean = self.start(Bot(server.address, "--create"))
        damaged = self.start(Bot(relay.reroute(clean.invite())))
        own = clean.trace.wait(two_players, "a rally between two").own
        began = relay.tell("alter 50")
        clean.trace.wait(lambda row: row.ms > began + 6000, "six seconds of play")
        relay.tell("restore")
        damaged.trace.wait(two_players, "a rally again", after_ms=now_ms())
        self.assertEqual({seat(row, own) for row in clean.trace.rows(began)}, {"player"})
        totals = clean.finish()
        self.assertEqual((totals["overruled"], totals["dropped"]), (0, 0))


if __name__ == "__main__":
    main()
