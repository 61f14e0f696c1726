"""How the window behaves on a real X server and a real Wayland compositor."""

import sys

from harness import Case, Process, Server, Trace, Xvfb, folder, isolate, main, run, wait_for
from windows import PLAIN, Window, own_y

# Sets a one-second timeout, and prints whether X11's screen saver has come on two seconds later.
SCREEN_SAVER = """
from ctypes import *
import time
x, xss = CDLL("libX11.so.6"), CDLL("libXss.so.1")
x.XOpenDisplay.restype = c_void_p
display, info = c_void_p(x.XOpenDisplay(None)), (c_long * 8)()
x.XSetScreenSaver(display, 1, 0, 1, 1)
x.XResetScreenSaver(display)
x.XSync(display, 0)
time.sleep(2)
xss.XScreenSaverQueryInfo(display, c_ulong(x.XDefaultRootWindow(display)), info)
print("on" if info[1] & 0xFFFFFFFF == 1 else "off", end="")
"""


class X11(Case):
    def geometry(self, game):
        game.wait_title("Pong")
        lines = game.xdotool("search", "--onlyvisible", "--class", "pong", "getwindowgeometry", "--shell")
        return {name: int(value) for name, value in (line.split("=") for line in lines.split())}

    def test_the_first_window_is_sized_from_the_desktop(self):
        for desktop, size in ((3840, 2160), (2560, 1440)), ((1366, 768), (1280, 720)):
            with Window(size=desktop) as game:
                window = self.geometry(game)
                self.assertEqual((window["WIDTH"], window["HEIGHT"]), size)

    def test_a_mouse_players_pointer_is_confined_in_play_and_free_in_the_menu(self):
        settings = folder() / "settings.ini"
        settings.write_text("window_width = 480\nwindow_height = 270\n")
        game = self.start(Window("--computer", "--settings", settings, size=(800, 600)))
        window = self.geometry(game)
        game.xdotool("mousemove", 400, 300, "windowfocus", window["WINDOW"])

        def pointer_leaves():
            where = game.xdotool("mousemove", 400, 220, "mousemove_relative", "--", -390, 0,
                                 "getmouselocation", "--shell")
            return int(where.split()[0].partition("=")[2]) < window["X"]

        for y in 310, 350, 380, 400:
            game.xdotool("mousemove", 400, y, "sleep", 0.1)
        game.wait_trace(lambda row: row.phase == "rally" and own_y(row) > 500, "the mouse to steer")
        self.assertFalse(pointer_leaves())
        game.keys("Escape")
        wait_for(pointer_leaves, "the pointer to be freed")

    def test_the_screen_saver_is_off_in_play_and_comes_back_afterwards(self):
        game = self.start(Window("--computer"))
        game.trace.wait_phase("countdown")
        self.assertEqual(game.tool(sys.executable, "-c", SCREEN_SAVER), b"off")
        game.point(5, 5)
        game.keys("Escape")
        wait_for(lambda: game.tool(sys.executable, "-c", SCREEN_SAVER) == b"on", "the screen saver")

    def test_a_replay_that_cannot_be_saved_is_reported(self):
        home = folder()
        (home / ".local/share/pong").mkdir(parents=True)
        (home / ".local/share/pong/replays").write_text("a file in the folder's place")
        game = self.start(Window("--computer", "--points", 1, home=home))
        game.trace.wait_phase("over", timeout=60)
        self.assertEqual(game.stop(), 0)
        self.assertRegex("".join(game.err),
                         "^pong: The replay was not saved in .*replays\\. The system says: Not a directory\\.$")


class Wayland(Case):
    def setUp(self):
        """Weston runs in a window of an X server, which gives it a keyboard."""
        runtime = folder()
        self.display = self.start(Xvfb(640, 480))
        self.env = {"XDG_RUNTIME_DIR": runtime, "WAYLAND_DISPLAY": "wayland-1"}
        weston = self.start(Process("weston", "--backend=x11-backend.so", "--use-pixman", "--no-config",
                                    "--width=640", "--height=480", "--socket=wayland-1",
                                    env={"XDG_RUNTIME_DIR": runtime, **self.display.env}))
        wait_for((runtime / "wayland-1").exists, lambda: f"a socket from {weston}")

    def test_the_software_renderer_starts_and_the_invite_is_copied_at_the_first_click(self):
        server, trace = self.start(Server()), Trace()
        self.start(Process("wl-copy", "--foreground", "old text", env=self.env))
        wait_for(lambda: run("wl-paste", env=self.env).out == ["old text"], "the old text")
        game = self.start(Process("pong", server.address, "--create", "--trace", trace.path,
                                  env={**self.env, **PLAIN, "SDL_VIDEODRIVER": "wayland"}))
        game.invite()
        trace.wait(lambda row: row.phase != "connecting", "the room")
        self.assertEqual(run("wl-paste", env=self.env).out, ["old text"])

        def copied_after_a_click():
            run("xdotool", "mousemove", 320, 400, "click", 1, "sleep", 0.5, env=self.display.env)
            return "".join(run("wl-paste", env=self.env).out) in game.out

        wait_for(copied_after_a_click, "the invite to be copied")


if __name__ == "__main__":
    isolate()
    main()
