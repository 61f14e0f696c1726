#include "server/daemon/journal.h"

#include "shared/base/address_limit.h"
#include "shared/base/rate_limit.h"
#include "shared/net/secrets.h"
#include "shared/os/os.h"

#include <inttypes.h>

enum {
    /* Players' events may fill 50 lines a second, after a burst in which a full server comes and
     * goes. */
    LINE_COST_US = SECOND / 50,
    LINE_BURST = 4 * SERVER_MAX_PLAYERS,
    /* A refusal gets a line of its own once a minute for each address and reason. Many addresses
     * together get one line a second for each reason, after a burst. */
    REFUSAL_GAP_US = 60 * SECOND,
    REFUSAL_BURST = 20,
};

static void observe(Histogram *histogram, Micros value_us) {
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && value_us > histogram->bounds_us[bucket]) {
        bucket++;
    }
    histogram->counts[bucket]++;
    histogram->sum_us += (uint64_t)max64(value_us, 0);
}

static bool afford_line(Journal *journal, Micros now) {
    const bool allowed = rate_limit_allows(&journal->line_limit, LINE_COST_US, LINE_BURST, now);
    if (!allowed) {
        log_skip(journal->log);
    }
    return allowed;
}

static bool afford_refusal_line(Journal *journal, const LobbyEvent *event, Micros now) {
    const uint32_t hash =
        scope_hash(event->address, SCOPE_SUBSCRIBER, journal->hash_key + event->refusal);
    return rate_limit_allows(&journal->refused_address_limits[hash % REFUSED_ADDRESS_BUCKETS],
                             REFUSAL_GAP_US, 1, now) &&
           rate_limit_allows(&journal->refusal_limits[event->refusal], SECOND, REFUSAL_BURST, now);
}

static void add_result(cJSON *line, const LobbyEvent *event) {
    static const char *const SIDES[] = {"left", "right"};
    for (Side side = 0; side < SIDE_NONE; side++) {
        const char *name = event->players[side];
        log_add_text(line, SIDES[side], name != NULL ? name : "Computer");
    }
    cJSON_AddNumberToObject(line, "left_score", event->score.points[SIDE_LEFT]);
    cJSON_AddNumberToObject(line, "right_score", event->score.points[SIDE_RIGHT]);
    log_add_text(line, "winner", SIDES[event->winner]);
    cJSON_AddBoolToObject(line, "forfeit", event->forfeit);
    cJSON_AddBoolToObject(line, "computer_played", event->computer_played);
}

static void log_event(Log *log, const char *name, const LobbyEvent *event) {
    cJSON *line = log_begin(name);
    if (event->refusal != REFUSAL_NONE) {
        log_add_text(line, "reason", refusal_label(event->refusal));
    }
    if (event->room != 0) {
        cJSON_AddNumberToObject(line, "room", event->room);
    }
    if (event->from_room != 0) {
        cJSON_AddNumberToObject(line, "from_room", event->from_room);
    }
    if (event->name != NULL) {
        log_add_text(line, "name", event->name);
    }
    if (!ip_is_any(event->address)) {
        char address[IP_TEXT_SIZE];
        address_format_ip(event->address, address);
        log_add_text(line, "address", address);
    }
    if (event->kind == LOBBY_MATCH_ENDED) {
        add_result(line, event);
    }
    if (event->kind == LOBBY_CUP_STARTED) {
        cJSON_AddNumberToObject(line, "players", event->entrants);
    }
    if (event->champion != NULL) {
        log_add_text(line, "winner", event->champion);
    }
    log_end(log, line);
}

static void on_event(void *context, const LobbyEvent *event) {
    static const char *const LOGGED_AS[EVENT_KINDS] = {
        [LOBBY_JOINED] = "joined",
        [LOBBY_LEFT] = "left",
        [LOBBY_DROPPED] = "dropped",
        [LOBBY_REJOINED] = "rejoined",
        [LOBBY_EXPIRED] = "seat_expired",
        [LOBBY_DISMISSED] = "dismissed",
        [LOBBY_MOVED] = "moved",
        [LOBBY_STOOD_IN] = "stood_in",
        [LOBBY_MATCH_STARTED] = "match_started",
        [LOBBY_MATCH_ENDED] = "match_ended",
        [LOBBY_CUP_STARTED] = "cup_started",
        [LOBBY_CUP_ENDED] = "cup_ended",
    };
    Journal *journal = context;
    const Micros now = os_now_us();
    journal->events[event->kind]++;
    if (event->kind == LOBBY_ROUND_TRIP) {
        observe(&journal->round_trip, event->round_trip_us);
    } else if (event->kind == LOBBY_REFUSED) {
        journal->refusals[event->refusal]++;
        if (afford_refusal_line(journal, event, now)) {
            log_event(journal->log, "refused", event);
        }
    } else if (LOGGED_AS[event->kind] != NULL && afford_line(journal, now)) {
        log_event(journal->log, LOGGED_AS[event->kind], event);
    }
}

static Micros on_pass(void *context, Micros delay_us, Micros now) {
    (void)now;
    observe(&((Journal *)context)->loop_delay, delay_us);
    return NEVER;
}

static void on_warning(void *journal, const char *text) {
    log_warning(((Journal *)journal)->log, "%s", text);
}

ServerHooks journal_start(Journal *journal, Log *log) {
    *journal = (Journal){
        .log = log,
        .round_trip.bounds_us = {10000, 25000, 50000, 75000, 100000, 150000, 200000, 300000, 450000,
                                 600000},
        .loop_delay.bounds_us = {250, 500, 1000, 2000, 4000, 8000, 16000, 50000, 250000, 1000000},
    };
    secure_random(&journal->hash_key, sizeof journal->hash_key);
    return (ServerHooks){
        .context = journal, .event = on_event, .passed = on_pass, .warn = on_warning};
}

Reason journal_reason(const Journal *journal, const Traffic *traffic, int index) {
    if (index < REJECTION_COUNT) {
        return (Reason){rejection_label((Rejection)index), traffic->rejections[index]};
    }
    const Refusal refusal = (Refusal)(index - REJECTION_COUNT + 1);
    if (refusal < REFUSAL_COUNT) {
        return (Reason){refusal_label(refusal), journal->refusals[refusal]};
    }
    return (Reason){"bad_message", journal->events[LOBBY_BAD_MESSAGE]};
}

void journal_sum_up(Journal *journal, const Traffic *traffic) {
    cJSON *line = NULL;
    for (int i = 0; i < REASON_COUNT; i++) {
        const Reason reason = journal_reason(journal, traffic, i);
        if (reason.total > journal->reasons_summed[i]) {
            line = line == NULL ? log_begin("refusals") : line;
            cJSON_AddNumberToObject(line, reason.label,
                                    (double)(reason.total - journal->reasons_summed[i]));
            journal->reasons_summed[i] = reason.total;
        }
    }
    if (line != NULL) {
        log_end(journal->log, line);
    }
    const uint64_t skipped = log_lines_skipped(journal->log);
    if (skipped > journal->skips_summed) {
        log_warning(journal->log,
                    "%" PRIu64 " lines were left out: events came too fast, or the log's reader "
                    "stalled.",
                    skipped - journal->skips_summed);
        /* If that line was lost too, the next one tells of them all. */
        if (log_lines_skipped(journal->log) == skipped) {
            journal->skips_summed = skipped;
        }
    }
}
