"""What 1,000 matches cost the server over WebSocket, beside ENet. Takes SECONDS and MATCHES."""

import sys

from load import playing, row, table, totals, watch

SECONDS = int(sys.argv[1]) if len(sys.argv) > 1 else 12
MATCHES = int(sys.argv[2]) if len(sys.argv) > 2 else 1000


def sample(*bot_args):
    with playing(2 * MATCHES, *bot_args) as (ours, crowd):
        cpu, memory_kb = watch(ours, SECONDS).cpu, ours.memory_kb()
        played = totals(crowd)
    assert played["failed"] == 0 and played["returns"] > MATCHES * SECONDS / 4, played
    return cpu, memory_kb, played


def main():
    table(f"{MATCHES:,} matches", "Transport", "µs per match-second", "Of a core", "Of ENet's",
          "Memory, MB", "Returns", "Overruled", "Stand-ins", "Dropped")
    samples = {"ENet": sample(), "WebSocket": sample("--websocket")}
    for name, (cpu, memory_kb, played) in samples.items():
        row(name, f"{cpu / MATCHES * 1e6:.0f}", f"{cpu:.1%}", f"{cpu / samples['ENet'][0]:.2f}",
            f"{memory_kb / 1000:.1f}",
            *(played[what] for what in ("returns", "overruled", "stand_ins", "dropped")))


if __name__ == "__main__":
    main()
