/* The command-line options that choose a room's Rules, shared by pong and pong-bot. */
#pragma once

#include "shared/cli/cli.h"
#include "shared/game/rules.h"
#include "shared/protocol/cup.h"

/* CliOption.parse functions. Each fills its own field of the Rules that `to` points at. */
const char *rules_parse_points(const char *text, void *to);
const char *rules_parse_best_of(const char *text, void *to);
const char *rules_parse_speed(const char *text, void *to);
const char *rules_parse_paddles(const char *text, void *to);

/* The same for a CupPlan. */
const char *cup_parse_minutes(const char *text, void *to);
const char *cup_parse_start_at(const char *text, void *to);
/* Call once all the options are read. Returns NULL, or what is wrong with them. */
const char *cup_options_finish(CupPlan *plan, Rules rules, bool opens_room);

/* Rows for a CliOption table. `rules` is a Rules *, and `any_given` a bool * or NULL. */
// clang-format off
#define RULES_OPTIONS(rules, any_given)                                                            \
    {"points", "N", .kind = CLI_CUSTOM, .to = (rules), .given = (any_given),                       \
     .parse = rules_parse_points, .help = "Points to win a match, from 1 to 99 (default: 11)"},    \
    {"best-of", "N", .kind = CLI_CUSTOM, .to = (rules), .given = (any_given),                      \
     .parse = rules_parse_best_of, .help = "Matches in a series: 1, 3, 5 or 7 (default: 1)"},      \
    {"speed", "slow|normal|fast", .kind = CLI_CUSTOM, .to = (rules), .given = (any_given),         \
     .parse = rules_parse_speed, .help = "The ball's speed (default: normal)"},                    \
    {"paddles", "LEFT,RIGHT", .kind = CLI_CUSTOM, .to = (rules), .given = (any_given),             \
     .parse = rules_parse_paddles,                                                                 \
     .help = "Each paddle's size: small, normal or large (default: normal,normal)"}

/* `plan` is a CupPlan *. */
#define CUP_OPTIONS(plan)                                                                          \
    {"cup", "MINUTES", .kind = CLI_CUSTOM, .to = (plan), .parse = cup_parse_minutes,               \
     .help = "With --create or --host, open the room for a cup whose heats last this long. Its "   \
             "matches are to 5, or to --points"},                                                  \
    {"start-at", "N", .kind = CLI_CUSTOM, .to = (plan), .parse = cup_parse_start_at,               \
     .help = "Start that cup by itself when N players are in"}
// clang-format on
