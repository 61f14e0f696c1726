"""A pong-server with a state folder, which can be asked with --admin and started again."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from harness import Process, Server, folder, run, wait_for


class RestartableServer(Server):
    def __init__(self, *args: object, state: Path | None = None, **options: Any) -> None:
        self.state, self.args = state or folder() / "state", args
        self.options = {name: value for name, value in options.items() if name != "port"}
        launched = time.monotonic()
        super().__init__("--state-dir", self.state, "--log-format", "json", "--drain", 0, *args,
                         **options)
        self.began = time.monotonic()
        self.start_seconds = self.began - launched

    def again(self, **options: Any) -> "RestartableServer":
        """Another process on the same port and state. This one must have ended."""
        return RestartableServer(*self.args, state=self.state, port=self.port,
                             **{**self.options, **options})

    def admin(self, *words: object) -> Process:
        return run("pong-server", "--state-dir", self.state, "--admin", *words)

    def ask(self, listing: str) -> list[dict]:
        asked = self.admin(listing)
        assert asked.status == 0, str(asked)
        return json.loads("\n".join(asked.out))

    def player(self, name: str) -> dict:
        return wait_for(lambda: next((x for x in self.ask("players") if x["name"] == name), None),
                        f"a player named {name}")

    def matches(self) -> dict[int, tuple]:
        """The two names and the score in each room."""
        return {room["id"]: (room["left"], room["right"], room["left_score"], room["right_score"])
                for room in self.ask("rooms") if room["players"]}

    def stored_matches(self) -> dict[int, tuple]:
        """The same from the database."""
        with closing(sqlite3.connect(self.state / "state.db")) as database:
            seat = "(SELECT name FROM members WHERE court = courts.id AND side = %d)"
            return {row[0]: row[1:] for row in database.execute(
                f"SELECT room, {seat % 0}, {seat % 1}, left_score, right_score FROM courts")}

    def events(self, kind: str) -> list[dict]:
        return [event for event in map(json.loads, list(self.out)) if event["event"] == kind]
