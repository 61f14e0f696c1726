"""A room's table with real processes: across a crash, through --admin, and in a host's window."""

import sqlite3
from contextlib import closing

from clubs import (ONE_MATCH, SHORT_MATCH, code_of, dormant_club, open_table, play_one_match, save_table, table_of,
                   without_file_manager)
from harness import Bot, Case, isolate, main, spare_port, wait_for
from restartable import RestartableServer
from windows import Window


class Clubs(Case):
    def test_a_table_outlasts_a_crash_and_admin_prints_it(self):
        server = self.start(RestartableServer())
        invite = play_one_match(server, ("Zoë", "=1+1"))
        server.kill()
        again = self.start(server.again())
        winner, loser = table_of(again, invite)
        self.assertEqual({winner["name"], loser["name"]}, {"Zoë", "=1+1"})
        self.assertEqual([(row["rating"], row["wins"], row["losses"], row["cups"]) for row in (winner, loser)],
                         [(1016, 1, 0, 0), (984, 0, 1, 0)])
        self.assertRegex(winner["last_played"], r"^20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ$")

        unused = self.start(Bot(again.address, "--create")).invite()
        self.assertEqual(table_of(again, unused), [])
        self.assertEqual(again.admin("table", code_of(invite).lower()).status, 0)
        self.assert_fails(again.admin("table", "ZZZZZZ"), 1, "No room has the code")
        self.assert_fails(again.admin("table", "7"), 2, "not a room's code")

    def test_a_dormant_rooms_500_rows_reach_admin_and_a_window_alike(self):
        stopped, invite = dormant_club(500)
        server = self.start(stopped.again())
        names = [row["name"] for row in table_of(server, invite)]
        self.assertEqual((len(names), names[0], server.ask("rooms")), (500, "Member 500", []))
        window = self.start(Window(invite, env=without_file_manager()))
        open_table(window)
        self.assertEqual([row["name"] for row in save_table(window)], names)

    def test_a_host_has_its_table_on_the_next_evening_and_can_start_a_new_season(self):
        port, env = spare_port(), without_file_manager()
        first = self.start(Window("--host", "--port", port, "--name", "Zoë", *SHORT_MATCH, env=env))
        self.start(Bot(first.invite(), "--name", "=1+1", *ONE_MATCH)).result(timeout=90)
        first.stop()
        again = self.start(Window("--host", "--port", port, home=first.home, env=env))
        open_table(again)
        rows = save_table(again)
        self.assertEqual({row["name"] for row in rows}, {"Zoë", "'=1+1"})
        self.assertEqual([(row["place"], row["wins"], row["losses"]) for row in rows],
                         [("1", "1", "0"), ("2", "0", "1")])

        again.keys("Tab", "Tab", "Return")  # past My row
        again.wait_title("Pong - Start a new season?")
        again.keys("Tab", "Return")
        with closing(sqlite3.connect(first.home / f".local/share/pong/host-{port}.db")) as database:
            wait_for(lambda: not database.execute("SELECT * FROM table_rows").fetchall(), "an empty table")


if __name__ == "__main__":
    isolate()
    main()
