#include "shared/cli/rules_options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* 0 unless `text` is a whole number from 1 to `limit`. */
static uint8_t count_up_to(const char *text, int limit) {
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    return *end == '\0' && value >= 1 && value <= limit ? (uint8_t)value : 0;
}

const char *rules_parse_points(const char *text, void *to) {
    Rules *rules = to;
    rules->points = count_up_to(text, POINTS_LIMIT);
    return rules->points != 0 ? NULL : "Choose a whole number from 1 to 99.";
}

const char *rules_parse_best_of(const char *text, void *to) {
    Rules *rules = to;
    rules->best_of = count_up_to(text, BEST_OF_LIMIT);
    return rules->best_of % 2 == 1 ? NULL : "Choose 1, 3, 5 or 7.";
}

const char *cup_parse_minutes(const char *text, void *to) {
    CupPlan *plan = to;
    plan->minutes = count_up_to(text, CUP_MOST_MINUTES);
    return plan->minutes != 0 ? NULL : "Choose a whole number of minutes from 1 to 120.";
}

const char *cup_parse_start_at(const char *text, void *to) {
    CupPlan *plan = to;
    plan->start_at = count_up_to(text, CUP_MOST_PLAYERS);
    return plan->start_at >= CUP_FEWEST_PLAYERS ? NULL : "Choose a whole number from 3 to 128.";
}

const char *cup_options_finish(CupPlan *plan, Rules rules, bool opens_room) {
    if (plan->minutes == 0) {
        return plan->start_at == 0 ? NULL : "--start-at goes with --cup MINUTES.";
    }
    plan->points = rules.points;
    return opens_room ? NULL : "--cup goes with --create or --host.";
}

const char *rules_parse_speed(const char *text, void *to) {
    Rules *rules = to;
    for (BallSpeed speed = 0; speed < BALL_ENDLESS; speed++) {
        if (strcasecmp(text, ball_speed_name(speed)) == 0) {
            rules->speed = (uint8_t)speed;
            return NULL;
        }
    }
    return "Choose slow, normal or fast.";
}

static bool parse_size(const char *text, size_t length, uint8_t *to) {
    for (PaddleSize size = 0; size < PADDLE_WALL; size++) {
        const char *name = paddle_size_name(size);
        if (strlen(name) == length && strncasecmp(text, name, length) == 0) {
            *to = (uint8_t)size;
            return true;
        }
    }
    return false;
}

/* One size alone is for both paddles. */
const char *rules_parse_paddles(const char *text, void *to) {
    Rules *rules = to;
    const size_t left_length = strcspn(text, ",");
    const char *right = text;
    if (text[left_length] == ',') {
        right = text + left_length + 1;
        right += strspn(right, " ");
    }
    return parse_size(text, left_length, &rules->paddles[SIDE_LEFT]) &&
                   parse_size(right, strlen(right), &rules->paddles[SIDE_RIGHT])
               ? NULL
               : "Choose small, normal or large for each paddle, as in large,small.";
}
