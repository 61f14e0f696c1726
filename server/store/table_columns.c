/* The columns of each table that tables.c declares. */
#include "server/store/tables.h"

#include "shared/protocol/message.h"

/* The limits are what the protocol can carry. */
enum { POINTS_MAX = 1 << 24, SPEED_MAX = 8000 * UNIT };

/* These take the names of fields, which cannot be put in parentheses. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RULES_COLUMNS(prefix, Type, rules)                                                         \
    COLUMN(INTEGER, prefix "points", Type, rules.points, POINTS_LIMIT),                            \
        COLUMN(INTEGER, prefix "best_of", Type, rules.best_of, BEST_OF_LIMIT),                     \
        COLUMN(INTEGER, prefix "speed", Type, rules.speed, BALL_SPEED_COUNT - 1),                  \
        COLUMN(INTEGER, prefix "left_paddle", Type, rules.paddles[0], PADDLE_SIZE_COUNT - 1),      \
        COLUMN(INTEGER, prefix "right_paddle", Type, rules.paddles[1], PADDLE_SIZE_COUNT - 1)

/* `at` leads to a SavedInvite within the type, and is empty for that type itself. */
#define SAVED_INVITE_COLUMNS(Type, at)                                                             \
    COLUMN(BLOB, "key", Type, at key, 0),                                                          \
        COLUMN(INTEGER, "code", Type, at code, (1 << ROOM_CODE_BITS) - 1),                         \
        COLUMN(BLOB, "owner_key", Type, at owner_key, 0),                                          \
        COLUMN(INTEGER, "rotation", Type, at rotation, ROTATION_TAKE_TURNS),                       \
        COLUMN(BLOB, "owner", Type, at owner, 0), COLUMN(BLOB, "creator", Type, at creator, 0),    \
        COLUMN(INTEGER, "level", Type, at level, LEVEL_LAST_RIVAL),                                \
        RULES_COLUMNS("", Type, at rules),                                                         \
        COLUMN(INTEGER, "table_id", Type, at table.id, INT64_MAX),                                 \
        COLUMN(INTEGER, "table_size", Type, at table.size, TABLE_ROW_LIMIT),                       \
        COLUMN(INTEGER, "table_matches", Type, at table.matches, CLUB_MATCHES)

#define FIELD(kind, name, field, max) COLUMN(kind, name, SavedRecord, field, max)

/* `rest` leads on from each element of the array, and may be empty. */
#define BY_SIDE(kind, name, array, rest, max)                                                      \
    FIELD(kind, "left_" name, array[0] rest, max), FIELD(kind, "right_" name, array[1] rest, max)

#define RECORD_COLUMNS                                                                             \
    FIELD(INTEGER, "id", id, INT32_MAX), FIELD(INTEGER, "room", room, INT32_MAX),                  \
        FIELD(INTEGER, "time_us", time_us, INT64_MAX / 4)
// NOLINTEND(bugprone-macro-parentheses)

const Column INVITE_COLUMNS[] = {SAVED_INVITE_COLUMNS(SavedInvite, ), {0}};

static const Column ROOM_COLUMNS[] = {
    RECORD_COLUMNS,
    FIELD(INTEGER, "kind", settings.kind, ROOM_PRIVATE),
    SAVED_INVITE_COLUMNS(SavedRecord, settings.invite.),
    {0},
};

