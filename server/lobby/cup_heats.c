/* Whoever is free is paired with someone near them in the standings whom they have not just played.
 * "Near" widens as they wait, and after ANYONE_AFTER_US anyone will do. */
#include "server/lobby/cup.h"

#include <stdlib.h>

static const Micros ANYONE_AFTER_US = 15 * SECOND;
/* At first, "near" is within this share of the standings, or within NEAR_PLACES if that is more. */
enum { NEAR_PERCENT = 25, NEAR_PLACES = 2 };

static bool is_unpaired(const Entrant *entrant) {
    return entrant->row.status == ENTRANT_FREE && entrant->row.opponent == 0;
}

static bool have_just_met(const Entrant *a, const Entrant *b) {
    return a->last_opponent == b->row.number || b->last_opponent == a->row.number;
}

static bool may_meet(const Cup *cup, const Entrant *a, const Entrant *b, Micros now) {
    const Micros waited_us = now - min64(a->free_us, b->free_us);
    if (waited_us >= ANYONE_AFTER_US) {
        return true;
    }
    const int64_t near = max64(NEAR_PLACES, cup->count * NEAR_PERCENT / 100) +
                         cup->count * waited_us / ANYONE_AFTER_US;
    return !have_just_met(a, b) && (a->was_odd || b->was_odd || abs(a->place - b->place) <= near);
}

static bool suits_better(const Entrant *chooser, const Entrant *a, const Entrant *b) {
    if (a->was_odd != b->was_odd) {
        return a->was_odd;
    }
    if (have_just_met(chooser, a) != have_just_met(chooser, b)) {
        return have_just_met(chooser, b);
    }
    return abs(chooser->place - a->place) < abs(chooser->place - b->place);
}

/* Whoever has waited longest chooses first. */
static int compare_waits(const void *left, const void *right) {
    const Entrant *a = *(Entrant *const *)left;
    const Entrant *b = *(Entrant *const *)right;
    if (a->free_us != b->free_us) {
        return a->free_us < b->free_us ? -1 : 1;
    }
    return a->was_odd != b->was_odd ? b->was_odd - a->was_odd : a->place - b->place;
}

static void pair_for_heat(Entrant *a, Entrant *b) {
    cup_pair(a, b);
    a->was_odd = a->is_odd;
    b->was_odd = b->is_odd;
    a->is_odd = b->is_odd = false;
}

/* A pair that has not started is parted if one of the two is no longer there. */
static void part_from_absent(Cup *cup) {
    for (int place = 0; place < cup->count; place++) {
        Entrant *entrant = cup->ranked[place];
        const EntrantStatus status = entrant->row.status;
        if (status != ENTRANT_PLAYING && (status != ENTRANT_FREE || cup->stage != CUP_HEATS)) {
            cup_unpair(cup, entrant);
        }
    }
}

void cup_pair_heats(Cup *cup, Micros now) {
    part_from_absent(cup);
    Entrant *waiting[CUP_MOST_PLAYERS];
    int count = 0;
    for (int place = 0; place < cup->count && cup->stage == CUP_HEATS; place++) {
        if (is_unpaired(cup->ranked[place])) {
            waiting[count++] = cup->ranked[place];
        }
    }
    qsort((void *)waiting, (size_t)count, sizeof(Entrant *), compare_waits);
    for (int i = 0; i < count; i++) {
        Entrant *chooser = waiting[i];
        Entrant *chosen = NULL;
        for (int j = i + 1; j < count && is_unpaired(chooser); j++) {
            if (is_unpaired(waiting[j]) && may_meet(cup, chooser, waiting[j], now) &&
                (chosen == NULL || suits_better(chooser, waiting[j], chosen))) {
                chosen = waiting[j];
            }
        }
        if (chosen != NULL) {
            pair_for_heat(chooser, chosen);
        } else if (is_unpaired(chooser) && now - chooser->free_us >= ANYONE_AFTER_US) {
            chooser->is_odd = true;
        }
    }
}
