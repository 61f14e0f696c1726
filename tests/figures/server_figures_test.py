"""The figures of the server's cost and speed move when it is broken."""

import unittest

from sabotage import LATE_SEND_MS, LATE_START_MS, broken
import interfaces_bench
import load
import scale_bench
import seats_bench
from harness import Bot, Server, wait_for
from restartable import RestartableServer


class Cost(unittest.TestCase):
    @broken("pong-server", "spin")
    def test_cpu_time_shows_work_on_threads_that_have_ended(self):
        with load.server() as ours:
            wait_for(lambda: load.watch(ours, 0.3).cpu > 0.02, "a fiftieth of a core")
            wait_for(lambda: ours.cpu_seconds() > 0.3, "the time of 150 threads")

    @broken("pong-server", "leak")
    def test_memory_shows_a_leak(self):
        with load.server() as ours:
            before = ours.memory_kb()
            wait_for(lambda: ours.memory_kb() > before + 2000, "2 MB more")

    @broken("pong-bot", "double_send")
    def test_traffic_shows_a_player_that_sends_everything_twice(self):
        with load.server() as ours, Bot(ours.address, "--computer") as bot:
            bot.trace.wait_phase("countdown")

            def repeats_are_counted():
                rate = load.watch(ours, 0.5).rate
                return 0 < 2 * rate["refused_unsealed"] <= rate["received_datagrams_total"] \
                    < rate["received_bytes_total"] / 28
            wait_for(repeats_are_counted, "both copies among the datagrams and bytes")

    @broken("pong-baseline", "lose_send")
    def test_the_baselines_share_of_inputs_shows_lost_ones(self):
        self.assertLess(load.baseline(5, 3).inputs, 0.6)


class Speed(unittest.TestCase):
    @broken("pong-stopwatch", "late_send")
    def test_the_time_to_answer_shows_a_slow_send(self):
        with scale_bench.Stopwatch() as ours, Bot(ours.address, "--computer") as bot:
            bot.trace.wait_phase("countdown")
            self.assertGreaterEqual(ours.lap()["p99"], LATE_SEND_MS)

    def test_a_commands_time_and_a_start_show_a_slow_program(self):
        with Server() as ours, broken("pong-server", "late_start"):
            took_ms = interfaces_bench.command_ms("pong-server", lambda: ["--status", ours.address], times=1)
            self.assertGreaterEqual(took_ms, LATE_START_MS)
            with RestartableServer() as slow:
                self.assertGreaterEqual(slow.start_seconds * 1000, LATE_START_MS)

    @broken("pong-bot", "late_start")
    def test_the_time_to_a_seat_shows_a_slow_player(self):
        countdown, rally, second_seated, _ = seats_bench.visit(0)
        self.assertGreaterEqual(min(countdown, rally - 3, second_seated) * 1000, LATE_START_MS)


if __name__ == "__main__":
    unittest.main()
