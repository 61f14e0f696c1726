"""--admin backup and --restore, and a state that root has put out of the server's reach."""

import os
import pty
import shutil
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from harness import BUILD, PATIENCE, ROOT, Bot, Case, Process, folder, main, run, spare_port
from restartable import RestartableServer

NOBODY = 65534


def server_command(state: Path, *args: object, **streams: object) -> subprocess.CompletedProcess:
    return subprocess.run([BUILD / "pong-server", "--state-dir", state, *map(str, args)],
                          timeout=PATIENCE, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
                                               **streams})


def files(state: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in state.iterdir() if file.is_file()}


class BackupCase(Case):
    def setUp(self) -> None:
        """A running server with one invite and one ban, which are only in its write-ahead log."""
        self.server = self.start(RestartableServer())
        with Bot(self.server.address, "--create") as bot:
            self.invite = bot.invite()
            bot.finish()
        self.server.admin("ban", "192.0.2.1")

    def back_up(self) -> bytes:
        done = server_command(self.server.state, "--admin", "backup")
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return done.stdout

    def assert_whole(self, state: Path) -> None:
        """The invite pins the identity, so it shows that too."""
        server = self.start(RestartableServer(state=state, port=self.server.port))
        self.assertEqual([ban["range"] for ban in server.ask("bans")], ["192.0.2.1"])
        visit = run("pong-bot", self.invite, "--seconds", 0.1)
        self.assertEqual(visit.status, 0, str(visit))
        server.stop()


class Backup(BackupCase):
    def test_a_backup_of_a_running_server_restores_everything(self) -> None:
        before = set(os.listdir(self.server.state))
        backup = folder() / "pong.db"
        backup.write_bytes(self.back_up())
        self.assertEqual(set(os.listdir(self.server.state)), before)
        with closing(sqlite3.connect(f"file:{backup}?mode=ro", uri=True)) as database:
            self.assertEqual(database.execute("SELECT count(*) FROM invites").fetchone(), (1,))
        self.assertEqual(os.listdir(backup.parent), ["pong.db"])
        self.server.kill()
        for source, streams in [(backup, {}), ("-", {"input": backup.read_bytes()})]:
            state = folder() / "new"
            self.assertEqual(server_command(state, "--restore", source, **streams).returncode, 0)
            self.assertEqual({file.name: file.stat().st_mode & 0o777 for file in state.iterdir()},
                             {"lock": 0o600, "state.db": 0o600})
            self.assert_whole(state)

    def test_a_restore_keeps_what_it_replaces_and_that_can_be_restored_in_turn(self) -> None:
        state = self.server.state
        self.server.kill()
        for kept in ("replaced-1.db", "replaced-2.db"):
            done = server_command(state, "--restore", ROOT / "tests/fixtures/state-1.db")
            self.assertIn(kept, done.stdout.decode())
        with self.server.again() as old:
            self.assertEqual(len(old.ask("bans")), 2)
        self.assertEqual(server_command(state, "--restore", state / "replaced-1.db").returncode, 0)
        self.assert_whole(state)

    def test_a_bad_backup_or_a_running_server_changes_nothing(self) -> None:
        state, whole = self.server.state, self.back_up()
        self.assertIn(b"server is running", server_command(state, "--restore", "-", input=whole).stderr)
        self.server.stop()
        before = files(state)
        newer = whole[:63] + b"\x63" + whole[64:]
        for data, cause in [(b"", b"not a whole"), (b"notes\n" * 999, b"not a whole"),
                            (whole[:-4096], b"not a whole"), (whole[:-1], b"not a whole"),
                            (whole.replace(b"\n", b"\r\n"), b"not a whole"), (newer, b"newer")]:
            done = server_command(state, "--restore", "-", input=data)
            self.assertEqual(done.returncode, 1, len(data))
            self.assertIn(cause, done.stderr)
        for source in (folder() / "missing", folder()):
            self.assertIn(b"cannot be read", server_command(state, "--restore", source).stderr)
        self.assertEqual(files(state), before)
        self.assertEqual(server_command("none", "--restore", "-", input=whole).returncode, 2)

    def test_a_terminal_is_refused_and_a_full_disk_is_an_error(self) -> None:
        for end in (ends := pty.openpty()):
            self.addCleanup(os.close, end)
        for args, stream in [(("--admin", "backup"), "stdout"), (("--restore", "-"), "stdin")]:
            done = server_command(self.server.state, *args, **{stream: ends[1]})
            self.assertEqual(done.returncode, 2)
            self.assertIn(b"terminal", done.stderr)
        with open("/dev/full", "wb") as full:
            done = server_command(self.server.state, "--admin", "backup", stdout=full)
        self.assertEqual(done.returncode, 1)


@unittest.skipUnless(os.geteuid() == 0, "it needs a second user")
class Root(BackupCase):
    def setUp(self) -> None:
        super().setUp()
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.program = shutil.copy(BUILD / "pong-server", self.home)
        self.state = self.home / "pong/server-7001"
        self.state.mkdir(parents=True)
        for path in (self.home, self.state.parent, self.state):
            os.chown(path, NOBODY, NOBODY)

    def as_nobody(self) -> list[object]:
        return ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", self.program,
                "--bind", "127.0.0.1"]

    def test_a_backup_that_root_copied_in_stops_the_start_and_the_cure_works(self) -> None:
        port = spare_port()
        state = self.state.rename(self.state.with_name(f"server-{port}"))
        (state / "state.db").write_bytes(self.back_up())
        for env in ({"STATE_DIRECTORY": state}, {"XDG_STATE_HOME": self.home}):
            refused = run(*self.as_nobody(), "--port", port, env=env)
            self.assert_fails(refused, 1, f"as user {NOBODY}: .*state.db belongs to user 0")
        subprocess.run(refused.err[0].split('"')[1], shell=True, check=True)
        server = self.start(Process(*self.as_nobody(), "--port", port, env=env))
        server.wait_line(self.invite.partition("#")[2])

    def test_what_root_restores_the_servers_user_can_open(self) -> None:
        backup = self.back_up()
        for prepare in (lambda: None, lambda: shutil.rmtree(self.state),
                        lambda: (os.chown(self.state, 0, 0), self.state.chmod(0o777))):
            prepare()
            self.assertEqual(server_command(self.state, "--restore", "-", input=backup).returncode, 0)
            self.assert_servers_user_can_use_it()

    def assert_servers_user_can_use_it(self) -> None:
        server = self.start(Process(*self.as_nobody(), "--port", spare_port(), "--state-dir", self.state))
        server.wait_line(self.invite.partition("#")[2])
        self.assertEqual(server_command(self.state, "--admin", "backup").returncode, 0)
        self.assertEqual({file.stat().st_uid for file in self.state.iterdir()}, {NOBODY})
        server.stop()


if __name__ == "__main__":
    main()
