"""Rooms with tables, and the way to a table in a real window."""

import csv
import json
import os
import sqlite3
from contextlib import closing

from harness import Bot, folder, wait_for
from restartable import RestartableServer
from windows import PLAIN

SHORT_MATCH = ("--points", 1, "--speed", "fast", "--paddles", "small,small")
ONE_MATCH = ("--skill", "novice", "--matches", 1)


def code_of(invite):
    return invite.rpartition("/")[2][:6]


def table_of(server, invite):
    asked = server.admin("table", code_of(invite))
    assert asked.status == 0, str(asked)
    return json.loads("\n".join(asked.out))


def play_one_match(server, names):
    """Two bots open a room, play and leave. Gives its invite."""
    with Bot(server.address, "--create", "--name", names[0], *SHORT_MATCH, *ONE_MATCH) as first, \
            Bot(first.invite(), "--name", names[1], *ONE_MATCH):
        wait_for(lambda: table_of(server, first.invite()), "the match in the table", 90)
        return first.invite()


def make_dormant(stopped):
    """As if everyone had left the day before."""
    with closing(sqlite3.connect(stopped.state / "state.db")) as database:
        database.executescript("DELETE FROM rooms; DELETE FROM courts; DELETE FROM members")


def dormant_club(rows):
    """A server that has stopped, and the invite of its one room, whose table has that many rows."""
    with RestartableServer() as server:
        invite = play_one_match(server, ("Ada", "Bo"))
        server.stop()
    make_dormant(server)
    with closing(sqlite3.connect(server.state / "state.db")) as database, database:
        database.executemany(
            "INSERT INTO table_rows (table_id, id, person_id, name, bot, rating, wins, losses, cups, played_at_s)"
            " SELECT table_id, ?, ?, ?, 0, ?, 12, 9, 0, played_at_s FROM table_rows WHERE id = 1",
            ((slot, os.urandom(8), f"Member {slot}", 750 + slot) for slot in range(3, rows + 1)))
    return server, invite


def without_file_manager():
    """A window's environment, in which showing a folder starts nothing."""
    tools = folder()
    (tools / "xdg-open").write_text("#!/bin/sh\n")
    (tools / "xdg-open").chmod(0o755)
    return {**PLAIN, "PATH": f"{tools}:{os.environ['PATH']}"}


def open_table(window):
    """From the card of a player who is alone in a room."""
    window.wait_title("Pong - Invite a friend")
    window.keys("r")
    window.wait_title("Pong - Room")
    window.keys("Tab", "Tab", "Return")  # past Sit out
    window.wait_title("Pong - Table")


def read_csv(path):
    """As a spreadsheet does, which needs the byte order mark to take it as UTF-8."""
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save_table(window):
    """Presses the screen's first button, which is there once the rows have arrived. Gives the rows."""
    tables = window.home / ".local/share/pong/tables"
    path = wait_for(lambda: next(tables.glob("*.csv"), None) or window.keys("Return"), "the saved table")
    return read_csv(path)
