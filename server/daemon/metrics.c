#include "server/daemon/metrics.h"

#include <inttypes.h>

typedef struct Metric {
    const char *name;
    uint64_t value;
    const char *help;
} Metric;

static void write_heading(struct evbuffer *out, const char *name, const char *type,
                          const char *help) {
    evbuffer_add_printf(out, "# HELP pong_%s %s\n# TYPE pong_%s %s\n", name, help, name, type);
}

static void write_each(struct evbuffer *out, const char *type, const Metric *metrics) {
    for (const Metric *metric = metrics; metric->name != NULL; metric++) {
        write_heading(out, metric->name, type, metric->help);
        evbuffer_add_printf(out, "pong_%s %" PRIu64 "\n", metric->name, metric->value);
    }
}

static void write_gauges(struct evbuffer *out, const ServerStats *stats, int max_players,
                         bool state_saved) {
    const LobbyCounts *lobby = &stats->lobby;
    const Metric gauges[] = {
        {"players", (uint64_t)lobby->players, "Players, with spectators and held seats."},
        {"max_players", (uint64_t)max_players, "The most players that may be in."},
        {"spectators", (uint64_t)lobby->spectators, "Players who are watching."},
        {"held_seats", (uint64_t)lobby->held_seats, "Seats that wait for a player to rejoin."},
        {"rooms", (uint64_t)lobby->rooms, "Open rooms."},
        {"computer_seats", (uint64_t)lobby->computer_seats, "Seats that the computer plays."},
        {"matches", (uint64_t)lobby->matches, "Matches that are neither over nor paused."},
        {"links", (uint64_t)stats->links, "Connections, with those that have yet to join."},
        {"draining", stats->draining, "1 while the server is shutting down."},
        {"state_saved", state_saved, "0 while running from memory, or while writes fail."},
        {0},
    };
    write_each(out, "gauge", gauges);
}

static void write_counters(struct evbuffer *out, const Journal *journal, const Traffic *traffic) {
    const _Atomic uint64_t *events = journal->events;
    const Metric counters[] = {
        {"joins_total", events[LOBBY_JOINED], "Players let in."},
        {"leaves_total", events[LOBBY_LEFT], "Players who said goodbye."},
        {"drops_total", events[LOBBY_DROPPED], "Links that failed."},
        {"rejoins_total", events[LOBBY_REJOINED], "Players who came back on a new link."},
        {"expired_seats_total", events[LOBBY_EXPIRED], "Held seats that nobody came back for."},
        {"stand_ins_total", events[LOBBY_STOOD_IN], "Times the computer took over from a player."},
        {"matches_started_total", events[LOBBY_MATCH_STARTED], "Matches started."},
        {"matches_finished_total", events[LOBBY_MATCH_ENDED], "Matches ended."},
        {"queries_total", traffic->queries, "Queries, from players and health checks."},
        {"received_datagrams_total", traffic->datagrams_received, "Datagrams received."},
        {"received_bytes_total", traffic->bytes_received, "UDP payload received."},
        {"sent_datagrams_total", traffic->datagrams_sent, "Datagrams sent."},
        {"sent_bytes_total", traffic->bytes_sent, "UDP payload sent."},
        {"send_errors_total", traffic->send_errors, "Datagrams that the system would not send."},
        {"log_lines_skipped_total", log_lines_skipped(journal->log), "Lines left out of the log."},
        {0},
    };
    write_each(out, "counter", counters);

    write_heading(out, "refusals_total", "counter", "Joins, links and datagrams turned away.");
    for (int i = 0; i < REASON_COUNT; i++) {
        const Reason reason = journal_reason(journal, traffic, i);
        evbuffer_add_printf(out, "pong_refusals_total{reason=\"%s\"} %" PRIu64 "\n", reason.label,
                            reason.total);
    }
}

static void write_histogram(struct evbuffer *out, const char *name, const Histogram *histogram,
                            const char *help) {
    write_heading(out, name, "histogram", help);
    uint64_t count = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->counts[i];
        evbuffer_add_printf(out, "pong_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                            (double)histogram->bounds_us[i] / 1e6, count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    evbuffer_add_printf(out, "pong_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
    evbuffer_add_printf(out, "pong_%s_sum %.6f\n", name, (double)histogram->sum_us / 1e6);
    evbuffer_add_printf(out, "pong_%s_count %" PRIu64 "\n", name, count);
}

void metrics_write(struct evbuffer *out, const Journal *journal, const ServerStats *stats,
                   int max_players, bool state_saved) {
    write_heading(out, "build_info", "gauge", "The server's version.");
    evbuffer_add_printf(out, "pong_build_info{version=\"%s\",protocol=\"%d\"} 1\n", PONG_VERSION,
                        PROTOCOL_VERSION);
    write_gauges(out, stats, max_players, state_saved);
    write_counters(out, journal, &stats->traffic);
    write_histogram(out, "round_trip_seconds", &journal->round_trip,
                    "Each player's round trip, once a point.");
    write_histogram(out, "loop_delay_seconds", &journal->loop_delay,
                    "How long work waited, in each pass of the match loop.");
}
