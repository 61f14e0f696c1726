"""The figures that are zero when all is well move when harm is done."""

import shutil
import signal
import statistics

from sabotage import sabotaged
import state_bench
import tcp_bench
import trials
from harness import Bot, Case, Relay, Server, folder, main, two_players, wait_for
from restartable import RestartableServer
from watched import WatchedServer
from wire import Stranger, Tap


class Harm(Case):
    def test_a_frozen_player_counts_as_skipped_frames_and_a_dropped_link(self):
        server = self.start(Server("--points", 99))
        frozen, other = self.start(Bot(server.address)), self.start(Bot(server.address))
        frozen.trace.wait(two_players, "a rally between two")
        frozen.signal(signal.SIGSTOP)
        server.wait_line("dropped")
        frozen.signal(signal.SIGCONT)
        server.wait_line("rejoined")
        played = frozen.finish()
        self.assertGreater(played["skipped_frames"], 60)
        self.assertGreater(played["dropped"], 0)
        self.assertTrue(other.running())

    def test_a_trial_fails_when_a_players_link_was_cut(self):
        with trials.Match(route=lambda server: Relay(server.address)) as match:
            match.route.tell("blackout")
            match.server.wait_metric("drops_total", bool)
            match.route.tell("restore")
            match.server.wait_metric("rejoins_total", bool)
            with self.assertRaisesRegex(AssertionError, "'dropped': [1-9]"):
                match.finish()

    def test_a_trial_fails_when_the_server_leaks(self):
        with trials.Match(env=sabotaged("pong-server", "leak")) as match:
            if match.server.sanitized():
                self.skipTest("the trials do not judge a sanitized server's memory")
            wait_for(lambda: match.server.memory_kb() > match.memory_kb + trials.MEMORY_GROWTH_KB, "a leak")
            with self.assertRaisesRegex(AssertionError, "grew"):
                match.finish(undisturbed=False)

    def test_a_connect_with_a_cookie_does_hold_a_slot_and_draw_bytes(self):
        server = self.start(WatchedServer())
        with Stranger(server.udp) as stranger:
            cookie, before = stranger.ask(), stranger.received
            stranger.connect(cookie)
            wait_for(lambda: stranger.drain() > before, "an answer")
            wait_for(lambda: stranger.connect(stranger.ask()) or server.metrics()["links"], "a slot")

    def test_a_player_without_a_fingerprint_is_seen_to_send_sealed_messages_to_anyone(self):
        with Tap(self.start(WatchedServer()).udp) as tap:
            self.start(Bot(tap.address))
            wait_for(lambda: any(map(Tap.is_sealed, list(tap.up))), "a sealed message")

    def test_points_lost_shows_a_state_that_is_out_of_date(self):
        server, old = self.start(RestartableServer("--points", 99)), folder() / "state"
        self.start(Bot(server.address, "--computer", "--level", "expert", "--skill", "novice")) \
            .trace.wait_phase("countdown")
        server.stop()
        shutil.copytree(server.state, old)
        server = self.start(server.again())
        (start,) = server.matches().values()
        wait_for(lambda: list(server.matches().values()) != [start], "a point", timeout=120)
        before = server.matches()
        server.stop()
        restored = self.start(RestartableServer("--points", 99, state=old))
        self.assertGreater(sum(state_bench.points_lost(before, restored.matches())), 0)

    def test_the_lateness_in_a_real_trace_shows_a_slow_link(self):
        server = self.start(Server("--points", 99))
        bots = [self.start(Bot(self.start(Relay(server.address, "--player", player, link="ocean")).address))
                for player in (0, 1)]

        def lateness_ms():
            found = [ms for bot in bots for ms in tcp_bench.lateness_ms(bot.trace.rows())]
            return len(found) >= 3 and found
        self.assertGreater(statistics.median(wait_for(lateness_ms, "three returns", timeout=120)), 250)


if __name__ == "__main__":
    main()
