"""The page in real browsers, worked through WebDriver with real keys and fingers.

Call enter_network() first: a browser runs only inside a network namespace."""

import base64
import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
import unittest
import urllib.error
import urllib.request

from harness import ROOT, Process, Server, Trace, Xvfb, folder, isolate, spare_port, wait_for

# Not loopback's usual address, which browsers trust as they trust https.
HOST = "10.76.64.1"
PHONE, PHONE_ON_ITS_SIDE, TABLET, DESKTOP = (360, 740), (740, 360), (768, 1024), (1280, 720)
KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "Tab": "\ue004", "Left": "\ue012", "Up": "\ue013",
        "Right": "\ue014", "Down": "\ue015", "Control": "\ue009"}
SLOW_START_SECONDS = 120
DOUBLE_CLICK_SECONDS = 0.5

# Moves the mouse with the ball, from inside the page, where no command's delay is in the way.
FOLLOW_BALL = """
window.following = setInterval(() => {
    const row = window.pongTrace().slice(-400).split("\\n").slice(-2)[0].split(",");
    const scale = Math.min(Math.max(innerWidth, innerHeight) / 1280, Math.min(innerWidth, innerHeight) / 720);
    const offset = (row[4] - 360) * scale;
    const [x, y] = innerWidth > innerHeight ? [0, offset] : [offset, 0];
    document.getElementById("canvas").dispatchEvent(
        new MouseEvent("mousemove", {clientX: innerWidth / 2 + x, clientY: innerHeight / 2 + y}));
}, 50)"""


def enter_network():
    if not (ROOT / "build/web/page/index.html").exists():
        raise unittest.SkipTest("needs the page; ./run web builds it")
    isolate()
    subprocess.run(["ip", "address", "replace", f"{HOST}/32", "dev", "lo"], check=True)


class PageServer(Server):
    """A pong-server whose page is at `url`."""

    def __init__(self, *args, **options):
        super().__init__(*args, **{"bind": HOST, **options})
        self.url = f"http://{self.address}/"


class PageTrace(Trace):
    """The trace of the page that is open. Its `ms` is on that page's own clock."""

    def __init__(self, browser):
        super().__init__()
        self.browser, self.length = browser, 0

    def rows(self, after_ms=0):
        more = self.browser.script("return window.pongTrace().slice(arguments[0])", self.length)
        self.length += len(more)
        with self.path.open("a") as file:
            file.write(more)
        return super().rows(after_ms)


