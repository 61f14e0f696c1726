"""Short forms of the trials, each of which asserts its own targets."""

import trials
from harness import Case, main


class Hardening(Case):
    def test_junk_harms_no_match(self):
        trials.junk(4000)

    def test_a_connect_without_a_cookie_holds_and_draws_nothing(self):
        trials.connects_without_a_cookie(500)

    def test_unfinished_connects_are_capped_and_reaped(self):
        trials.connects_with_a_cookie(500)

    def test_a_client_that_floods_is_cut_off_alone(self):
        trials.connected_rogue("flood", seconds=30)

    def test_a_client_that_never_acknowledges_is_cut_off_alone(self):
        trials.connected_rogue("deaf", seconds=30)

    def test_one_address_cannot_hoard_rooms(self):
        trials.room_loop("hoard", seconds=2)

    def test_guessing_codes_is_throttled(self):
        trials.guessing("guess-code", seconds=30, attempts=45)

    def test_guessing_passwords_is_throttled(self):
        trials.guessing("guess-password", seconds=30, attempts=45)

    def test_a_recording_holds_no_secret(self):
        trials.recording()

    def test_altered_traffic_changes_no_match(self):
        trials.altering(percent=10, damaged=3)

    def test_nobody_can_pose_as_an_invites_server(self):
        trials.posing()

    def test_a_match_outlasts_a_stopped_server(self):
        trials.stopped(5, whole=False)

    def test_a_match_outlasts_steps_and_the_wrap_of_the_wall_clock(self):
        trials.wall_clock((-3600, -0.5))


if __name__ == "__main__":
    main()
