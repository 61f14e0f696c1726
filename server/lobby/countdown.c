#include "server/lobby/parts.h"

/* A wait may change its kind, as when a player comes back and must now press a key. That can make
 * it longer, never shorter, and never longer than this in all. Otherwise a player could hold a
 * seat for ever by coming and going. */
static const Micros LONGEST_WAIT_US = 90 * SECOND;

bool countdown_run(Countdown *countdown, CountdownKind kind, Micros length_us,
                   NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (countdown->kind == COUNTDOWN_NONE) {
        *countdown = (Countdown){kind, now, now + length_us};
    } else if (countdown->kind != kind) {
        countdown->kind = kind;
        countdown->ends_us = max64(countdown->ends_us,
                                   min64(now + length_us, countdown->began_us + LONGEST_WAIT_US));
    }
    return deadline_reached(deadline, countdown->ends_us);
}

void countdown_stop(Countdown *countdown) {
    countdown->kind = COUNTDOWN_NONE;
}

bool countdown_has_run_out(const Countdown *countdown, Micros now) {
    return countdown->kind != COUNTDOWN_NONE && countdown->ends_us <= now;
}
