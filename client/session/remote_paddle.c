#include "client/session/remote_paddle.h"

#include <math.h>
#include <stdlib.h>

/* Just under 1.5 times the limit, so that rounding never takes it over. */
static const double CATCH_UP_SPEED = 1.495 * PADDLE_SPEED;
static const double LONGEST_CATCH_UP_S = 0.5;
/* Before a contact the playback gains at this rate, which leaves some speed in hand. Afterwards it
 * falls back to its usual delay by playing slowly, where standing still would show as a hitch. */
static const double GAINING_RATE = 1.35;
static const double YIELDING_RATE = 0.5;
static const Micros OUTLIER_US = 60 * MILLISECOND;

void remote_paddle_start(RemotePaddle *paddle, Tick tick, double y) {
    *paddle = (RemotePaddle){.started = true,
                             .send_wait_us = ticks_to_us(1) / 2,
                             .frame_us = SECOND / 60,
                             .cursor = (double)tick,
                             .y = y};
    path_start(&paddle->path, tick, PADDLE_STEP * (Fixed)lround(y * UNIT / PADDLE_STEP));
}

/* Smooths the seat's clock and its trend. One very late sample is ignored. Two in a row, or one
 * very early one, mean that the clock itself has moved: after a pause, a change of hands, or a step
 * in the route's delay. */
static void note_arrival(RemotePaddle *paddle, Micros origin_us) {
    paddle->origin_us += paddle->trend_us;
    const Micros error_us = origin_us - paddle->origin_us;
    if (paddle->samples > 0 && llabs(error_us) <= OUTLIER_US + 2 * paddle->jitter_us) {
        paddle->samples = (int)min64(paddle->samples + 1, 6);
        paddle->origin_us += error_us / paddle->samples;
        paddle->trend_us += error_us / 48 - paddle->trend_us / 16;
        paddle->jitter_us += (llabs(error_us) - paddle->jitter_us) / 16;
        paddle->jitter_us = min64(paddle->jitter_us, JITTER_LIMIT_MS * MILLISECOND);
        paddle->outliers = 0;
    } else if (paddle->samples == 0 || error_us < 0 || ++paddle->outliers == 2) {
        paddle->origin_us = origin_us;
        paddle->trend_us = 0;
        paddle->samples = 1;
        paddle->outliers = 0;
    }
}

void remote_paddle_take(RemotePaddle *paddle, const RemotePath *update, PaddleSize size,
                        Micros now) {
    if (!paddle->started) {
        remote_paddle_start(paddle, update->moves.from + (1 << TICK_BITS),
                            (double)update->from_y / UNIT);
    }
    Path *path = &paddle->path;
    path->size = size;
    const Tick known = path->end;
    const Tick from = counter_widen(update->moves.from, TICK_BITS, known);
    if (from > known || from < known - PATH_TICKS / 2) {
        path_start(path, from, update->from_y);
        paddle->cursor = (double)from;
    }
    path_put(path, from, update->from_y);
    for (int i = 0; i < update->moves.count; i++) {
        path_step(path, update->moves.each[i]);
    }
    paddle->cursor = fmin(paddle->cursor, (double)path->end);
    paddle->stance = update->stance;
    paddle->tell = update->tell;
    if (path->end > known) {
        note_arrival(paddle, now - update->age_ms * MILLISECOND - ticks_to_us(path->end));
    }
}

/* A wait of more than a frame at 30 a second means that the first copy was lost. */
void remote_paddle_note_verdict(RemotePaddle *paddle, Tick contact) {
    const Tick waited = paddle->path.end - contact;
    if (waited >= 0 && waited < 4) {
        paddle->send_wait_us += (ticks_to_us(waited) - paddle->send_wait_us) / 16;
    }
}

static double y_at(const Path *path, double tick) {
    const double whole = floor(tick);
    const double y = path_y(path, (Tick)whole);
    return (tick == whole ? y : y + (path_y(path, (Tick)whole + 1) - y) * (tick - whole)) / UNIT;
}

/* Follows the path from `cursor` towards `goal` for at most `distance`, so rests take no time. */
static double follow(const Path *path, double cursor, double goal, double distance) {
    while (cursor < goal) {
        const double next = fmin(floor(cursor) + 1, goal);
        const double length = fabs(y_at(path, next) - y_at(path, cursor));
        if (length > distance) {
            return cursor + (next - cursor) * distance / length;
        }
        distance -= length;
        cursor = next;
    }
    return cursor;
}

static double in_ticks(Micros us) {
    return (double)us * TICKS_PER_SECOND / SECOND;
}

static double goal_tick(const RemotePaddle *paddle, Rendezvous rendezvous, Micros from,
                        Micros now) {
    const Micros delay_us = ticks_to_us(GAP_MOVING + 2) + 2 * paddle->jitter_us;
    double goal = fmax(in_ticks(now - delay_us - paddle->origin_us),
                       paddle->cursor + YIELDING_RATE * in_ticks(now - from));
    if (rendezvous.when_us != NEVER) {
        goal = fmax(goal,
                    (double)rendezvous.contact - GAINING_RATE * in_ticks(rendezvous.when_us - now));
    }
    return fmax(paddle->cursor, fmin(goal, (double)min64(paddle->path.end, rendezvous.contact)));
}

void remote_paddle_advance(RemotePaddle *paddle, Rendezvous rendezvous, Micros from, Micros now) {
    const Path *path = &paddle->path;
    paddle->cursor = fmax(paddle->cursor, (double)(path->end - PATH_TICKS + 1));
    paddle->frame_us += (min64(now - from, SECOND / 30) - paddle->frame_us) / 16;
    const double goal = goal_tick(paddle, rendezvous, from, now);
    const double reach = CATCH_UP_SPEED * (double)(now - from) / SECOND;
    if (paddle->y == y_at(path, paddle->cursor) &&
        follow(path, paddle->cursor, goal, CATCH_UP_SPEED * LONGEST_CATCH_UP_S) == goal) {
        paddle->cursor = follow(path, paddle->cursor, goal, reach);
        paddle->y = y_at(path, paddle->cursor);
        return;
    }
    paddle->cursor = goal;
    const double wanted = y_at(path, goal);
    paddle->y = fmin(fmax(wanted, paddle->y - reach), paddle->y + reach);
}

bool remote_paddle_has_reached(const RemotePaddle *paddle, Tick contact) {
    return paddle->cursor >= (double)contact && paddle->y == y_at(&paddle->path, paddle->cursor);
}
