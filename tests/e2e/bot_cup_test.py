"""A cup between real processes: the command line, the log, and a program of one's own."""

import sys

from harness import ROOT, Bot, Case, Process, main, spare_port, wait_for
from watched import WatchedServer


class CupTest(Case):
    def test_bots_and_a_brain_play_a_cup_whose_champion_is_logged(self):
        server = self.start(WatchedServer())
        crowd = self.start(Bot(server.address, "--create", "--cup", 1, "--points", 1, "--start-at", 4,
                               "--players", 3, "--skill", "novice"))
        invite = crowd.invite()
        server.wait_metric("players", lambda count: count == 3)
        self.assertEqual(server.events("match_started"), [])
        self.start(Bot(invite, "--name", "Ada", "--brain",
                       f"'{sys.executable}' '{ROOT}/client/bot/brain.py'"))
        ended = wait_for(lambda: server.events("cup_ended"), "the cup's end", 160)[0]
        self.assertEqual([event["players"] for event in server.events("cup_started")], [4])
        matches = server.events("match_ended")
        self.assertIn("Ada", [match[side] for match in matches for side in ("left", "right")])
        self.assertEqual(ended["winner"], matches[-1][matches[-1]["winner"]])

    def test_a_hosted_game_holds_a_cup_of_32(self):
        host = self.start(Bot("--host", "--port", spare_port(), "--cup", 5, "--start-at", 32))
        crowd = self.start(Bot(host.invite(), "--players", 31, "--seconds", 15))
        totals = crowd.result(60)
        self.assertEqual((totals["seated"], totals["failed"]), (31, 0))

    def test_options_that_make_no_cup_are_refused(self):
        for program in ("pong", "pong-bot"):
            for args, words in ((["--host", "--cup", 0], "1 to 120"),
                                (["--host", "--cup", 121], "1 to 120"),
                                (["--host", "--cup", 5, "--start-at", 2], "3 to 128"),
                                (["--host", "--start-at", 4], "goes with --cup"),
                                (["--computer", "--cup", 5], "--create or --host")):
                with self.subTest(program=program, args=args):
                    self.assert_fails(Process(program, *args), 2, words)


if __name__ == "__main__":
    main()
