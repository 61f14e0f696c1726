"""A real pong window on a display of its own, worked with real keys and a real mouse."""

import ctypes
import os
import subprocess

from harness import PATIENCE, Process, Trace, Xvfb, folder, now_ms, wait_for

PLAIN = {"SDL_RENDER_DRIVER": "software", "SDL_AUDIODRIVER": "dummy"}

# The keys that lead from the menu's first entry to each of the others. Esc goes to the last one.
MORE = (*["Tab"] * 4, "Return")
MENU = {"Play the computer": (), "Invite a friend": ("Tab",), "Join a game": ("Tab",) * 3,
        "Two players": MORE, "Last server": (*MORE, *["Tab"] * 4),
        "Replays": ("Escape", "Left", "Left"), "Settings": ("Escape", "Left")}


def own_y(row):
    return getattr(row, f"{row.own}_y", None)


class Window(Process):
    """pong, filling a new display. `home` carries its files from one run to the next."""

    def __init__(self, *args, size=(640, 360), home=None, env=PLAIN, host=None):
        self.size, self.host = size, host
        self.prefix = host.prefix if host else []
        self.home = home or folder()
        self.settings = self.home / ".config/pong/settings.ini"
        self.display = Xvfb(*size, host=host)
        self.trace = Trace(writer=self)
        self.focus_file = folder() / "focus"
        super().__init__("pong", *args, "--trace", self.trace.path,
                         env={**self.display.env, "HOME": self.home,
                              "PONG_FOCUS_FILE": self.focus_file, **env}, host=host)

    def __exit__(self, *_):
        with self.display:
            super().__exit__()

    def tool(self, *command):
        return subprocess.run([*self.prefix, *map(str, command)], capture_output=True, check=False,
                              env={**os.environ, **self.display.env}, timeout=PATIENCE).stdout

    def xdotool(self, *args):
        return self.tool("xdotool", *args).decode().strip()

    def title(self):
        return self.xdotool("search", "--onlyvisible", "--class", "pong", "getwindowname")

    def saved(self):
        return self.settings.read_text(encoding="utf-8") if self.settings.exists() else ""

    def wait_title(self, title):
        """Each screen names itself in the title: the menu and a match in play are plain "Pong"."""
        wait_for(lambda: self.title() == title, lambda: f"{title!r}, not {self.title()!r}: {self}")

    def keys(self, *keys):
        self.xdotool("key", *keys)

    def choose(self, entry):
        """Opens an entry of the menu, wherever its focus is."""
        self.wait_title("Pong")
        self.keys("Escape", "Tab", "Tab", *MENU[entry], "Return")

    def focus(self):
        """The id of the control that has the focus."""
        return wait_for(lambda: self.focus_file.exists() and self.focus_file.read_text(), "a focus")

    def press(self, control):
        """Tabs to the control with that id, and presses Enter."""
        passed = []
        while (focus := self.focus()) != control:
            assert focus not in passed, f"{control!r} is not among {passed}"
            passed.append(focus)
            self.keys("Tab")
            wait_for(lambda: self.focus() != passed[-1], "the focus to move")
        self.keys("Return")

    def leave_match(self):
        """From a match's open menu, whose last button is Leave."""
        self.keys("shift+Tab", "Return")

    def press_close(self):
        """Sends the message that a window manager's close button does."""
        window = int(self.xdotool("search", "--onlyvisible", "--class", "pong"))
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.display.env["DISPLAY"].encode()))
        protocols, delete = (xlib.XInternAtom(display, name, 0)
                             for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message = (ctypes.c_long * 24)(33, 0, 0, 0, window, protocols, 32, delete)
        xlib.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0), client_message)
        xlib.XCloseDisplay(display)

    def enter(self, text):
        self.xdotool("type", "--", text)
        self.keys("Return")

    def point(self, x, y):
        """In court units."""
        self.xdotool("mousemove", round(x * self.size[0] / 1280), round(y * self.size[1] / 720))

    def click(self, x, y):
        """A click counts only on what has been on the screen long enough to be seen."""
        self.point(x, y)
        self.xdotool("sleep", 0.5, "click", 1)

    def wait_trace(self, condition, what):
        """The first frame from now on that meets the condition."""
        return self.trace.wait(condition, what, after_ms=now_ms())

    def wait_rest(self):
        """Where the player's paddle is once it has stood still for ten frames."""
        since = now_ms()
        wait_for(lambda: len(rows := self.trace.rows(since)) >= 10
                 and len({own_y(row) for row in rows[-10:]}) == 1, "the paddle to rest")
        return own_y(self.trace.rows()[-1])

    def clipboard(self):
        return self.tool("xclip", "-selection", "clipboard", "-out").decode()

    def copy(self, text):
        """Returns the process that holds the text on the clipboard."""
        owner = Process("xclip", "-selection", "clipboard", "-quiet", env=self.display.env,
                        host=self.host)
        owner.popen.stdin.write(text)
        owner.popen.stdin.close()
        wait_for(lambda: self.clipboard() == text, "the clipboard")
        return owner

    def screenshot(self):
        """A function from a place in court units to its red, green and blue."""
        pixels = self.tool("import", "-silent", "-window", "root", "-depth", 8, "rgb:-")
        width, height = self.size

        def colour(x, y):
            at = 3 * (int(y * height / 720) * width + int(x * width / 1280))
            return tuple(pixels[at:at + 3])
        return colour
