/* A result is owed to a person, and not to a member, because the room may be gone when they come
 * back. It is sent on any later visit, until their game confirms that it has stored it. */
#include "server/lobby/parts.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { RESULTS_OWED_TO_ONE = 16 };
static const Micros RESULT_LIFE_US = 30 * DAY;

static int compare_hashes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(KeyHash));
}

bool key_hash_equal(const KeyHash *a, const KeyHash *b) {
    return compare_hashes(a, b) == 0;
}

bool key_hash_is_set(const KeyHash *hash) {
    return !key_hash_equal(hash, &(KeyHash){0});
}

Person *person_find(const Lobby *lobby, const KeyHash *hash) {
    void *const *node = tfind(hash, &lobby->by_person, compare_hashes);
    return node == NULL ? NULL : *node;
}

/* NULL when memory runs out. */
static Person *find_or_add(Lobby *lobby, const KeyHash *hash) {
    Person *person = person_find(lobby, hash);
    if (person != NULL) {
        return person;
    }
    person = malloc(sizeof *person);
    if (person == NULL) {
        return NULL;
    }
    *person = (Person){.hash = *hash};
    if (tsearch(person, &lobby->by_person, compare_hashes) == NULL) {
        free(person);
        return NULL;
    }
    return person;
}

static void forget_if_unneeded(Lobby *lobby, Person *person) {
    if (person->members == NULL && person->results == NULL) {
        tdelete(person, &lobby->by_person, compare_hashes);
        free(person);
    }
}

bool person_add_member(Lobby *lobby, const KeyHash *hash, Member *member) {
    Person *person = find_or_add(lobby, hash);
    if (person == NULL) {
        return false;
    }
    if (member->person != person) {
        person_remove_member(lobby, member);
        member->person = person;
        member->next_of_person = person->members;
        person->members = member;
        member->may_be_owed = true;
    }
    return true;
}

void person_remove_member(Lobby *lobby, Member *member) {
    if (member->person == NULL) {
        return;
    }
    Member **place = &member->person->members;
    while (*place != member) {
        place = &(*place)->next_of_person;
    }
    *place = member->next_of_person;
    forget_if_unneeded(lobby, member->person);
    member->person = NULL;
}

static void drop_result(Lobby *lobby, OwedResult *owed) {
    Person *person = owed->person;
    OwedResult **place = &person->results;
    while (*place != owed) {
        place = &(*place)->next;
    }
    *place = owed->next;
    timer_heap_cancel(&lobby->owed, &owed->timer);
    unsaved_delete(lobby, &owed->record);
    free(owed);
    forget_if_unneeded(lobby, person);
}

static void drop_oldest_result(Lobby *lobby) {
    drop_result(lobby, OWNER_OF(timer_heap_first(&lobby->owed).timer, OwedResult, timer));
}

void person_owe_result(Lobby *lobby, const SavedRecord *record) {
    if (lobby->owed.count == OWED_RESULT_LIMIT) {
        drop_oldest_result(lobby);
    }
    OwedResult *owed = malloc(sizeof *owed);
    Person *person = owed == NULL ? NULL : find_or_add(lobby, &record->result.person);
    if (person == NULL) {
        free(owed);
        return;
    }
    *owed = (OwedResult){.person = person, .record = *record};
    timer_heap_set(&lobby->owed, &owed->timer, record->time_us + RESULT_LIFE_US);
    int count = 1;
    OwedResult **end = &person->results;
    for (; *end != NULL; end = &(*end)->next) {
        count++;
    }
    *end = owed;
    for (Member *member = person->members; member != NULL; member = member->next_of_person) {
        member->may_be_owed = true;
    }
    if (count > RESULTS_OWED_TO_ONE) {
        drop_result(lobby, person->results);
    }
}

void person_confirm_result(Lobby *lobby, Person *person, uint64_t id) {
    for (OwedResult *owed = person->results; owed != NULL; owed = owed->next) {
        if (owed->record.result.told.result.id == id) {
            drop_result(lobby, owed);
            return;
        }
    }
}

void persons_forget_old_results(Lobby *lobby, Micros now) {
    while (lobby->owed.count > 0 && timer_heap_first(&lobby->owed).when_us <= now) {
        drop_oldest_result(lobby);
    }
}
