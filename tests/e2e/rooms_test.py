"""A room's queue, results and drain, and a match whose players stop, with real processes."""

import json
import signal
import time

from harness import Bot, Case, Relay, Server, main, now_ms, score, seat, two_players, wait_for


def results(server):
    return [event for event in map(json.loads, server.out) if event["event"] == "match_ended"]


def results_seen(bot):
    """Of its own matches. A winner's screen shows the last miss a little after the server has it."""
    rows = bot.trace.rows()
    return sum(before.phase != "over" == row.phase and row.own != "none" for before, row in zip(rows, rows[1:]))


class Rooms(Case):
    def test_three_bots_take_turns_and_the_log_gives_their_results(self):
        server = self.start(Server("--log-format", "json"))
        ace = self.start(Bot(server.address, "--create", "--name", "Ada", "--skill", "ace",
                             "--points", 1, "--speed", "fast", "--paddles", "small"))
        others = [self.start(Bot(ace.invite(), "--name", "Bob", "--skill", "novice", "--seed", seed))
                  for seed in (1, 2)]
        wait_for(lambda: len(results(server)) >= 2, "two matches", 120)
        first, second = results(server)[:2]
        self.assertEqual(first["left"], "Ada")
        self.assertIn(first[first["winner"]], (second["left"], second["right"]))
        self.assertEqual({match[side] for match in (first, second) for side in ("left", "right")},
                         {"Ada", "Bob", "Bob 2"})
        self.assertFalse(first["forfeit"])
        bots = (ace, *others)
        wait_for(lambda: all(map(results_seen, bots)) and sum(map(results_seen, bots)) >= 4,
                 "both results on both players' screens")
        totals = [bot.finish() for bot in bots]
        for outcome in ("matches_won", "matches_lost"):
            self.assertGreaterEqual(sum(each[outcome] for each in totals), 2)

    def test_a_drain_does_not_wait_for_a_warm_up(self):
        server = self.start(Server("--drain", 600))
        self.start(Bot(server.address, "--create")).trace.wait_phase("rally")
        self.assertEqual(server.stop(), 0)

    def test_the_score_waits_for_a_player_whose_link_is_cut(self):
        server = self.start(Server("--points", 99))
        relay = self.start(Relay(server.address))
        host = self.start(Bot(server.address, "--create", "--skill", "novice", "--speed", "fast",
                              "--paddles", "small"))
        guest = self.start(Bot(relay.reroute(host.invite()), "--skill", "novice"))
        side = guest.trace.wait(two_players, "a rally between two").own
        away = host.trace.wait(lambda row: seat(row, side) == "computer", "a stand-in",
                               relay.tell("blackout"))
        last = away
        for _ in range(3):
            last = host.trace.wait_phase("rally", after_ms=last.ms, timeout=120)
            last = host.trace.wait_phase("point", after_ms=last.ms, timeout=120)
        self.assertLessEqual(sum(score(last)), sum(score(away)) + 1)

    def test_the_match_stands_still_while_both_players_are_stopped(self):
        server = self.start(Server("--points", 99))
        host = self.start(Bot(server.address, "--create", "--skill", "ace"))
        bots = (host, self.start(Bot(host.invite(), "--skill", "ace")))
        host.trace.wait(two_players, "a rally between two")
        for number in (signal.SIGSTOP, signal.SIGCONT):
            woken = now_ms()
            for bot in bots:
                bot.signal(number)
            time.sleep(3 if number == signal.SIGSTOP else 0)
        for bot in bots:
            after = bot.trace.wait(lambda row: True, "a frame", woken)
            before = [row for row in bot.trace.rows() if row.ms < woken][-1]
            self.assertEqual((score(after), after.ball_x), (score(before), before.ball_x))


if __name__ == "__main__":
    main()
