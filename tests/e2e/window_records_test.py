"""The records and the ladder, through pong's options and two real windows."""

import json

from harness import Case, folder, main, run, wait_for
from windows import Window


def records(home):
    return json.loads(run("pong", "--print-records", env={"HOME": home}).out[-1])


class Records(Case):
    def test_a_new_player_has_empty_records_and_only_the_first_rival(self):
        home = folder()
        found = records(home)
        self.assertEqual([found[key] for key in ("rating", "matches", "wins", "longest_rally")],
                         [1270, 0, 0, 0])
        self.assert_fails(run("pong", "--rival", 2, env={"HOME": home}), 1, "first beat --rival 1")
        self.assert_fails(run("pong", "--rival", 1, "--host", env={"HOME": home}), 2, "--rival")
        self.assertEqual(list(home.iterdir()), [])

    def test_two_copies_each_add_their_match(self):
        home = folder()
        windows = [self.start(Window("--rival", 1, "--points", 1, home=home)) for _ in range(2)]
        for window in windows:
            window.trace.wait_phase("countdown")
            window.xdotool("keydown", "w")
        for window in windows:
            window.wait_title("Pong - Result")
        wait_for(lambda: records(home)["matches"] == 2, "both matches in the file")
        found = records(home)
        self.assertEqual(len(found["ratings"]), 2)
        self.assertEqual(found["rivals"][0]["wins"] + found["rivals"][0]["losses"], 2)


if __name__ == "__main__":
    main()