static const Column COURT_COLUMNS[] = {
    RECORD_COLUMNS,
    RULES_COLUMNS("", SavedRecord, court.rules),
    FIELD(INTEGER, "phase", court.phase, ROOM_RESULT),
    FIELD(INTEGER, "serve_to", court.serve_to, SIDE_RIGHT),
    FIELD(INTEGER, "leaving", court.leaving, SIDE_NONE),
    FIELD(INTEGER, "forfeited", court.forfeited, SIDE_NONE),
    FIELD(INTEGER, "two_players", court.two_players, 1),
    BY_SIDE(INTEGER, "played_on", court.played_on, , 1),
    FIELD(INTEGER, "rating", court.rating, RATING_MAX),
    BY_SIDE(BLOB, "person", court.contestants, .person, 0),
    BY_SIDE(TEXT, "name", court.contestants, .name, 0),
    BY_SIDE(INTEGER, "bot", court.contestants, .bot, 1),
    BY_SIDE(INTEGER, "series", court.series, , BEST_OF_LIMIT),
    BY_SIDE(INTEGER, "tally", court.tally, , UINT8_MAX),
    FIELD(BLOB, "match_id", court.match_id, 0),
    BY_SIDE(INTEGER, "score", court.points, , POINTS_MAX),
    FIELD(BLOB, "point_order", court.order.bits, 0),
    FIELD(INTEGER, "points_unordered", court.order.unknown, UINT8_MAX),
    BY_SIDE(INTEGER, "computer_played", court.computer_played, , 1),
    FIELD(INTEGER, "longest_rally", court.longest_rally, POINTS_MAX),
    FIELD(INTEGER, "top_speed", court.top_speed, SPEED_MAX),
    FIELD(INTEGER, "rating_sum", court.rating_sum, INT32_MAX / 2),
    BY_SIDE(INTEGER, "absence_us", court.absence_us, , INT64_MAX / 4),
    BY_SIDE(INTEGER, "time_outs_used", court.time_outs_used, , TIME_OUTS_PER_MATCH),
    BY_SIDE(INTEGER, "wants_time_out", court.wants_time_out, , 1),
    FIELD(INTEGER, "played_us", court.played_us, INT64_MAX / 4),
    {0},
};

static const Column MEMBER_COLUMNS[] = {
    RECORD_COLUMNS,
    FIELD(BLOB, "person", member.person, 0),
    FIELD(BLOB, "session", member.session, 0),
    FIELD(BLOB, "token", member.token, 0),
    FIELD(INTEGER, "ticket_id", member.ticket.id, INT64_MAX),
    FIELD(BLOB, "ticket_tag", member.ticket.tag, 0),
    FIELD(TEXT, "name", member.name, 0),
    FIELD(BLOB, "address", member.address, 0),
    FIELD(INTEGER, "court", member.court, INT32_MAX),
    FIELD(INTEGER, "turn", member.turn, INT32_MAX),
    FIELD(INTEGER, "place", member.place, SAVED_PLACE_COUNT - 1),
    FIELD(INTEGER, "side", member.side, SIDE_NONE),
    FIELD(INTEGER, "level", member.level, LEVEL_LAST_RIVAL),
    FIELD(INTEGER, "wins", member.wins, WINS_LIMIT),
    FIELD(INTEGER, "requests_done", member.requests_done, UINT8_MAX),
    FIELD(INTEGER, "missed", member.missed, MISSED_COUNT - 1),
    FIELD(INTEGER, "is_owner", member.is_owner, 1),
    FIELD(INTEGER, "bot", member.bot, 1),
    FIELD(INTEGER, "onlooker", member.onlooker, 1),
    FIELD(INTEGER, "unclaimed", member.unclaimed, 1),
    FIELD(INTEGER, "remembered", member.remembered, 1),
    FIELD(INTEGER, "has_left", member.has_left, 1),
    {0},
};

static const Column CUP_COLUMNS[] = {
    RECORD_COLUMNS,
    FIELD(INTEGER, "stage", cup.stage, CUP_STAGE_COUNT - 1),
    FIELD(INTEGER, "left_us", cup.left_us, SECOND * 60 * CUP_MOST_MINUTES),
    FIELD(INTEGER, "minutes", cup.plan.minutes, CUP_MOST_MINUTES),
    FIELD(INTEGER, "points", cup.plan.points, POINTS_LIMIT),
    FIELD(INTEGER, "start_at", cup.plan.start_at, CUP_MOST_PLAYERS),
    {0},
};

static const Column ENTRANT_COLUMNS[] = {
    RECORD_COLUMNS,
    FIELD(BLOB, "person", entrant.person, 0),
    FIELD(TEXT, "name", entrant.name, 0),
    FIELD(INTEGER, "bot", entrant.bot, 1),
    FIELD(INTEGER, "number", entrant.number, CUP_MOST_PLAYERS),
    FIELD(INTEGER, "opponent", entrant.opponent, CUP_MOST_PLAYERS),
    FIELD(INTEGER, "last_opponent", entrant.last_opponent, CUP_MOST_PLAYERS),
    FIELD(INTEGER, "was_odd", entrant.was_odd, 1),
    FIELD(INTEGER, "round", entrant.round, ROUND_CHAMPION),
    FIELD(INTEGER, "turn", entrant.turn, INT32_MAX / 2),
    FIELD(INTEGER, "wins", entrant.wins, POINTS_MAX / 2),
    FIELD(INTEGER, "losses", entrant.losses, POINTS_MAX / 2),
    FIELD(INTEGER, "points_won", entrant.points_won, POINTS_MAX / 2),
    FIELD(INTEGER, "points_lost", entrant.points_lost, POINTS_MAX / 2),
    {0},
};

