"""A whole cup between real processes, with a program of one's own in it. It takes two minutes."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import ROOT, Bot, Case, main, wait_for
from watched import WatchedServer


class CupCheck(Case):
    def test_bots_and_a_brain_play_a_cup_whose_champion_is_logged(self):
        server = self.start(WatchedServer())
        crowd = self.start(Bot(server.address, "--create", "--cup", 1, "--points", 1, "--start-at", 4,
                               "--players", 3, "--skill", "novice"))
        invite = crowd.invite()
        server.wait_metric("players", lambda count: count == 3)
        self.assertEqual(server.events("match_started"), [])
        self.start(Bot(invite, "--name", "Ada", "--brain",
                       f"'{sys.executable}' '{ROOT}/client/bot/brain.py'"))
        ended = wait_for(lambda: server.events("cup_ended"), "the cup's end", 240)[0]
        self.assertEqual([event["players"] for event in server.events("cup_started")], [4])
        matches = server.events("match_ended")
        self.assertIn("Ada", [match[side] for match in matches for side in ("left", "right")])
        self.assertEqual(ended["winner"], matches[-1][matches[-1]["winner"]])


if __name__ == "__main__":
    main()
