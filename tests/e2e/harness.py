"""What the end-to-end tests and the benchmarks share: real processes, traces and networks.

Everything that is started here is a context manager, and is also ended when Python exits."""

import atexit
import contextlib
import csv
import ctypes
import json
import os
import random
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PONG_BUILD", ROOT / "build")).resolve()
PATIENCE = 30  # seconds; only a failing test waits this long
os.environ["LSAN_OPTIONS"] = f"suppressions='{ROOT}/tests/e2e/leaks.supp':print_suppressions=0"
_SCRATCH = tempfile.TemporaryDirectory(prefix="pong-")


def folder():
    """A new empty folder."""
    return Path(tempfile.mkdtemp(dir=_SCRATCH.name))


def now_ms():
    """The clock of a trace's `ms` column."""
    return time.monotonic() * 1000


def wait_for(condition, what, timeout=PATIENCE):
    """Returns the first true value of condition(). `what` may be a function, called on failure.
    It asks often at first, so that a benchmark can time a short wait to within a tenth."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        if waited > timeout:
            raise AssertionError(f"waited {timeout} s for {what() if callable(what) else what}")
        time.sleep(min(0.001 + waited / 10, 0.03))
    return value


def ports_in_use():
    """Every UDP and TCP port that a socket holds in this network namespace."""
    tables = [Path("/proc/thread-self/net", name) for name in ("udp", "udp6", "tcp", "tcp6")]
    return {int(row.split()[1].rpartition(":")[2], 16)
            for table in tables if table.exists() for row in table.read_text().splitlines()[1:]}


def spare_port():
    """Free for UDP and TCP, and below the range that the system hands out, so that no client takes
    it in the meantime. An abstract socket, held until Python exits, keeps it from other tests.

    It is never bound to try it: a child that another thread forks at that moment would hold the
    trial socket, and so the port, until it has called exec."""
    claim = socket.socket(socket.AF_UNIX)
    atexit.register(claim.close)
    taken = ports_in_use()
    while True:
        port = random.SystemRandom().randrange(10000, 32000)
        with contextlib.suppress(OSError):
            if port not in taken:
                claim.bind(f"\0pong-test-port-{port}")
                return port


class Process:
    """A program whose output gathers in `out` and `err`, as lists of lines.

    It gets an empty home, no display and no PONG_ variables, unless `env` gives them. A program
    whose name starts with "pong" comes from the build folder. `host` is a Host to run it on."""

    def __init__(self, program, *args, env=None, host=None, cwd=None):
        path = BUILD / program if str(program).startswith("pong") else program
        self.command = [*(host.prefix if host else []), str(path), *map(str, args)]
        inherited = {name: value for name, value in os.environ.items()
                     if not name.startswith(("PONG_", "XDG_", "DISPLAY", "WAYLAND_"))}
        given = {name: str(value) for name, value in (env or {}).items()}
        self.popen = subprocess.Popen(
            self.command, env={**inherited, "HOME": str(folder()), **given}, cwd=cwd,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            encoding="utf-8", errors="replace")
        self.pid = self.popen.pid
        self.out, self.err = [], []
        self._readers = [threading.Thread(target=self._gather, args=pair, daemon=True) for pair in
                         ((self.popen.stdout, self.out), (self.popen.stderr, self.err))]
        for reader in self._readers:
            reader.start()
        atexit.register(self.kill)

    @staticmethod
    def _gather(stream, lines):
        with stream:
            for line in stream:
                lines.append(line.rstrip("\n"))

    def __str__(self):
        return "\n".join([" ".join(self.command), *self.out[-20:], *self.err[-40:]])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        reports = [line for line in self.err if re.search("Sanitizer|runtime error:", line)]
        assert not reports, str(self)

    def running(self):
        return self.popen.poll() is None

    def wait_line(self, pattern, timeout=PATIENCE, start=0):
        """The first match of a regular expression on standard output, from line `start` on."""
        def found():
            ended = not self._readers[0].is_alive()
            match = next(filter(None, (re.search(pattern, x) for x in self.out[start:])), None)
            assert match or not ended, f"ended without printing {pattern!r}: {self}"
            return match
        return wait_for(found, lambda: f"{pattern!r} from {self}", timeout)

    def invite(self):
        return self.wait_line(r"pong://\S+")[0]

    def signal(self, number):
        self.popen.send_signal(number)

    def wait(self, timeout=PATIENCE):
        """The exit status, once all output has been read."""
        wait_for(lambda: not self.running(), lambda: f"the end of {self}", timeout)
        self.popen.stdin.close()
        for reader in self._readers:
            reader.join(timeout)
        return self.popen.returncode

    def stop(self):
        self.signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        self.popen.kill()
        return self.wait()

    def cpu_seconds(self):
        """Of all its threads, those that have ended included."""
        clock = ctypes.c_int()
        assert ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock)) == 0, str(self)
        return time.clock_gettime(clock.value)

    def memory_kb(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1])


def run(program, *args, timeout=PATIENCE, **options):
    """Runs a program to its end. The Process that comes back has `status` and `seconds` too."""
    began = time.monotonic()
    with Process(program, *args, **options) as process:
        process.status = process.wait(timeout)
    process.seconds = time.monotonic() - began
    return process


class Trace:
    """A --trace file, read while it grows. A row has one attribute for each column."""

    WORDS = ("phase", "own", "left_seat", "right_seat")

    def __init__(self, path=None, writer=""):
        """`writer` is the Process that writes it, whose output explains a wait that fails."""
        self.path, self._writer = Path(path or folder() / "trace.csv"), writer
        self._rows, self._columns, self._offset = [], None, 0

    def rows(self, after_ms=0):
        if self.path.exists():
            with self.path.open("rb") as file:
                file.seek(self._offset)
                whole, newline, _ = file.read().rpartition(b"\n")
            self._offset += len(whole + newline)
            for cells in csv.reader(whole.decode().splitlines()):
                if self._columns is None:
                    self._columns = cells
                    continue
                self._rows.append(SimpleNamespace(**{
                    name: cell if name in self.WORDS else float(cell)
                    for name, cell in zip(self._columns, cells)}))
        return [row for row in self._rows if row.ms > after_ms]

    def wait(self, condition, what, after_ms=0, timeout=PATIENCE):
        """The first row later than `after_ms` that meets the condition."""
        return wait_for(lambda: next(filter(condition, self.rows(after_ms)), None),
                        lambda: f"{what}; the last row is {self._rows[-1:]}\n{self._writer}", timeout)

    def wait_phase(self, phase, **options):
        return self.wait(lambda row: row.phase == phase, f"phase {phase}", **options)


def score(row):
    return int(row.left_score), int(row.right_score)


def seat(row, side):
    """Who moves that side's paddle: "player" or "computer"."""
    return getattr(row, f"{side}_seat")