class Browser(contextlib.ExitStack):
    """One browser with an empty profile. A subclass starts it, and may carry its commands."""

    by_touch = False

    def __init__(self):
        assert "PONG_ISOLATED" in os.environ, "call enter_network() first"
        super().__init__()
        self.port = spare_port()
        self.session = self.trace = None
        self.clicked_at = 0

    def launch(self, *command, **options):
        if not shutil.which(command[0]):
            raise unittest.SkipTest(f"needs {command[0]}")
        # As the first process of its own namespace, it takes all of its children with it.
        self.enter_context(Process("unshare", "--pid", "--fork", "--kill-child", "--mount-proc",
                                   *command, **options))

        def listening():
            with contextlib.suppress(OSError):
                return socket.create_connection(("127.0.0.1", self.port))
        return wait_for(listening, f"{command[0]} to start", SLOW_START_SECONDS)

    def begin_session(self, capabilities):
        self.session = "/session"
        self.session += "/" + self.command("", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]

    def command(self, path, body=None):
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}{self.session}{path}",
                                         None if body is None else json.dumps(body).encode())
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(request, timeout=SLOW_START_SECONDS) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(f"{path}: {error.read().decode()[:500]}") from None

    def script(self, source, *args):
        return self.command("/execute/sync", {"script": source, "args": list(args)})

    def open(self, link):
        """Opens a link with ?trace, and waits for the game's first frame."""
        page, mark, room = link.partition("#")
        self.command("/url", {"url": f"{page}?trace{mark}{room}"})
        self.wait_started()

    def join(self, link):
        """Opens a room's link, and goes in."""
        self.open(link)
        self.choose("Play")

    def reload(self):
        self.command("/refresh", {})
        self.wait_started()

    def wait_started(self):
        wait_for(lambda: self.script("return document.getElementById('loading')?.hidden"),
                 lambda: f"the game: {self.script('return document.body.innerText')} {self.errors()}")
        self.trace = PageTrace(self)

    @contextlib.contextmanager
    def hidden(self):
        """Behind another tab."""
        own = self.command("/window")
        self.command("/window", {"handle": self.command("/window/new", {"type": "tab"})["handle"]})
        yield
        self.command("/window", {"handle": own})

    def back(self):
        """The browser's own Back, which may stay in the page."""
        self.command("/back", {})

    def file(self, path):
        """One of the game's files as it now has it, or None. The path is from its home folder."""
        return self.script("return window.pongFile(arguments[0])", path)

    def shown_text(self):
        """What the page shows outside its canvas."""
        return self.script("return document.body.innerText")

    def errors(self):
        return self.script("return window.pongErrors ? window.pongErrors() : ['not the game']")

    def title(self):
        return self.script("return document.title")

    def wait_title(self, title):
        wait_for(lambda: self.title() == title, lambda: f"{title!r}, not {self.title()!r}")

    def link(self):
        """What the address bar holds, as a player would send it."""
        return self.script("return location.href").replace("?trace", "")

    def downloads(self):
        """The address of each thing that this page has fetched, and its bytes on the wire."""
        return self.script("return performance.getEntries().filter(entry => 'transferSize' in entry)"
                           ".map(entry => [entry.name, entry.transferSize])")

    def frame_work_ms(self, seconds):
        """Waits that long, and gives what the game spent on each frame meanwhile."""
        skipped = self.script("return window.pongFrameTimes().length")
        time.sleep(seconds)
        return self.script("return window.pongFrameTimes()")[skipped:]

    def now_ms(self):
        return self.script("return performance.now()")

    def wait_trace(self, condition, what, **options):
        """The first frame from now on that meets the condition."""
        return self.trace.wait(condition, what, after_ms=self.now_ms(), **options)

    def act(self, *sources):
        self.command("/actions", {"actions": list(sources)})

    def keys(self, *keys):
        self.act({"type": "key", "id": "keys", "actions": [
            {"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")]})

    def hold(self, key, kind="keyDown"):
        self.act({"type": "key", "id": "keys", "actions": [{"type": kind, "value": KEYS.get(key, key)}]})

    def point(self, x, y, click=False):
        """Moves the mouse to a place in CSS pixels."""
        self.act({"type": "pointer", "id": "mouse", "actions": [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp") if click)]})

    def touch(self, *strokes):
        """Each stroke is one finger's places, in CSS pixels. A stroke of one place is a tap."""
        def finger(number, places):
            first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
                            for x, y in places]
            return {"type": "pointer", "id": f"finger{number}", "parameters": {"pointerType": "touch"},
                    "actions": [first, {"type": "pointerDown", "button": 0}, *rest,
                                {"type": "pointerUp", "button": 0}]}
        self.act(*(finger(*numbered) for numbered in enumerate(strokes)))

    def follow_ball(self):
        self.script(FOLLOW_BALL)

    def stop_following(self):
        self.script("clearInterval(window.following)")

    def find(self, label):
        """The x, y, width and height of a widget, once it is on the screen."""
        return wait_for(lambda: self.script("return window.pongFind(arguments[0])", label),
                        lambda: f"{label!r} on {self.title()!r}")

    def choose(self, label):
        """Taps or clicks a widget. A finger first scrolls to it, if need be."""
        width, height = self.script("return [innerWidth, innerHeight]")
        x, y, w, h = self.find(label)
        while self.by_touch and not 0 <= y <= height - h:
            step = height / 8 if y < 0 else -height / 8
            self.touch([(width / 2, height / 2 + step * i) for i in range(4)])
            before, (x, y, w, h) = y, self.find(label)
            assert y != before, f"{label!r} cannot be scrolled to"
        if self.by_touch:
            self.touch([(x + w / 2, y + h / 2)])
        else:
            # The second click of a double click presses nothing that the first did not.
            time.sleep(max(self.clicked_at + DOUBLE_CLICK_SECONDS + 0.1 - time.monotonic(), 0))
            self.point(x + w / 2, y + h / 2, click=True)
            self.clicked_at = time.monotonic()

    def screenshot(self, path):
        with open(path, "wb") as file:
            file.write(base64.b64decode(self.command("/screenshot")))


class Chromium(Browser):
    """Headless, and a touch device unless `size` is DESKTOP. Given an Xvfb, it is a real window."""

    def __init__(self, size=DESKTOP, density=1, args=(), display=None, profile=None):
        super().__init__()
        self.saved_files = folder()
        self.by_touch = size != DESKTOP and not display
        self.launch("chromedriver", f"--port={self.port}", env=display and display.env).close()
        window = ["--window-position=0,0", "--window-size=%d,%d" % size] if display else ["--headless"]
        options = {
            # Its own sandbox will not start as root, which it is inside the namespace.
            "args": ["--no-sandbox", "--disable-background-networking", "--disable-component-update",
                     "--no-proxy-server", "--disable-dev-shm-usage", f"--user-data-dir={profile or folder()}",
                     *window, *args],
            "excludeSwitches": ["disable-background-timer-throttling", "enable-automation"]}
        if not display:
            options["mobileEmulation"] = {"deviceMetrics": {
                "width": size[0], "height": size[1], "pixelRatio": density, "touch": self.by_touch,
                "mobile": self.by_touch}}
        self.begin_session({"goog:chromeOptions": options})

    @contextlib.contextmanager
    def frozen(self):
        """As a phone does to a tab while another app is in use."""
        self.devtools("Page.setWebLifecycleState", state="frozen")
        yield
        self.devtools("Page.setWebLifecycleState", state="active")
        with self.hidden():
            pass  # Chromium leaves a thawed tab hidden until it is switched to

    def devtools(self, method, **parameters):
        return self.command("/goog/cdp/execute", {"cmd": method, "params": parameters})


class WebKit(Browser):
    def __init__(self):
        super().__init__()
        display = self.enter_context(Xvfb(1024, 768))
        self.launch("WebKitWebDriver", f"--port={self.port}", env=display.env).close()
        self.begin_session({"acceptInsecureCerts": True})


class Firefox(Browser):
    """Debian has no WebDriver server for it, so this speaks Marionette, which lies beneath one."""

    COMMANDS = {"": "NewSession", "/url": "Navigate", "/refresh": "Refresh", "/back": "Back",
                "/actions": "PerformActions",
                "/execute/sync": "ExecuteScript", "/screenshot": "TakeScreenshot"}

    def __init__(self):
        super().__init__()
        profile = folder()
        (profile / "user.js").write_text(f'user_pref("marionette.port", {self.port});\n')
        connection = self.enter_context(self.launch(
            "firefox-esr", "--headless", "--marionette", "--window-size=900,600", "--profile", profile))
        self.stream = self.enter_context(connection.makefile("rwb"))
        self.read_message()
        self.command("", {"acceptInsecureCerts": True})

    def read_message(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def command(self, path, body=None):
        if path == "/execute/sync":
            body = {**body, "sandbox": None}  # among the page's own variables
        message = json.dumps([0, 1, f"WebDriver:{self.COMMANDS[path]}", body or {}]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.read_message()
        assert not error, f"{path}: {error['message']}"
        return result.get("value") if result else None
