"""Each feature, through each interface that people call, at a usual size and at ten times that.
An argument names one of server, state, app, page and room_table."""

import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
import urllib.request
from contextlib import closing
from itertools import count
from pathlib import Path

from load import APART, SETTLING, bots, on_core, row, table
from browsers import PHONE, Chromium, PageServer, enter_network  # which load puts on the path
from client_bench import launch_ms
from clubs import code_of, dormant_club, make_dormant, open_table, save_table, without_file_manager
from harness import BUILD, ROOT, Server, folder, spare_port, wait_for
from restartable import RestartableServer
from windows import PLAIN, Window

OPEN = ("--max-players", 4000, "--max-per-address", 0)
REPLAY = ROOT / "tests/fixtures/version-1.pongreplay"
SAMPLE_SECONDS = 5


def median_ms(call, times=11):
    def timed():
        began = time.perf_counter()
        call()
        return time.perf_counter() - began
    return statistics.median(timed() for _ in range(times)) * 1000


def command_ms(program, words, env=None, times=11):
    """`words` gives the arguments of each run."""
    return median_ms(lambda: subprocess.run([BUILD / program, *map(str, words())], check=True,
                                            stdout=subprocess.DEVNULL, env={**os.environ, **(env or {})}),
                     times)


def cpu_ms_per_second(process):
    before = process.cpu_seconds()
    time.sleep(SAMPLE_SECONDS)
    return 1000 * (process.cpu_seconds() - before) / SAMPLE_SECONDS


def server_with_bans(bans, *args):
    with RestartableServer(*args, host=APART) as first:
        first.admin("ban", "10.0.0.0")
        first.stop()
    with closing(sqlite3.connect(first.state / "state.db")) as database, database:
        address, *rest = database.execute("SELECT * FROM bans").fetchone()
        database.executemany(f"INSERT INTO bans VALUES (?{', ?' * len(rest)})",
                             ((address[:14] + i.to_bytes(2, "big"), *rest) for i in range(1, bans)))
    return on_core(first.again(), 0)


def admin_ms(ours):
    ids, ranges = (player["id"] for player in ours.ask("players")), count()
    commands = {"players": tuple, "rooms": tuple, "bans": tuple, "say": lambda: ["Hello"],
                "kick": lambda: [next(ids)], "ban": lambda: [f"10.1.0.{next(ranges)}"]}
    return {f"`--admin {name}`": command_ms(
        "pong-server", lambda: ["--state-dir", ours.state, "--admin", name, *argument()])
        for name, argument in commands.items()}


def server(scale):
    players, metrics = 398 * scale, f"127.0.0.1:{spare_port()}"
    with server_with_bans(998 * scale, *OPEN, "--metrics", metrics) as ours, \
            bots(ours.address, players) as crowd:
        wait_for(lambda: ours.status()["players"] >= players, f"{players} players", 60)
        time.sleep(SETTLING)
        found = {"`pong-bot`'s CPU, each second": cpu_ms_per_second(crowd),
                 "`--status`": command_ms("pong-server", lambda: ["--status", ours.address]),
                 "`/metrics`": median_ms(lambda: urllib.request.urlopen(f"http://{metrics}/metrics").read()),
                 "The page's HTML": median_ms(lambda: urllib.request.urlopen(f"http://{ours.address}/").read()),
                 "`pong-bot` opens a room and leaves":
                     command_ms("pong-bot", lambda: [ours.address, "--create", "--seconds", 0.001]),
                 **admin_ms(ours),
                 "SIGTERM to exit, with `--drain 0`": median_ms(ours.stop, times=1)}
        with ours.again() as again:
            assert again.events("started")[0]["rooms_restored"] > players / 3
            return {**found, "Launch to listening, with every match restored": 1000 * again.start_seconds}