def both_seated(row):
    """True once this player and another have the seats. Before a game is joined, both read "player"."""
    return row.own != "none" and row.left_seat == row.right_seat == "player"


def two_players(row):
    """True of a row that shows a rally between two people."""
    return row.phase == "rally" and row.left_seat == row.right_seat == "player"


class Server(Process):
    """A pong-server that is ready at `address`: by default, a spare port on loopback."""

    def __init__(self, *args, port=None, bind="127.0.0.1", **options):
        self.port = port or spare_port()
        self.address = f"{bind or '127.0.0.1'}:{self.port}"
        super().__init__("pong-server", "--port", self.port, *(["--bind", bind] if bind else []),
                         *args, **options)
        self.wait_line(rf"\b{self.port}\b")

    def status(self):
        return json.loads(run("pong-server", "--status", self.address).out[0])


class Bot(Process):
    """A pong-bot that writes a `trace`."""

    def __init__(self, *args, **options):
        self.trace = Trace(writer=self)
        super().__init__("pong-bot", *args, "--trace", self.trace.path, **options)

    def result(self, timeout=PATIENCE):
        """Waits for the bot to end well, and returns its totals."""
        assert self.wait(timeout) == 0, str(self)
        return json.loads(self.out[-1])

    def finish(self):
        """Makes the bot say goodbye now, and returns its totals."""
        self.signal(signal.SIGTERM)
        return self.result()


class Relay(Process):
    """A pong-relay at `address`: one player's link to the server at `target`."""

    def __init__(self, target, *args, link="lan", **options):
        super().__init__("pong-relay", target, "--link", link, *args, **options)
        self.address = self.wait_line(r"127\.0\.0\.1:\d+")[0]

    def tell(self, command):
        """Returns the time at which the relay obeyed, on the traces' clock."""
        start = len(self.out)
        print(command, file=self.popen.stdin, flush=True)
        return float(self.wait_line(r"^ok (\S+)", start=start)[1])

    def reroute(self, invite):
        """The same invite, through this relay."""
        return re.sub(r"(?<=pong://)[^/]+", self.address, invite)


