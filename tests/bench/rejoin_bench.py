"""Real bots behind pong-relay, on each link: how soon they are back in their seats, and whether
steady play is ever overruled. Arguments: the links to try, in place of the usual ones."""

import itertools
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Bot, Relay, Server, now_ms, score, seat, two_players  # noqa: E402

LINKS = ("lan", "city", "wifi", "ocean", "awful", "uneven")
STEADY_SECONDS, STEADY_MATCHES = 140, 4
SETTLE_SECONDS = 8  # longer than any target, so that each trial starts from steady play
# Each series runs in a match of its own. A trial is a command, or the seconds of an outage.
SERIES = {"New port": ["rebind"] * 15, "New port, old one still receives": ["rebind up"] * 15,
          "Outage of 2-15 s": [2, 3, 5, 8, 11, 15, 2, 4, 6],
          "Outage of 60 s": [60, 60]}
SEEDS = itertools.count(1)


def relay_to(server, link, player=0):
    return Relay(server.address, "--player", player, "--seed", next(SEEDS), link=link)


def disturb(relay, outages):
    """Returns, for each outage, when the link began to work again and when the trial ended."""
    chance, trials = random.Random(next(SEEDS)), []
    for trial in outages:
        time.sleep(chance.random())
        if isinstance(trial, int):
            relay.tell("blackout")
            time.sleep(trial)
        working = relay.tell("restore" if isinstance(trial, int) else trial)
        time.sleep(SETTLE_SECONDS)
        trials.append((working, now_ms()))
    return trials


def seconds_until_back(screens, side, working, ended):
    """Until both screens show the player in the seat for good; infinite if they never do."""
    rows = [[row for row in screen if working <= row.ms <= ended] for screen in screens]
    if not all(part and seat(part[-1], side) == "player" for part in rows):
        return float("inf")
    away = [row.ms for part in rows for row in part if seat(row, side) == "computer"]
    return (max(away, default=working) - working) / 1000


def rejoin(link, outages):
    with Server("--points", 99) as server, relay_to(server, link) as relay, \
            relay_to(server, link, 1) as other, Bot(other.address, "--create") as host, \
            Bot(relay.reroute(host.invite()), "--seed", 2) as guest:
        side = guest.trace.wait(two_players, "a rally between two").own
        trials = disturb(relay, outages)
        time.sleep(2)  # a miss reaches the other screen a moment later
    # Reading traces takes CPU, so it waits until every match is over.
    return lambda: judge(host.trace.rows(), guest.trace.rows(), side, trials)


def judge(hosts, guests, side, trials):
    """The seconds that each trial took, if the score was intact after all of them."""
    for _, ended in trials:
        shown = score(next(row for row in reversed(guests) if row.ms <= ended))
        assert shown in {score(row) for row in hosts if abs(row.ms - ended) < 2000}, "scores differ"
    scores = [score(row) for row in hosts]
    assert scores[-1] == max(scores), "the score was reset"
    return [seconds_until_back((hosts, guests), side, *trial) for trial in trials]


def steady(link):
    with Server() as server, relay_to(server, link) as relay, relay_to(server, link, 1) as other:
        hosts = Bot(other.address, "--create", "--players", STEADY_MATCHES)
        invites = [hosts.wait_line(r"pong://\S+", start=i)[0] for i in range(STEADY_MATCHES)]
        guests = [Bot(relay.reroute(invite), "--seed", next(SEEDS)) for invite in invites]
        time.sleep(STEADY_SECONDS)
        totals = [bot.finish() for bot in (*guests, hosts)]
    total = {name: sum(each[name] for each in totals) for name in totals[0]}
    return [total["returns"] + total["points_lost"], total["overruled"], total["stand_ins"],
            total["dropped"]]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


def main(links):
    with ThreadPoolExecutor(max_workers=len(links) * (len(SERIES) + 1)) as pool:
        rejoins = {link: [pool.submit(rejoin, link, outages) for outages in SERIES.values()]
                   for link in links}
        plays = {link: pool.submit(steady, link) for link in links}

    print("Seconds from the link working until both screens show the player seated: median / worst."
          "\n0 means that the computer never stood in. The target is 3 on city, and 6 on any link.\n")
    row("Link", *(f"{name} ({len(outages)} times)" for name, outages in SERIES.items()))
    row(*["---"] * (len(SERIES) + 1))
    for link in links:
        times = [series.result()() for series in rejoins[link]]
        row(link, *(f"{statistics.median(each):.1f} / {max(each):.1f}" for each in times))

    print(f"\n{STEADY_MATCHES} matches between good bots for {STEADY_SECONDS} s on each link.\n")
    row("Link", "Contacts", "Overruled", "Stand-ins", "Links lost")
    row(*["---"] * 5)
    for link in links:
        row(link, *plays[link].result())


if __name__ == "__main__":
    main(sys.argv[1:] or LINKS)
