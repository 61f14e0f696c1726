#include "server/lobby/agenda.h"

static void put(Agenda *agenda, int place, AgendaEntry entry) {
    agenda->entries[place] = entry;
    entry.appointment->place = place;
}

/* Fills the hole at `place` with `entry`, wherever that belongs. */
static void settle(Agenda *agenda, int place, AgendaEntry entry) {
    const AgendaEntry *entries = agenda->entries;
    for (; place > 1 && entries[place / 2].when_us > entry.when_us; place /= 2) {
        put(agenda, place, entries[place / 2]);
    }
    for (int child = 2 * place; child <= agenda->count; place = child, child *= 2) {
        if (child < agenda->count && entries[child + 1].when_us < entries[child].when_us) {
            child++;
        }
        if (entries[child].when_us >= entry.when_us) {
            break;
        }
        put(agenda, place, entries[child]);
    }
    put(agenda, place, entry);
}

void agenda_set(Agenda *agenda, Appointment *appointment, Micros when_us) {
    const int place = appointment->place > 0 ? appointment->place : ++agenda->count;
    settle(agenda, place, (AgendaEntry){when_us, appointment});
}

void agenda_cancel(Agenda *agenda, Appointment *appointment) {
    const int place = appointment->place;
    if (place > 0) {
        appointment->place = 0;
        const AgendaEntry last = agenda->entries[agenda->count--];
        if (place <= agenda->count) {
            settle(agenda, place, last);
        }
    }
}