static const Column RESULT_COLUMNS[] = {
    RECORD_COLUMNS,
    FIELD(BLOB, "person", result.person, 0),
    FIELD(INTEGER, "side", result.told.own, SIDE_RIGHT),
    FIELD(INTEGER, "missed", result.told.missed, 1),
    FIELD(BLOB, "match_id", result.told.result.id, 0),
    BY_SIDE(BLOB, "person_id", result.told.result.people, , 0),
    BY_SIDE(TEXT, "name", result.told.result.names, , 0),
    BY_SIDE(INTEGER, "bot", result.told.result.bots, , 1),
    BY_SIDE(INTEGER, "score", result.told.result.points, , POINTS_MAX),
    BY_SIDE(INTEGER, "computer_played", result.told.result.computer_played, , 1),
    FIELD(INTEGER, "winner", result.told.result.winner, SIDE_RIGHT),
    FIELD(INTEGER, "forfeit", result.told.result.forfeit, 1),
    FIELD(INTEGER, "series_over", result.told.result.series_over, 1),
    FIELD(INTEGER, "even_paddles", result.told.result.even_paddles, 1),
    FIELD(INTEGER, "level", result.told.result.level, LEVEL_LAST_RIVAL),
    FIELD(INTEGER, "computer_rating", result.told.result.computer_rating, RATING_MAX),
    FIELD(INTEGER, "longest_rally", result.told.result.longest_rally, POINTS_MAX),
    FIELD(BLOB, "point_order", result.told.result.order.bits, 0),
    FIELD(INTEGER, "points_unordered", result.told.result.order.unknown, UINT8_MAX),
    {0},
};

static const Column DISMISSAL_COLUMNS[] = {
    RECORD_COLUMNS,
    FIELD(BLOB, "person", dismissal.person, 0),
    FIELD(BLOB, "token", dismissal.token, 0),
    FIELD(INTEGER, "code", dismissal.code, (1 << ROOM_CODE_BITS) - 1),
    FIELD(BLOB, "address", dismissal.address, 0),
    FIELD(INTEGER, "reason", dismissal.reason, REFUSAL_COUNT - 1),
    {0},
};

const RecordTable RECORD_TABLES[RECORD_TABLE_COUNT] = {
    [RECORD_ROOM] = {"rooms", ROOM_COLUMNS},
    [RECORD_COURT] = {"courts", COURT_COLUMNS},
    [RECORD_MEMBER] = {"members", MEMBER_COLUMNS},
    [RECORD_CUP] = {"cups", CUP_COLUMNS},
    [RECORD_ENTRANT] = {"entrants", ENTRANT_COLUMNS},
    [RECORD_RESULT] = {"results", RESULT_COLUMNS},
    [RECORD_DISMISSAL] = {"dismissals", DISMISSAL_COLUMNS},
};

const Column TABLE_ROW_COLUMNS[] = {
    FIELD(INTEGER, "table_id", table, INT64_MAX),
    FIELD(INTEGER, "id", id, TABLE_ROW_LIMIT),
    FIELD(BLOB, "person_id", table_row.person, 0),
    FIELD(TEXT, "name", table_row.name, 0),
    FIELD(INTEGER, "bot", table_row.bot, 1),
    FIELD(INTEGER, "rating", table_row.rating, TABLE_RATING_LIMIT),
    FIELD(INTEGER, "wins", table_row.wins, TABLE_COUNT_LIMIT),
    FIELD(INTEGER, "losses", table_row.losses, TABLE_COUNT_LIMIT),
    FIELD(INTEGER, "cups", table_row.cups, TABLE_COUNT_LIMIT),
    FIELD(INTEGER, "played_at_s", table_row.played_at_s, UINT32_MAX),
    {0},
};

const Column BAN_COLUMNS[] = {
    COLUMN(BLOB, "address", Ban, range.ip, 0),
    COLUMN(INTEGER, "bits", Ban, range.bits, IP_BITS),
    COLUMN(TEXT, "name", Ban, name, 0),
    COLUMN(INTEGER, "until_us", Ban, until_us, INT64_MAX / 4),
    COLUMN(INTEGER, "ends_at_s", Ban, ends_at_s, INT64_MAX / 4 / SECOND),
    {0},
};
