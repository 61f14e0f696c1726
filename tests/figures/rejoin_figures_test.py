"""The figures of `./run bench rejoin` must move when a player is slow to come back, or never does."""

import sys
import unittest
from collections import namedtuple
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench"))
from rejoin_bench import judge  # noqa: E402

Row = namedtuple("Row", "ms left_seat left_score right_score")
TRIAL = [(1000, 9000)]  # when the link began to work again, and when the trial ended


def screen(back_ms, points=lambda ms: 3):
    return [Row(ms, "player" if ms > back_ms else "computer", points(ms), 0)
            for ms in range(0, 10_000, 100)]


class RejoinFiguresTest(unittest.TestCase):
    def test_the_time_is_that_of_the_slower_screen(self):
        self.assertEqual(judge(screen(0), screen(0), "left", TRIAL), [0])
        self.assertEqual(judge(screen(2500), screen(1200), "left", TRIAL), [1.5])
        self.assertEqual(judge(screen(1200), screen(8000), "left", TRIAL), [7])

    def test_a_player_who_never_comes_back_takes_for_ever(self):
        self.assertEqual(judge(screen(0), screen(20_000), "left", TRIAL), [float("inf")])

    def test_a_score_that_differs_or_is_reset_fails(self):
        with self.assertRaisesRegex(AssertionError, "differ"):
            judge(screen(0), screen(0, lambda ms: 2), "left", TRIAL)
        reset = screen(0, lambda ms: 3 if ms < 5000 else 0)
        with self.assertRaisesRegex(AssertionError, "reset"):
            judge(reset, reset, "left", TRIAL)


if __name__ == "__main__":
    unittest.main()
