"""Hostile traffic and hostile circumstances, against a real server on loopback during a match.

Each trial asserts its targets and returns what it measured. hardening_test.py runs them small, and
tests/bench/hardening_bench.py at full size."""

import glob
import json
import os
import random
import signal
import socket
import time
import unittest
from contextlib import ExitStack
from datetime import datetime

from harness import PATIENCE, Bot, Relay, folder, now_ms, run, score, two_players, wait_for
from watched import WatchedServer
from wire import Stranger, Tap, damage, holds_bits

MEMORY_GROWTH_KB = 2000


class Match(ExitStack):
    """Two bots in a rally on a server of their own. `route` may put a relay before the first."""

    def __init__(self, *server_args, password=None, route=None, env=None):
        super().__init__()
        self.password = ["--password", password] if password else []
        env = {**({"PONG_PASSWORD": password} if password else {}), **(env or {})}
        self.server = self.enter_context(WatchedServer("--points", 99, *server_args, env=env))
        self.route = route and self.enter_context(route(self.server))
        self.bots = [self.join((self.route or self.server).address, "--create", "--seed", 1)]
        self.invite = self.bots[0].invite().replace((self.route or self.server).address,
                                                    self.server.address)
        self.bots.append(self.join(self.invite, "--seed", 2))
        for bot in self.bots:
            bot.trace.wait(two_players, "a rally between the two")
        self.began_ms, self.memory_kb = now_ms(), self.server.memory_kb()

    def join(self, *args):
        return self.enter_context(Bot(*args, *self.password, "--skill", "novice",
                                      "--name", "Wilhelmina"))

    def rogue(self, act, *args):
        process = run("pong-rogue", "--port", self.server.port, "--act", act, *args, timeout=650)
        assert process.status == 0, str(process)
        return json.loads(process.out[0])

    def admits_a_newcomer(self):
        """Returns the seconds that it took."""
        began_ms = now_ms()
        bot = self.join(self.server.address, "--computer")
        row = bot.trace.wait_phase("countdown")
        bot.finish()
        return round((row.ms - began_ms) / 1000, 2)

    def play_a_point(self):
        """Waits until both screens show one more point, and the same score."""
        before = sum(score(self.bots[0].trace.rows()[-1]))
        row = self.bots[0].trace.wait(lambda row: sum(score(row)) > before, "a point",
                                      after_ms=now_ms(), timeout=60)
        self.bots[1].trace.wait(lambda other: score(other) == score(row), "the same score")

    def finish(self, undisturbed=True):
        """Ends the match, and checks that nothing was done to it."""
        growth_kb = self.server.memory_kb() - self.memory_kb
        for bot in self.bots:
            bot.trace.wait(two_players, "the rally to go on", after_ms=now_ms())
            totals = [sum(score(row)) for row in bot.trace.rows(self.began_ms)]
            assert totals == sorted(totals), "a score went back"
        results = [bot.finish() for bot in self.bots]
        figures = {name: sum(result[name] for result in results)
                   for name in ("overruled", "dropped", "stand_ins")}
        assert figures["overruled"] == 0 and not (undisturbed and any(figures.values())), figures
        assert growth_kb < MEMORY_GROWTH_KB or self.server.sanitized(), f"grew {growth_kb} kB"
        assert self.server.stop() == 0, str(self.server)
        return {**figures, "memory growth, kB": growth_kb, "log lines": len(self.server.out)}


def junk(count):
    """Half of it comes from the very socket that a player's traffic comes from, and that player
    gets a tenth as much again from the server's side."""
    with Match(route=lambda server: Tap(server.udp)) as match, Stranger(match.server.udp) as other:
        tap, chance = match.route, random.Random(count)
        for i in range(count):
            (tap.send_up if i % 2 else other.send)(damage(chance.choice(tap.up), chance))
            if i % 10 == 0:
                tap.send_down(damage(chance.choice(tap.down), chance))
            if i % 20 == 0:
                other.ask()  # paces the junk, so that it reaches the server and not a full queue
        seen = match.server.metrics()
        refused = sum(seen[f"refused_{why}"] for why in ("junk", "unsealed", "cookie"))
        assert refused > count / 2, seen
        return {"datagrams": count, "newcomer, s": match.admits_a_newcomer(), **match.finish()}


