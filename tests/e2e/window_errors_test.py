"""What pong says when it cannot do as it is asked: in one line, or in a window that stays open."""

import os
import socket
import subprocess

from harness import (BUILD, PATIENCE, Bot, Case, Server, Trace, Xvfb, folder, isolate, main, run,
                     spare_port, wait_for)
from windows import PLAIN, Window


class CommandLine(Case):
    def pong(self, *args):
        """With whatever audio this machine has, since that must add no line of its own."""
        display = self.start(Xvfb(640, 360))
        return run("pong", *args, env={**display.env, "SDL_RENDER_DRIVER": "software"})

    def test_wrong_usage_exits_with_2(self):
        for args, cause in ((["--hots"], "--host"), (["--level", "silly"], "classic, easy"),
                            (["--create"], "address"), (["--host", "--computer"], "just one"),
                            (["--port", 1234], "--host"), (["--host", "a"], "no address"),
                            (["pong://a/ABCDEF", "--create"], "invite"), (["a:99999"], "port")):
            self.assert_fails(run("pong", *args), 2, cause)

    def test_no_display(self):
        for env in {}, {"DISPLAY": ":9999"}:
            self.assert_fails(run("pong", env=env), 1, "cannot open a window.*DISPLAY")

    def test_files_that_cannot_be_used(self):
        damaged = folder() / "damaged.pongreplay"
        damaged.write_text("not a replay")
        self.assert_fails(run("pong", "--replay", damaged), 1, "damaged.pongreplay")
        self.assert_fails(run("pong", "--trace", folder() / "no/trace.csv"), 1, "no/trace.csv")

    def test_settings_print_without_a_window_and_a_bad_line_is_named(self):
        path = folder() / "settings.ini"
        printed = run("pong", "--print-settings", "--name", "Zoë", "--level", "HARD")
        self.assertEqual((printed.status, printed.err), (0, []))
        self.assertLessEqual({"name = Zoë", "level = hard"}, set(printed.out))
        path.write_text("\n".join(printed.out), encoding="utf-8")
        self.assertEqual(run("pong", "--print-settings", "--settings", path).out, printed.out)
        path.write_text("\n".join(printed.out).replace("hard", "soft"), encoding="utf-8")
        self.assert_fails(run("pong", "--print-settings", "--settings", path), 1, r"line \d+.*level")

    def test_settings_that_cannot_be_printed(self):
        full = run("sh", "-c", '"$0" --print-settings >/dev/full', BUILD / "pong")
        self.assert_fails(full, 1, "No space left")

    def test_a_room_opens_with_standard_output_closed_or_unread(self):
        server = self.start(Server())
        display = self.start(Xvfb(640, 360))
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for output in {"preexec_fn": lambda: os.close(1)}, {"stdout": writer}:
            trace = Trace()
            command = [BUILD / "pong", server.address, "--create", "--trace", trace.path]
            env = {**display.env, **PLAIN, "HOME": folder(), "LSAN_OPTIONS": os.environ["LSAN_OPTIONS"]}
            game = subprocess.Popen(command, env=env, **output)
            self.addCleanup(game.kill)
            joined = trace.wait(lambda row: row.own != "none", "a seat")
            trace.wait(lambda row: True, "frames after the invite", after_ms=joined.ms + 300)
            game.terminate()
            self.assertEqual(game.wait(PATIENCE), 0)

    def test_a_room_code_without_its_invite(self):
        self.assert_fails(self.pong("Q2ZTK0"), 1, "room code.*whole invite")

    def test_no_server(self):
        self.assert_fails(self.pong(f"127.0.0.1:{spare_port()}"), 1, "firewall.*UDP")

    def test_no_such_room_and_a_full_server(self):
        server = self.start(Server("--max-players", 1))
        self.assert_fails(self.pong(f"pong://{server.address}/ABCDEF"), 1, "no such room")
        self.start(Bot(server.address)).trace.wait_phase("countdown")
        self.assert_fails(self.pong(server.address), 1, "full")

    def test_port_in_use(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as holder:
            holder.bind(("127.0.0.1", 0))
            port = holder.getsockname()[1]
            self.assert_fails(self.pong("--host", "--port", port), 1, f"{port}.*in use")


class Menu(Case):
    def test_dialling_can_be_cancelled_and_a_failure_leaves_the_window_working(self):
        server = self.start(Server())
        window = self.start(Window())
        window.choose("Join a game")
        window.wait_title("Pong - Join a game")
        window.enter(f"127.0.0.1:{spare_port()}")
        window.wait_title("Pong - Server")
        window.keys("Return")
        window.wait_title("Pong - Connecting")
        window.keys("Escape", "Escape")
        window.wait_title("Pong - Join a game")
        window.keys("ctrl+a")
        window.enter(f"pong://{server.address}/ABCDEF-FEDCBA9876543210")
        window.wait_title("Pong - No such room")
        wait_for(lambda: "no such room" in "".join(window.err), "the cause")
        window.keys("Escape")
        window.wait_title("Pong - Join a game")
        self.assertEqual(window.stop(), 0)

    def test_a_link_from_the_desktop_fails_in_the_window(self):
        server = self.start(Server())
        window = self.start(Window("--keep-open", f"pong://{server.address}/ABCDEF-FEDCBA9876543210"))
        window.wait_title("Pong - No such room")


if __name__ == "__main__":
    isolate()
    main()
