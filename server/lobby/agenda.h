/* When each room next needs attention: a binary heap, so that only what is due costs anything. */
#pragma once

#include "shared/game/court.h"

/* Lives inside whatever it wakes. All zero is not on the agenda. */
typedef struct Appointment {
    int place;
} Appointment;

typedef struct AgendaEntry {
    Micros when_us;
    Appointment *appointment;
} AgendaEntry;

typedef struct Agenda {
    AgendaEntry *entries; /* counted from 1; the owner provides room for all */
    int count;
} Agenda;

/* Adds the appointment, or moves it. */
void agenda_set(Agenda *agenda, Appointment *appointment, Micros when_us);
void agenda_cancel(Agenda *agenda, Appointment *appointment);

static inline AgendaEntry agenda_first(const Agenda *agenda) {
    return agenda->count > 0 ? agenda->entries[1] : (AgendaEntry){.when_us = NEVER};
}

/* Tests a series of deadlines, and keeps the earliest that is still to come. */
typedef struct Alarm {
    Micros now, next;
} Alarm;

static inline bool alarm_reached(Alarm *alarm, Micros when_us) {
    if (when_us > alarm->now) {
        alarm->next = min64(alarm->next, when_us);
    }
    return when_us <= alarm->now;
}
