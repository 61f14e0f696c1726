"""The server on 64-bit ARM, under emulation."""

import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import ROOT, Bot, Case, Process, folder, run, score, spare_port

ARM = ROOT / "build/arm"
EMULATOR = ("qemu-aarch64", "-L", ARM / "root")
UNIT_TESTS = ("replay_test", "rules_test", "message_test", "name_test", "invite_test", "packet_cipher_test")


class Arm(Case):
    def test_the_rules_the_wire_and_a_saved_replay_are_the_same_there(self):
        for name in UNIT_TESTS:
            test = run(*EMULATOR, ARM / "tests" / name, cwd=folder(), timeout=600)
            self.assertEqual(test.status, 0, str(test))

    def test_it_referees_a_whole_match_for_this_machines_players_and_overrules_nothing(self):
        port = spare_port()
        server = self.start(Process(*EMULATOR, ARM / "pong-server", "--bind", "127.0.0.1", "--port", port))
        server.wait_line(str(port))
        ace = self.start(Bot(f"127.0.0.1:{port}", "--create", "--skill", "ace"))
        novice = self.start(Bot(ace.invite(), "--skill", "novice", "--seed", 2))
        ends = [score(bot.trace.wait_phase("over", timeout=600)) for bot in (ace, novice)]
        totals = [bot.finish() for bot in (ace, novice)]
        print(ends, totals)
        self.assertEqual(ends[0], ends[1])
        self.assertGreaterEqual(max(ends[0]), 11)
        for own in totals:
            self.assertGreater(own["returns"], 0)
            self.assertEqual((own["overruled"], own["dropped"]), (0, 0))


if __name__ == "__main__":
    subprocess.run([ROOT / "assets/packaging/arm.sh", "pong-server", *UNIT_TESTS], check=True)
    unittest.main()