def connects_without_a_cookie(count):
    with Match() as match, Stranger(match.server.udp) as stranger:
        for i in range(count):
            stranger.connect(cookie=i)
            if i % 50 == 0:
                match.server.wait_metric("refused_cookie", lambda refused: refused > i - 100)
        match.server.wait_metric("refused_cookie", lambda refused: refused == count)
        slots = match.server.metrics()["links"] - 2
        assert (slots, stranger.drain()) == (0, 0)
        sent = stranger.sent
        stranger.ask()
        assert stranger.received < stranger.sent - sent, "a query drew more than it cost"
        return {"connects": count, "slots held": int(slots), "bytes drawn": 0, **match.finish()}


def connects_with_a_cookie(count, within=PATIENCE):
    with (Match("--max-per-address", 64) as match,
          Stranger(match.server.udp, ip="127.0.0.2") as stranger):
        most = 0
        for i in range(count):
            if i % 50 == 0:
                cookie = stranger.ask()
                most = max(most, match.server.metrics()["links"] - 2)
            stranger.connect(cookie)
        ended = time.monotonic()
        newcomer = match.admits_a_newcomer()
        match.server.wait_metric("links", lambda links: links == 2)
        reaped = time.monotonic() - ended
        assert 0 < most <= 64 and reaped < within, (most, reaped)
        return {"connects": count, "most slots held": int(most),
                "reaped after, s": round(reaped, 1), "newcomer, s": newcomer, **match.finish()}


def connected_rogue(act, seconds):
    """One that floods, is deaf, or garbles."""
    with Match() as match:
        rogue = match.rogue(act, "--seconds", seconds)
        assert rogue["joins"] == 1 and rogue["cut_off"], rogue
        match.server.wait_metric("links", lambda links: links == 2)
        return {"messages sent": rogue["sent"], "bytes drawn": rogue["received_bytes"],
                "cut off": rogue["cut_off"], **match.finish()}


def room_loop(act, seconds):
    """One that opens rooms, and leaves them or vanishes. A small server reaches its bounds."""
    with Match("--max-players", 100) as match:
        rogue = match.rogue(act, "--seconds", seconds, "--attempts", 1_000_000)
        seen = match.server.metrics()
        assert 0 < rogue["joins"] <= 128 + 16 * (seconds + 1), rogue
        assert seen["rooms"] <= 101 and seen["players"] <= 64, seen
        return {"seconds": seconds, "rooms opened": rogue["joins"],
                "rooms left open": int(seen["rooms"]) - 1, **match.finish()}


def log_flood(visits):
    """Each visit makes two events, and nothing limits how fast they come."""
    with WatchedServer("--max-per-address", 0) as server:
        rogue = run("pong-rogue", "--port", server.port, "--act", "churn", "--attempts", visits,
                    "--seconds", 150, timeout=160)
        skipped = int(server.metrics()["log_lines_skipped_total"])
        assert server.stop() == 0 and skipped > 0 and server.events("warning"), str(server)
        assert len(server.out) < 16_000 + 51 * (rogue.seconds + 1)
        return {"seconds": round(rogue.seconds), "lines": len(server.out), "skipped": skipped}


def guessing(act, seconds, attempts=1_000_000):
    """With the limits on addresses lifted, which must not lift this one."""
    locked = act == "guess-password"
    with Match("--max-per-address", 0, password="sesame" if locked else None) as match:
        rogue = match.rogue(act, "--seconds", seconds, "--attempts", attempts)
        judged = rogue["wrong_password" if locked else "no_such_room"]
        assert 30 <= judged <= 31 + seconds / 6 and rogue["too_many_guesses"] > 0, rogue
        return {"seconds": seconds, "guesses made": judged + rogue["too_many_guesses"],
                "guesses judged": judged, **match.finish()}


def http_clients(seconds):
    """Slow clients hold most of the metrics port's connections, and a fast one uses the rest."""
    with Match() as match:
        slow = [match.enter_context(socket.create_connection(match.server.http))
                for _ in range(200)]
        requests = 0
        for _ in range(seconds):
            for place, client in enumerate(slow):
                try:
                    client.send(b"G")
                except ConnectionError:  # a request has 5 s to arrive, so it starts another
                    slow[place] = match.enter_context(socket.create_connection(match.server.http))
            until = time.monotonic() + 1
            while time.monotonic() < until:
                requests += match.server.get("/metrics")[0] == 200
        return {"slow clients": len(slow), "requests answered": requests, **match.finish()}


