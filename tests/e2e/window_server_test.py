"""A real window on a server with other people: watching, an opponent who vanishes, kicks and bans."""

from harness import Bot, Case, both_seated, isolate, main, now_ms, score, two_players, wait_for
from restartable import RestartableServer
from windows import Window

MATCH_MENU = "Pong - The match goes on"
SILENCE_MS = 1500  # after which the computer stands in


class Company(Case):
    def setUp(self):
        self.server = self.start(RestartableServer("--name", "Club"))

    def test_watch_shows_a_running_match_and_says_when_none_is_left(self):
        bots = [self.start(Bot(self.server.address)) for _ in range(2)]
        window = self.start(Window())
        window.choose("Join a game")
        window.wait_title("Pong - Join a game")
        window.enter(self.server.address)
        window.wait_title("Pong - Club")
        bots[0].trace.wait(two_players, "a rally of two")
        window.keys("Tab", "Tab", "Tab", "Return")  # Watch
        self.assertEqual(window.trace.wait(two_players, "the rally").own, "none")
        for bot in bots:
            bot.finish()
        window.wait_title("Pong - Nothing to watch")

    def test_a_player_whose_opponent_vanishes_plays_on_for_points_and_then_wins_by_forfeit(self):
        bot = self.start(Bot(self.server.address))
        window = self.start(Window(self.server.address))
        own = window.trace.wait(both_seated, "two seats").own
        bot.kill()
        waiting = window.trace.wait(lambda row: row.left_seat != row.right_seat, "the stand-in",
                                    after_ms=now_ms() + SILENCE_MS)

        window.keys("Escape")
        window.wait_title(MATCH_MENU)
        window.keys("Tab", "Return")  # Play on for points
        window.wait_title("Pong")
        window.xdotool("keydown", "w")
        window.wait_trace(lambda row: score(row) != score(waiting), "a point that counts")
        window.xdotool("keyup", "w")

        window.keys("Escape")
        window.wait_title(MATCH_MENU)
        window.keys(*["shift+Tab"] * 4, "Return")  # past Leave, Settings and Say, to End match
        window.wait_title("Pong - Result")
        (ended,) = wait_for(lambda: self.server.events("match_ended"), "the end in the log")
        self.assertEqual((ended["winner"], ended["forfeit"]), (own, True))

    def test_a_kicked_or_banned_player_is_told_which_and_is_not_led_back_in(self):
        window = self.start(Window(self.server.address, "--name", "Ada"))
        window.trace.wait_phase("countdown")
        self.server.admin("kick", self.server.player("Ada")["id"])
        window.wait_title("Pong - Removed from the server")
        window.keys("Return")
        window.wait_title("Pong")
        self.assertEqual(self.server.ask("players"), [])

        window.choose("Last server")
        window.keys("Return")
        self.server.admin("ban", self.server.player("Ada")["id"])
        window.wait_title("Pong - Banned from this server")
        window.keys("Return")
        window.wait_title("Pong - Club")


if __name__ == "__main__":
    isolate()
    main()