def first_format_with(rooms):
    """A state as release 2.0.0 would leave it, with this many dormant rooms and a twentieth as many bans."""
    path = Path(shutil.copy(ROOT / "tests/fixtures/state-1.db", folder()))
    with closing(sqlite3.connect(path)) as database, database:
        used, _, code, owner_key, _, *rules = database.execute("SELECT * FROM invites").fetchone()
        database.executemany(f"INSERT INTO invites VALUES (?, ?, ?, ?, ?{', ?' * len(rules)})",
                             ((used + i, os.urandom(10), code, owner_key, os.urandom(16), *rules)
                              for i in range(rooms - 2)))
        database.executemany("INSERT INTO bans SELECT ?, bits, name, until_us FROM bans LIMIT 1",
                             ([b"\x20" + os.urandom(15)] for _ in range(rooms // 20 - 2)))
    return path


def state(scale):
    def start_ms(prepare):
        def once():
            prepare()
            with RestartableServer(state=kept) as ours:
                ours.stop()
                return 1000 * ours.start_seconds
        return statistics.median(once() for _ in range(5))

    def copy_and_sync():
        shutil.copy(backup, kept / "copy")
        with open(kept / "copy", "rb") as copy:
            os.fsync(copy.fileno())

    old, kept, backup = first_format_with(20_000 * scale), folder(), folder() / "pong.db"
    found = {"Launch to listening, with a migration from 2.0.0": start_ms(lambda: shutil.copy(old, kept / "state.db")),
             "The next launch": start_ms(lambda: None)}
    with RestartableServer(state=kept):
        asking = ["--state-dir", kept, "--admin", "backup"]
        found["`--admin backup`"] = command_ms("pong-server", lambda: asking)
        backup.write_bytes(subprocess.check_output([BUILD / "pong-server", *asking]))
    found["`--restore`"] = command_ms("pong-server", lambda: ["--state-dir", kept, "--restore", backup], times=5)
    found["For comparison, copying that file to the disk"] = median_ms(copy_and_sync, times=5)
    return found


def home_with(replays, friends):
    home = folder()
    data = home / ".local/share/pong"
    (data / "replays").mkdir(parents=True)
    for number in range(replays):
        shutil.copy(REPLAY, data / f"replays/2027-01-01T{number:06}Z-00000000.pongreplay")
    (data / "records.txt").write_text(
        "pong-records 1\n" + "".join(f"friend 3 2 Friend {number}\n" for number in range(friends)))
    return home


def app(scale):
    home = {"HOME": str(home_with(100 * scale, 50 * scale))}
    found = {"Launch to first frame": statistics.median(launch_ms({**PLAIN, **home}) for _ in range(5)),
             "`--print-records`": command_ms("pong", lambda: ["--print-records"], home)}
    with Server(*OPEN) as ours, Window(ours.address, "--create", size=(1280, 720)) as window, \
            bots(window.invite(), 50 * scale):
        window.keys("Return")
        window.trace.wait_phase("rally")
        found["CPU each second, in the room"] = cpu_ms_per_second(window)
    home, size = folder(), {1: (1280, 720), 10: (3840, 2160)}[scale]
    (home / ".config/pong").mkdir(parents=True)
    (home / ".config/pong/settings.ini").write_text("window_width = %d\nwindow_height = %d\n" % size)
    with Window("--computer", size=size, home=home) as window:
        since = window.trace.wait_phase("rally").ms
        found["CPU each second, in a window of 1280x720 or 3840x2160"] = cpu_ms_per_second(window)
        frames = window.trace.rows(since)
        found["From one frame to the next there, on average"] = (frames[-1].ms - since) / len(frames)
    return found


KEEP_REPLAYS = """
const [bytes, replays] = [new Uint8Array(arguments[0]), arguments[1]];
const opening = indexedDB.open("pong");
return new Promise(resolve => opening.onsuccess = () => {
    const saving = opening.result.transaction("replays", "readwrite");
    for (let number = 0; number < replays; number++) {
        const path = `/home/web_user/.local/share/pong/replays/${number}.pongreplay`;
        saving.objectStore("replays").put({path, bytes});
    }
    saving.oncomplete = () => resolve(true);
})"""


def page(scale):
    def reload_ms():
        browser.reload()
        return browser.now_ms()

    with PageServer(*OPEN) as ours, Chromium(PHONE) as browser:
        browser.open(ours.url)
        browser.script(KEEP_REPLAYS, list(REPLAY.read_bytes()), 100 * scale)
        found = {"Reload to the menu": statistics.median(reload_ms() for _ in range(5))}
        browser.choose("Invite a friend")
        with bots(wait_for(lambda: "#" in browser.link() and browser.link(), "a link"), 50 * scale):
            browser.trace.wait_phase("rally")
            found["A frame's work, in the room"] = statistics.mean(browser.frame_work_ms(SAMPLE_SECONDS))
    return found


def room_table(scale):
    def wake_ms():
        make_dormant(stopped)
        with stopped.again():
            return command_ms("pong-bot", lambda: [invite, "--seconds", 0.001], times=1)

    def save_again():
        for path in tables.iterdir():
            path.unlink()
        save_table(window)

    stopped, invite = dormant_club(50 * scale)
    found = {"`pong-bot` wakes the dormant room, and leaves": statistics.median(wake_ms() for _ in range(5))}
    make_dormant(stopped)
    with stopped.again() as ours:
        found["`--admin table`"] = command_ms(
            "pong-server", lambda: ["--state-dir", ours.state, "--admin", "table", code_of(invite)])
        began = time.perf_counter()
        with Window(invite, size=(1280, 720), env=without_file_manager()) as window:
            tables = window.home / ".local/share/pong/tables"
            open_table(window)
            assert len(save_table(window)) == 50 * scale
            found["From launching the app to a saved table, by keys"] = 1000 * (time.perf_counter() - began)
            found["From the key to the CSV file"] = median_ms(save_again, times=5)
            found["The app's CPU each second, showing the table"] = cpu_ms_per_second(window)
    return found


def main():
    enter_network()
    for measure, title, sizes in (
            (server, "The server", ("400 players, 1,000 bans", "4,000 players, 10,000 bans")),
            (state, "Its state", ("20,000 dormant rooms, 1,000 bans", "200,000 and 10,000, the most")),
            (app, "The app", ("100 replays, 50 friends, a room of 50", "Ten times each")),
            (page, "The page", ("100 replays, a room of 50", "Ten times each")),
            (room_table, "A room's table", ("50 rows", "500 rows, the most"))):
        if sys.argv[1:] in ([], [measure.__name__]):
            usual, large = measure(1), measure(10)
            table(title, f"{title}, in ms", *sizes)
            for feature in usual:
                row(feature, f"{usual[feature]:.1f}", f"{large[feature]:.1f}")


if __name__ == "__main__":
    main()