class Xvfb(Process):
    """An X server on a spare display. Pass its `env` to the programs that are to use it."""

    def __init__(self, width=1280, height=720, args=(), **options):
        # Its process id is its display's number. Any number looks free in a network namespace, and
        # two servers with the same one would share a keymap file.
        super().__init__("sh", "-c", 'exec Xvfb ":$$" "$@"', "Xvfb", "-displayfd", 1,
                         "-screen", 0, f"{width}x{height}x24",
                         "-nolisten", "tcp", "-nolisten", "unix", "-noreset", *args, **options)
        self.env = {"DISPLAY": ":" + self.wait_line(r"^\d+$")[0], "LC_ALL": "C.UTF-8"}


def isolate():
    """Starts this script again as root of new user, network and mount namespaces, in which only
    loopback is up. Call it first in anything that may broadcast. Raises SkipTest if it cannot."""
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if os.environ.get("PONG_ISOLATED") == str(os.getpid()):
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
        return
    unshare = ["unshare", "--map-root-user", "--net", "--mount"]
    trial = run(*unshare, "true")
    if trial.status != 0:
        raise unittest.SkipTest(f"cannot make a network namespace: {' '.join(trial.err)}")
    os.environ["PONG_ISOLATED"] = str(os.getpid())
    _SCRATCH.cleanup()
    os.execvp("unshare", [*unshare, sys.executable, *sys.argv])


class Host(Process):
    """A machine of its own: a network namespace. Needs isolate()."""

    def __init__(self):
        assert "PONG_ISOLATED" in os.environ, "call isolate() first"
        super().__init__("unshare", "--net", "sh", "-c", "ip link set lo up && echo up && exec cat")
        self.wait_line("up")
        self.prefix = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        self._hosts = None

    def resolve(self, name, *addresses):
        """Makes the name lead to these addresses, on this machine alone. The first call must come before
        its programs start, and later calls reach those that are running."""
        if not self._hosts:
            self._hosts = folder() / "hosts"
            self.prefix += ["unshare", "--mount", "sh", "-ec", 'mount --bind "$0" /etc/hosts; exec "$@"',
                            str(self._hosts)]
        self._hosts.write_text("".join(f"{address} {name}\n" for address in addresses))

    def sh(self, script):
        return subprocess.run([*self.prefix, "sh", "-ec", script], check=True, text=True,
                              stdout=subprocess.PIPE).stdout


class Lan(Host):
    """An Ethernet switch."""

    def __init__(self):
        super().__init__()
        self._ports = 0
        self.sh("ip link add switch up type bridge")

    def plug(self, host, address, interface="eth0", gateway=None):
        """Gives the host an interface on this network, with an address such as 10.0.0.2/24."""
        self._ports += 1
        self.sh(f"ip link add port{self._ports} up master switch type veth "
                f"peer name {interface} netns {host.pid}")
        host.sh(f"ip address add {address} broadcast + dev {interface}; ip link set {interface} up")
        if gateway:
            host.sh(f"ip route add default via {gateway}")
        wait_for(lambda: "forwarding" in self.sh(f"bridge link show dev port{self._ports}"),
                 "the switch to forward")
        return host


class Case(unittest.TestCase):
    def start(self, process):
        """Ends the process with the test, and fails the test if a sanitizer reported on it."""
        self.addCleanup(process.__exit__)
        return process

    def assert_fails(self, process, status, pattern):
        """A program that has been run() gave this exit status and one line that matches."""
        self.assertEqual((process.status, len(process.err)), (status, 1), str(process))
        self.assertRegex(process.err[0], pattern)


def main():
    """Like unittest.main, but runs the tests side by side: they spend their time watching play.
    So no two tests in a file may change the same file, port or mount."""
    def flatten(suite):
        for test in suite:
            yield from flatten(test) if isinstance(test, unittest.TestSuite) else [test]

    class Runner(unittest.TextTestRunner):
        def run(self, test):
            def together(result):
                with ThreadPoolExecutor(max_workers=32) as pool:
                    list(pool.map(lambda case: case(result), flatten(test)))
            return super().run(together)

    unittest.main(testRunner=Runner)
