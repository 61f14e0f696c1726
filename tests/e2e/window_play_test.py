"""One window against the computer, with real keys and a real mouse."""

import array
import math
import signal
import statistics

from harness import Case, Server, folder, main, now_ms, score, wait_for
from windows import PLAIN, Window, own_y

WHITE, MINT, CORAL = (255, 255, 255), (77, 227, 208), (255, 138, 92)


def shows(colour, row):
    """True if a screenshot has the ball and both paddles where this row of the trace has them."""
    def near(place, wanted):
        return all(abs(a - b) < 12 for a, b in zip(colour(*place), wanted))
    return (near((row.ball_x, row.ball_y), WHITE) and near((43, row.left_y), MINT)
            and near((1237, row.right_y), CORAL) and not near((43, row.left_y + 56), MINT))


def heard(path):
    samples = path.read_bytes() if path.exists() else b""
    return max(array.array("f", samples[:len(samples) // 4 * 4]), default=0) > 0.02


class Play(Case):
    def in_a_match(self, *args, **options):
        window = self.start(Window(*(args or ["--computer"]), **options))
        window.trace.wait_phase("countdown")
        return window

    def test_one_key_starts_a_match_whose_point_is_seen_and_heard(self):
        sound = folder() / "sound.raw"
        window = self.start(Window(env={**PLAIN, "SDL_AUDIODRIVER": "disk",
                                        "SDL_DISKAUDIOFILE": sound}))
        window.wait_title("Pong")
        window.keys("Return")
        window.trace.wait_phase("countdown")
        window.xdotool("keydown", "w")
        window.trace.wait(lambda row: own_y(row) == 50, "the paddle at the top")

        def screen_agrees_with_trace():
            window.wait_trace(lambda row: row.phase == "rally", "a rally")
            window.signal(signal.SIGSTOP)
            stopped_ms, colour = now_ms(), window.screenshot()
            window.signal(signal.SIGCONT)
            window.wait_trace(lambda row: True, "another frame")
            latest = [row for row in window.trace.rows() if row.ms < stopped_ms][-3:]
            return any(shows(colour, row) for row in latest)
        wait_for(screen_agrees_with_trace, "a screenshot with the ball between the paddles")
        window.trace.wait(lambda row: sum(score(row)) == 1, "a point")
        self.assertTrue(heard(sound))
        self.assertEqual(window.stop(), 0)

    def test_keys_and_mouse_steer_and_no_key_sticks_without_audio(self):
        window = self.in_a_match(env={**PLAIN, "SDL_AUDIODRIVER": "absent"})
        window.xdotool("key", "--delay", 0, "s")
        self.assertTrue(360 < window.wait_rest() < 400, "a tap is a fine adjustment")

        window.xdotool("keydown", "Up", "keydown", "Down")
        window.wait_trace(lambda row: own_y(row) == 670, "the later key to win")
        window.xdotool("keyup", "Down")
        window.wait_trace(lambda row: own_y(row) == 50, "the key that is still held")
        window.xdotool("keyup", "Up")

        window.point(600, 400)
        window.point(600, 500)
        window.wait_trace(lambda row: own_y(row) == 500, "the paddle at the mouse")

        game = window.xdotool("search", "--class", "pong")
        window.xdotool("keydown", "s", "windowunmap", game)
        window.wait_trace(lambda row: row.phase == "paused", "a pause when the window goes")
        window.xdotool("keyup", "s", "windowmap", "--sync", game, "windowfocus", "--sync", game)
        window.keys("Return")
        window.wait_trace(lambda row: row.phase == "countdown", "the match to resume")
        window.keys("w")
        self.assertLess(window.wait_rest(), 670)

    def test_keys_go_by_position_and_a_new_one_is_kept(self):
        window = self.start(Window())
        window.wait_title("Pong")
        window.tool("setxkbmap", "fr")
        window.choose("Settings")
        window.wait_title("Pong - Settings")
        window.click(950, 240)
        window.keys("q", "Escape")  # where a US keyboard has A
        wait_for(lambda: "down_keys = A, Down" in window.saved(), lambda: window.saved())
        window.choose("Play the computer")
        window.trace.wait_phase("countdown")
        for key, y in ("z", 50), ("q", 670):
            window.xdotool("keydown", key)
            window.wait_trace(lambda row, y=y: own_y(row) == y, f"{key} to move the paddle")
            window.xdotool("keyup", key)

    def test_two_players_each_move_their_own_paddle_through_a_whole_match(self):
        window = self.in_a_match("--two-players", "--points", 1, "--speed", "slow")
        for key, left_y, right_y in (("w", 50, 360), ("Down", 50, 670), ("s", 670, 670),
                                     ("Up", 670, 50)):
            window.xdotool("keydown", key)
            window.wait_trace(lambda row, at=(left_y, right_y): (row.left_y, row.right_y) == at,
                              f"{key} to move one paddle")
            window.xdotool("keyup", key)
        self.assertEqual(window.trace.wait_phase("over").own, "both")
        window.wait_title("Pong - Result")
        rows = window.trace.rows()
        speeds = [math.dist((a.ball_x, a.ball_y), (b.ball_x, b.ball_y)) * 1000 / (b.ms - a.ms)
                  / b.ball_speed for a, b in zip(rows, rows[1:]) if a.phase == b.phase == "rally"]
        self.assertAlmostEqual(statistics.median(speeds), 1, delta=0.01)

    def test_a_finished_match_offers_a_rematch_and_can_be_watched_again(self):
        server = self.start(Server("--points", 1))
        window = self.in_a_match(server.address, "--computer")
        window.xdotool("keydown", "Up")
        final = score(window.trace.wait_phase("over"))
        window.xdotool("keyup", "Up")
        window.wait_title("Pong - Result")
        window.keys("Return")
        window.wait_trace(lambda row: row.phase == "countdown", "a rematch")
        wait_for(lambda: list(window.home.rglob("*.pongreplay")), "a replay")
        window.keys("Escape")
        window.wait_title("Pong - Paused")
        window.leave_match()
        window.choose("Replays")
        window.keys("Return")
        window.wait_title("Pong - Replay")
        window.keys("Up", "Up", "Up")
        self.assertEqual(score(window.wait_trace(lambda row: row.phase == "over", "its end")), final)
        window.keys("Return", "space")
        window.wait_trace(lambda row: score(row) == (0, 0), "the start again")
        window.click(1100, 626)
        window.wait_trace(lambda row: score(row) == final, "the end, by a click on the timeline")


if __name__ == "__main__":
    main()
