"""A cup between real processes: the command line and the log. `./run check cup` plays one out."""

from harness import Bot, Case, main, run, spare_port, wait_for
from watched import WatchedServer


class CupTest(Case):
    def test_a_cup_starts_by_itself_once_enough_bots_are_in_and_is_logged(self):
        server = self.start(WatchedServer())
        crowd = self.start(Bot(server.address, "--create", "--cup", 1, "--start-at", 4, "--players", 3))
        server.wait_metric("players", lambda count: count == 3)
        self.assertEqual(server.events("match_started"), [])
        self.start(Bot(crowd.invite()))
        wait_for(lambda: len(server.events("match_started")) == 2, "two matches")
        self.assertEqual([event["players"] for event in server.events("cup_started")], [4])

    def test_a_hosted_game_holds_a_cup_of_32_besides_its_host(self):
        host = self.start(Bot("--host", "--port", spare_port(), "--cup", 5, "--start-at", 33))
        crowd = self.start(Bot(host.invite(), "--players", 32, "--seconds", 12))
        totals = crowd.result(60)
        self.assertEqual((totals["seated"], totals["failed"]), (32, 0))

    def test_options_that_make_no_cup_are_refused(self):
        for program in ("pong", "pong-bot"):
            for args, words in ((["--host", "--cup", 0], "1 to 120"),
                                (["--host", "--cup", 121], "1 to 120"),
                                (["--host", "--cup", 5, "--start-at", 2], "3 to 128"),
                                (["--host", "--start-at", 4], "goes with --cup"),
                                (["--computer", "--cup", 5], "--create or --host")):
                with self.subTest(program=program, args=args):
                    self.assert_fails(run(program, *args), 2, words)


if __name__ == "__main__":
    main()
