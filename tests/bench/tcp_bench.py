"""Two good bots over the system's own TCP, and over UDP, on modelled links. Takes SECONDS.

Every match has a server and two links of its own, and all run at once in real time."""

import math
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import groupby

from load import row, table
from harness import Bot, Host, Process, Server, isolate, two_players  # load puts it on the path

SECONDS = int(sys.argv[1]) if len(sys.argv) > 1 else 45
LINKS = {name: ["--link", name] for name in ("lan", "city", "wifi", "ocean")}
LINKS["80 ms, 5% loss"] = ["--link", "city", "--round-trip", 80, "--loss", 5]
LINKS["awful"] = ["--link", "awful"]
COURT_WIDTH = 1280


def lateness_ms(rows):
    """How much longer than true each of a screen's outgoing balls took to cross."""
    def is_outgoing(step):
        before, after = step
        away = (after.ball_x - before.ball_x) * (1 if after.own == "left" else -1)
        return two_players(before) and two_players(after) and away >= 0 and (
            before.ball_speed == after.ball_speed)

    for outgoing, steps in groupby(zip(rows, rows[1:]), is_outgoing):
        steps = list(steps)
        moves = [(abs(b.ball_x - a.ball_x), b.ball_y - a.ball_y) for a, b in steps]
        across = sum(dx for dx, _ in moves)
        if outgoing and across > COURT_WIDTH * 3 / 4:
            heading = statistics.median(dx / math.hypot(dx, dy) for dx, dy in moves if dx > 0)
            true_ms = 1000 * across / (heading * steps[0][1].ball_speed)
            yield steps[-1][1].ms - steps[0][0].ms - true_ms


def play(number, link, transport):
    with ExitStack() as stack:
        middle = stack.enter_context(Host())
        server = stack.enter_context(Server("--points", 99, bind=None, host=middle))
        bots = []
        for player in (1, 2):
            name, home = f"t{number}p{player}", stack.enter_context(Host())
            stack.enter_context(Process("pong-tun", name, *link, "--seed", player)).wait_line("ready")
            for host, end, own in ((home, "near", 2), (middle, "far", 1)):
                subprocess.run(["ip", "link", "set", f"{name}-{end}", "netns", str(host.pid)],
                               check=True)
                host.sh(f"ip address add 10.0.{player}.{own}/24 dev {name}-{end};"
                        f"ip link set {name}-{end} up")
            if not transport:  # a failed UDP link is redialled by UDP alone
                home.sh("nft 'add table t; add chain t c { type filter hook output priority 0; };"
                        "add rule t c meta l4proto tcp drop'")
            bots.append(stack.enter_context(Bot(f"10.0.{player}.1:{server.port}", *transport, "--seed",
                                                player, "--seconds", SECONDS + 10, host=home)))
        results = [bot.result(SECONDS + 40) for bot in bots]
        late = sorted(ms for bot in bots for ms in lateness_ms(bot.trace.rows()))
    assert late, f"no rally on {link}"
    return {"late": f"{statistics.mean(late):.0f} / {late[len(late) * 95 // 100]:.0f}",
            **{name: sum(result[name] for result in results)
               for name in ("returns", "overruled", "stand_ins")}}


def main():
    isolate()
    with ThreadPoolExecutor(2 * len(LINKS)) as pool:
        matches = {name: (pool.submit(play, 2 * i, link, []),
                          pool.submit(play, 2 * i + 1, link, ["--websocket"]))
                   for i, (name, link) in enumerate(LINKS.items())}
        table(f"{SECONDS} s on each link", "Link", "Lateness over UDP, mean / 95%, ms", "Over TCP",
              "Returns over TCP", "Overruled", "Stand-ins")
        for name, (udp, tcp) in matches.items():
            row(name, udp.result()["late"], *tcp.result().values())


if __name__ == "__main__":
    main()
