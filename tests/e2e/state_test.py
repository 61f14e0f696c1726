"""What a server and a home host remember, and what happens when the disk will not have it."""

import os
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

from harness import (ROOT, Bot, Case, Process, Server, folder, isolate, main, now_ms, run, score,
                     spare_port, two_players, wait_for)
from restartable import RestartableServer
from watched import WatchedServer


def contents(state: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in state.glob("state.db*")
            if file.stat().st_size and not file.name.endswith("-shm")}


def mount(*args: object) -> None:
    subprocess.run(["mount", *map(str, args)], check=True)


def small_disk() -> Path:
    disk = folder()
    mount("-t", "tmpfs", "-o", "size=1m", "tmpfs", disk)
    return disk


def fill(disk: Path) -> None:
    with suppress(OSError), open(disk / "filler", "ab", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass


def clock_moved_by(offset: str) -> dict[str, object]:
    library = next(Path("/usr/lib").glob("*/faketime/libfaketime.so.1"))
    return {"LD_PRELOAD": library, "FAKETIME": offset, "DONT_FAKE_MONOTONIC": 1,
            "ASAN_OPTIONS": "verify_asan_link_order=0"}


def open_and_leave(address: str, *args: object) -> str:
    with Bot(address, "--create", *args) as bot:
        invite = bot.invite()
        bot.finish()
    return invite


class StateCase(Case):
    def assert_admits(self, invite: str) -> None:
        visit = run("pong-bot", invite, "--seconds", 0.1)
        self.assertEqual(visit.status, 0, str(visit))

    def disk(self) -> Path:
        disk = small_disk()
        self.addCleanup(subprocess.run, ["umount", "--lazy", disk], check=True)
        return disk


class Restart(StateCase):
    def play_through(self, end: str, *bot_args: str) -> None:
        server = self.start(RestartableServer())
        options = ("--skill", "novice", *bot_args)
        ada = self.start(Bot(server.address, "--create", "--name", "Ada", "--speed", "fast",
                             "--paddles", "small,small", *options))
        bo = self.start(Bot(ada.invite(), "--name", "Bo", "--seed", 2, *options))
        ada.trace.wait(lambda row: two_players(row) and sum(score(row)) > 0, "a point", timeout=90)
        getattr(server, end)()
        (match,) = server.stored_matches().values()
        self.assertEqual(match[:2], ("Ada", "Bo"))
        self.assertGreater(sum(match[2:]), 0)
        time.sleep(1)
        back_ms = now_ms()
        again = self.start(server.again())
        for bot in (ada, bo):
            counting = bot.trace.wait_phase("countdown", after_ms=back_ms)
            rally = bot.trace.wait(two_players, "the match", after_ms=counting.ms)
            self.assertEqual(score(rally), match[2:])
        self.assertEqual(again.events("started")[0]["rooms_restored"], 1)
        self.assertEqual((len(again.events("joined")), len(again.events("match_started"))), (0, 0))

    def test_a_match_goes_on_after_sigterm(self) -> None:
        self.play_through("stop")

    def test_a_match_goes_on_after_kill_9(self) -> None:
        self.play_through("kill")

    def test_a_match_over_the_websocket_goes_on_too(self) -> None:
        self.play_through("stop", "--websocket")

    def test_without_state_players_are_told_that_the_server_has_stopped(self) -> None:
        server = self.start(Server("--state-dir", "none", "--drain", 0))
        bot = self.start(Bot(server.address))
        bot.trace.wait_phase("countdown")
        server.stop()
        self.assertEqual(bot.wait(), 1)
        self.assertRegex(bot.err[0], "has stopped")


class Invites(StateCase):
    def test_an_invite_outlasts_ten_restarts_and_changes_of_the_clock(self) -> None:
        server = self.start(RestartableServer())
        invite = open_and_leave(server.address, "--points", 3)
        for years in (0, 5, 5, -20, 0, 1, 10, -1, 0, 3):
            server.stop()
            server = self.start(server.again(env=clock_moved_by(f"{years:+}y")))
        self.assertEqual(server.ask("rooms"), [])
        without_key = re.sub(r"-\w{16}#", "#", invite)
        self.assert_fails(run("pong-bot", without_key), 1, "no such room")
        self.assert_fails(run("pong-bot", without_key.replace("#", f"-{'2' * 16}#")), 1, "no such")
        self.start(Bot(invite, "--name", "Ada"))
        server.player("Ada")
        self.assert_admits(without_key)
        with closing(sqlite3.connect(server.state / "state.db")) as database:
            wait_for(lambda: database.execute("SELECT points FROM rooms").fetchall() == [(3,)],
                     "the room's own rules")

    def test_a_ban_ends_by_the_calendar_while_the_server_is_off(self) -> None:
        server = self.start(RestartableServer())
        server.admin("ban", "192.0.2.1")
        for days, left in [(-400, [30]), (20, [10]), (31, [])]:
            server.stop()
            server = self.start(server.again(env=clock_moved_by(f"{days:+}d")))
            self.assertEqual([ban["days_left"] for ban in server.ask("bans")], left)

    def test_a_home_host_keeps_its_link(self) -> None:
        home, port = folder(), spare_port()
        invites = []
        for _ in range(2):
            with Bot("--host", "--port", port, env={"HOME": home}) as host:
                invites.append(host.invite())
                self.assert_admits(invites[0])
        self.assertEqual(invites[0], invites[1])
        self.assertRegex(invites[0], r"/\w{6}-\w{16}#")
        self.assertEqual((home / f".local/share/pong/host-{port}").stat().st_mode & 0o77, 0)
        with Bot("--host", "--port", port) as stranger:
            self.assertNotEqual(stranger.invite(), invites[0])

    def test_a_server_starts_on_the_first_format(self) -> None:
        state = folder()
        shutil.copy(ROOT / "tests/fixtures/state-1.db", state / "state.db")
        server = self.start(RestartableServer(state=state))
        self.assertEqual(server.matches(), {3: ("Zoë", "Bo", 0, 1)})
        self.assertEqual([(ban["range"], ban["days_left"]) for ban in server.ask("bans")],
                         [("2001:db8::/32", 30), ("203.0.113.9", 30)])
        self.assert_admits(f"pong://{server.address}/17QZZD-V601977JTV6X0YEW#0T44XFRDM6ZMZHVW")


class Bans(StateCase):
    def test_banning_a_player_on_ipv6_loopback_locks_nobody_else_out(self) -> None:
        server = self.start(RestartableServer(bind=None))
        self.start(Bot(f"http://[::1]:{server.port}/", "--websocket", "--name", "Ada"))
        self.assertRegex(server.admin("ban", server.player("Ada")["id"]).out[0], "^Banned ::1 ")
        self.assert_fails(run("pong-bot", f"http://[::1]:{server.port}/", "--websocket"), 1, "ban")
        self.assert_admits(server.address)

    def test_an_ipv6_ban_of_the_first_format_lets_ipv4_in(self) -> None:
        state = folder()
        shutil.copy(ROOT / "tests/fixtures/state-1.db", state / "state.db")
        with closing(sqlite3.connect(state / "state.db")) as database, database:
            database.execute("UPDATE bans SET address = zeroblob(16), bits = 64 WHERE bits = 32")
        server = self.start(RestartableServer(state=state))
        self.assertEqual(server.ask("bans")[0]["range"], "::/64")
        self.assert_admits(server.address)


class Folder(StateCase):
    def test_the_default_folder_is_made_for_its_owner_alone(self) -> None:
        home, systemd = folder(), folder()
        for env, below in [({}, ".local/state/pong/server-{}"),
                           ({"XDG_STATE_HOME": home / "x"}, "x/pong/server-{}"),
                           ({"STATE_DIRECTORY": systemd}, str(systemd))]:
            with Server(env={"HOME": home, **env}) as server:
                open_and_leave(server.address)
                state = home / below.format(server.port)
                self.assertTrue((state / "state.db").exists())
                self.assertEqual([x for x in (state, *state.iterdir()) if x.stat().st_mode & 0o77], [])
                asked = run("pong-server", "--port", server.port, "--admin", "bans",
                            env={"HOME": home, **env})
                self.assertEqual(asked.out, ["[]"])

    def test_admin_finds_the_systemd_units_server_with_no_option(self) -> None:
        mount("-t", "tmpfs", "tmpfs", "/var/lib")  # in this script's own mount namespace
        server = self.start(Server(env={"STATE_DIRECTORY": "/var/lib/pong-server"}))
        self.assertEqual(run("pong-server", "--admin", "rooms").out, ["[]"])
        self.assert_fails(run("pong-server", "--admin", "rooms", "--port", server.port + 1), 1,
                          f"has port {server.port}")

    def test_a_kubernetes_service_named_pong_udp_leaves_the_default_port_and_folder(self) -> None:
        server = self.start(Process("pong-server", env={"PONG_UDP_PORT": "udp://10.0.0.1:7000"}))
        server.wait_line(r"port 7664\b.*server-7664")

    def test_an_unwritable_folder_stops_the_start_unless_it_is_unnamed_and_empty(self) -> None:
        disk = self.disk()
        (disk / "pong/server-7001").mkdir(parents=True)
        shutil.copy(ROOT / "tests/fixtures/state-1.db", disk / "pong/server-7001/state.db")
        mount("-o", "remount,bind,ro", disk)
        for path in (disk, disk / "below", ROOT / "LICENSE"):
            self.assert_fails(run("pong-server", "--state-dir", path), 1, "Cannot use .*--state-dir")
        for env in ({"STATE_DIRECTORY": disk}, {"XDG_STATE_HOME": disk, "PONG_UDP_PORT": 7001}):
            self.assert_fails(run("pong-server", env=env), 1, "as user 0: Read-only.*Mount it")
        server = self.start(Server(env={"XDG_STATE_HOME": disk}))
        server.wait_line("Running from memory.*Read-only")
        self.assert_admits(open_and_leave(server.address))

    def test_a_state_that_is_deleted_under_the_server_is_saved_again(self) -> None:
        server = self.start(RestartableServer())
        invites = [open_and_leave(server.address)]
        server.admin("ban", "192.0.2.1")
        for delete in (lambda: shutil.rmtree(server.state), (server.state / "state.db").unlink,
                       (server.state / "state.db-wal").unlink):
            start = len(server.out)
            delete()
            server.wait_line("has been deleted", start=start)
            server.wait_line("being saved again", start=start)
            invites.append(open_and_leave(server.address))
        wait_for(lambda: server.admin("ban", "192.0.2.2").status == 0, "the admin socket")
        self.assert_fails(run("pong-server", "--port", spare_port(), "--state-dir", server.state), 1,
                          "in use by another server")
        server.kill()
        server = self.start(server.again())
        shutil.rmtree(server.state)
        server.stop()  # before it has had time to notice
        server = self.start(server.again())
        self.assertEqual(len(server.ask("bans")), 2)
        for invite in invites:
            self.assert_admits(invite)

    def test_a_server_says_so_when_it_cannot_save_again_and_overwrites_nothing(self) -> None:
        state = folder()
        server = self.start(WatchedServer("--state-dir", state))
        invite = open_and_leave(server.address)
        shutil.copy(ROOT / "tests/fixtures/state-1.db", state / "theirs")
        os.replace(state / "theirs", state / "state.db")
        server.wait_line("Cannot save the state.*another state.db")
        self.assertEqual(server.metrics()["state_saved"], 0)
        self.assertEqual(contents(state),
                         {"state.db": (ROOT / "tests/fixtures/state-1.db").read_bytes()})
        self.assert_admits(invite)
        os.remove(state / "state.db")
        server.wait_metric("state_saved", lambda saved: saved == 1)

    def test_two_servers_never_share_a_folder(self) -> None:
        server = self.start(RestartableServer())
        self.assert_fails(run("pong-server", "--port", spare_port(), "--state-dir", server.state), 1,
                          "in use by another server")
        self.assertEqual(server.ask("players"), [])

    def test_a_damaged_or_newer_database_is_left_as_it_is(self) -> None:
        server = self.start(RestartableServer())
        open_and_leave(server.address)
        server.stop()
        whole = (server.state / "state.db").read_bytes()

        def edited(sql: str) -> bytes:
            path = folder() / "state.db"
            path.write_bytes(whole)
            with closing(sqlite3.connect(path)) as database:
                database.executescript(sql)
            return path.read_bytes()

        for data, cause in [(b"not a database, but somebody's notes\n" * 99, "damaged"),
                            (whole[:len(whole) // 2], "damaged"),
                            (whole[:8192] + b"\xff" * 8192 + whole[16384:], "damaged"),
                            (edited("DROP TABLE bans"), "damaged"),
                            (edited("UPDATE server SET identity_seed = x'00'"), "damaged"),
                            (edited("PRAGMA application_id = 7"), "not Pong's"),
                            (edited("PRAGMA user_version = 3"), "newer version")]:
            state = folder()
            (state / "state.db").write_bytes(data)
            self.assert_fails(run("pong-server", "--state-dir", state), 1, f"{cause}.*left as it is")
            self.assertEqual(contents(state), {"state.db": data})

    def test_a_full_disk_stops_no_play_and_loses_nothing_once_there_is_space(self) -> None:
        disk = self.disk()
        server = self.start(RestartableServer(state=disk))
        earlier = open_and_leave(server.address)
        server.stop()
        fill(disk)
        server = self.start(server.again())
        self.assert_admits(earlier)
        later = open_and_leave(server.address)
        server.wait_line("Cannot save the state.*full")
        self.assertRegex(server.admin("ban", "192.0.2.1").out[0], "not yet saved")
        self.start(Bot(server.address)).trace.wait_phase("rally")
        os.remove(disk / "filler")
        server.wait_line("being saved again")
        server.kill()
        server = self.start(server.again())
        self.assert_admits(later)
        self.assertEqual(len(server.ask("bans")), 1)

    def test_a_smaller_server_keeps_the_rooms_that_fit(self) -> None:
        server = self.start(RestartableServer())
        self.start(Process("pong-bot", server.address, "--computer", "--players", 3))
        wait_for(lambda: len(server.ask("rooms")) == 3, "three rooms")
        server.stop()
        smaller = self.start(RestartableServer("--max-players", 2, state=server.state))
        smaller.wait_line("1 stored room")
        self.assertEqual(len(smaller.ask("rooms")), 2)


class Crowds(Case):
    def assert_reaches(self, address: str, players: int) -> None:
        wait_for(lambda: f'"players":{players},' in run("pong-server", "--status", address).out[0],
                 f"{players} players")

    def test_a_school_of_100_behind_one_address_gets_in(self) -> None:
        server = self.start(Server())
        self.start(Process("pong-bot", server.address, "--players", 100))
        self.assert_reaches(server.address, 100)

    def test_a_hosted_game_takes_all_33_from_one_address(self) -> None:
        port = spare_port()
        invite = self.start(Bot("--host", "--port", port)).invite()
        self.start(Process("pong-bot", invite, "--players", 32))
        self.assert_reaches(f"127.0.0.1:{port}", 33)
        self.assert_fails(run("pong-bot", invite), 1, "is full")


if __name__ == "__main__":
    isolate()  # to mount small disks, and because a home host listens on every address
    main()