def recording():
    """Secrets are looked for at every bit offset, since messages are not laid out in bytes."""
    name, password = "Wilhelmina", "open sesame"
    with WatchedServer(env={"PONG_PASSWORD": password}) as server, Tap(server.udp) as tap:
        visit = json.loads(run("pong-rogue", "--port", tap.port, "--name", name,
                               "--password", password).out[0])
        server.wait_metric("leaves_total", bool)
        token, proof, join = (bytes.fromhex(visit[key]) for key in ("token", "proof", "join"))
        assert any(token) and holds_bits(join, name.encode()) and holds_bits(join, proof)
        found = [secret for secret in (name.encode(), password.encode(), token, proof)
                 if any(holds_bits(datagram, secret[:8]) for datagram in tap.up + tap.down)]
        assert not found, found
        return {"datagrams": len(tap.up + tap.down), "secrets found": len(found)}


def altering(percent, damaged):
    """Runs until the server has turned away that many damaged datagrams."""
    with Match(route=lambda server: Relay(server.address)) as match:
        match.route.tell(f"alter {percent}")
        reasons = ("refused_junk", "refused_unsealed")
        wait_for(lambda: sum(map(match.server.metrics().get, reasons)) >= damaged,
                 "damaged datagrams", timeout=30 + damaged * 2)
        assert match.server.metrics()["refused_bad_message"] == 0
        return {"altered, %": percent, "turned away by the server": damaged, **match.finish()}


def posing():
    """The impostor is a real server, and its relay claims the true server's fingerprint."""
    with WatchedServer() as true, WatchedServer() as impostor, Stranger(true.udp) as asker:
        with Bot(true.address, "--create") as host:
            invite = host.invite()
        asker.ask()
        with Tap(impostor.udp, claim=asker.reply) as tap:
            guest = run("pong-bot", invite.replace(true.address, tap.address))
            sealed = [datagram for datagram in tap.up if Tap.is_sealed(datagram)]
        assert guest.status == 1 and "invite" in guest.err[0] and not sealed, str(guest)
        return {"sealed messages sent to the impostor": len(sealed)}


def stopped(seconds, whole=True):
    with Match() as match:
        if whole:
            match.play_a_point()
        match.server.signal(signal.SIGSTOP)
        time.sleep(seconds)
        match.server.signal(signal.SIGCONT)
        match.play_a_point()
        seen = match.server.metrics()
        assert seen["stand_ins_total"] == seen["matches_finished_total"] == 0, seen
        return {"stopped, s": seconds, **match.finish(undisturbed=False)}


def wall_clock(steps, hold=0):
    """Sets the server's wall clock to each of `steps`, in seconds from a moment at which ENet's
    32-bit count of milliseconds wraps. At each, a newcomer joins and the clock passes 1 s more."""
    libraries = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
    if not libraries:
        raise unittest.SkipTest("libfaketime is not installed")
    wrap = (time.time() * 1000 // 2**32 + 1) * 2**32 / 1000
    offset = folder() / "offset"
    offset.write_text("+0")
    with Match(env={"LD_PRELOAD": libraries[0], "FAKETIME_TIMESTAMP_FILE": offset,
                    "FAKETIME_NO_CACHE": 1, "FAKETIME_DONT_FAKE_MONOTONIC": 1,
                    "ASAN_OPTIONS": "verify_asan_link_order=0"}) as match:
        for step in steps:
            offset.with_suffix(".new").write_text(f"{wrap + step - time.time():+.3f}")
            os.replace(offset.with_suffix(".new"), offset)
            time.sleep(1 + hold)
            match.admits_a_newcomer()
            stamp = match.server.events("joined")[-1]["time"].replace("Z", "+00:00")
            assert 0.9 < datetime.fromisoformat(stamp).timestamp() - wrap - step < 60, stamp
        return {"steps": len(steps), **match.finish()}
