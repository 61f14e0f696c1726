#include "client/bot/brain_line.h"

#include "client/session/trace.h"

#include <stdlib.h>
#include <string.h>

static const float WIDTH = (float)COURT_WIDTH / UNIT;
static const float HEIGHT = (float)COURT_HEIGHT / UNIT;

/* A brain with no seat is shown an empty court, and not other people's match as if it were its own.
 */
static const RenderState NO_SEAT = {
    .phase = PHASE_WAITING,
    .own = SIDE_LEFT,
    .seats = {{.paddle_y = (float)PADDLE_START_Y / UNIT},
              {.paddle_y = (float)PADDLE_START_Y / UNIT}},
    .ball_x = (float)COURT_WIDTH / 2 / UNIT,
    .ball_y = (float)COURT_HEIGHT / 2 / UNIT,
};

size_t brain_line_write(const RenderState *render, Micros elapsed_us, char line[BRAIN_LINE_SIZE]) {
    static const char *const TELLS[TELL_COUNT] = {"", "top", "bottom", "rattled"};
    if (render->own == SIDE_NONE || render->phase == PHASE_CONNECTING) {
        render = &NO_SEAT;
    }
    const Side own = render->own;
    const Side other = side_other(own);
    return (size_t)snprintf(
        line, BRAIN_LINE_SIZE,
        "{\"ms\":%.3f,\"phase\":\"%s\",\"ball_x\":%.3f,\"ball_y\":%.3f,\"own_y\":%.3f,"
        "\"other_y\":%.3f,\"own_score\":%d,\"other_score\":%d,\"own_height\":%d,"
        "\"other_height\":%d,\"tell\":\"%s\"}\n",
        (double)elapsed_us / MILLISECOND, phase_name(render->phase),
        own == SIDE_LEFT ? render->ball_x : WIDTH - render->ball_x, render->ball_y,
        render->seats[own].paddle_y, render->seats[other].paddle_y, render->score.points[own],
        render->score.points[other], paddle_height(render->rules.paddles[own]) / UNIT,
        paddle_height(render->rules.paddles[other]) / UNIT, TELLS[render->seats[other].tell]);
}

bool brain_line_read(const char *line, Steering *steering) {
    char *end = NULL;
    const float y = strtof(line, &end);
    const char *newline = strchr(line, '\n');
    if (end == line || end + strspn(end, " \t\r") != newline || !isfinite(y)) {
        return false;
    }
    *steering = (Steering){.target_y = fminf(fmaxf(y, 0), HEIGHT), .speed = 1};
    return true;
}
