#include "server/store/store.h"

#include "server/store/placement.h"
#include "server/waiter.h"
#include "shared/os/os.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A change is written at once, unless there was a write within this time. A busy server so commits
 * many points together, and a crash loses at most this much. */
static const Micros WRITE_GAP_US = 100 * MILLISECOND;
/* Lets the loop finish its pass, so that a room and its invite are written together. */
static const Micros GATHER_US = 5 * MILLISECOND;
static const Micros RETRY_GAP_US = 2 * SECOND;
/* How often an idle server stores its clock, and so how late an invite may expire. */
static const Micros IDLE_WRITE_GAP_US = 600 * SECOND;
/* An answer that no join has come back for is dropped. */
static const Micros ANSWER_LIFE_US = 2 * SECOND;

/* Joins beyond this many at once wait their turn. */
enum { QUESTION_LIMIT = 512 };

/* A lookup of `invite.key`, and its answer. */
typedef struct Question {
    SavedInvite invite;
    Lookup answer;
    TableRow *rows;  /* of the invite's table, or NULL */
    Micros until_us; /* NEVER while pending; once it has passed, the slot is free */
} Question;

struct Store {
    StoreOptions options;
    bool in_memory;
    pthread_t thread;
    Waiter *gap; /* where the thread waits between writes, until someone needs one now */
    atomic_bool failing;
    _Atomic uint64_t written; /* the value of `handed_over` that is on the disk */

    /* The thread's own. */
    Database *database;
    Placement placement;
    bool gone; /* the database is open, but is no longer the one in the folder */
    Changes unwritten;
    Micros retry_us;
    DatabaseFault reported;

    pthread_mutex_t lock; /* for all below; never held while the disk is used */
    pthread_cond_t woken;
    bool has_work, closing;
    Changes waiting;
    uint64_t handed_over;
    Micros idle_write_us;
    Question questions[QUESTION_LIMIT];
};

static void wake_and_unlock(Store *store) {
    store->has_work = true;
    pthread_cond_signal(&store->woken);
    pthread_mutex_unlock(&store->lock);
}

static void keep_records(void *context, const SavedRecord *records, int count) {
    Store *store = context;
    pthread_mutex_lock(&store->lock);
    for (int i = 0; i < count; i++) {
        changes_add_record(&store->waiting, &records[i]);
    }
    store->handed_over++;
    wake_and_unlock(store);
}

static Question *find_question(Store *store, const RoomKey *key, Micros now) {
    for (Question *question = store->questions; question < store->questions + QUESTION_LIMIT;
         question++) {
        if (question->until_us > now && memcmp(&question->invite.key, key, sizeof *key) == 0) {
            return question;
        }
    }
    return NULL;
}

/* Any answer that the slot held is dropped. */
static void ask(Question *question, RoomKey key) {
    free(question->rows);
    *question = (Question){{.key = key}, LOOKUP_PENDING, .until_us = NEVER};
}

static void hand_over_invite(Store *store, const InviteChange *change) {
    const Micros now = os_now_us();
    pthread_mutex_lock(&store->lock);
    changes_add_invite(&store->waiting, change);
    store->handed_over++;
    Question *question = find_question(store, &change->invite.key, now);
    if (question != NULL) { /* its answer would be out of date */
        ask(question, change->invite.key);
    }
    wake_and_unlock(store);
}

static void keep_invite(void *store, const SavedInvite *invite, bool is_new) {
    hand_over_invite(store, &(InviteChange){.invite = *invite, .is_new = is_new});
}

static void forget_invite(void *store, const RoomKey *key) {
    hand_over_invite(store, &(InviteChange){.invite.key = *key, .deleted = true});
}

/* Takes the place of the oldest answer, if there is one. */
static void add_question(Store *store, const RoomKey *key) {
    Question *oldest = store->questions;
    for (int i = 1; i < QUESTION_LIMIT && oldest->until_us > 0; i++) {
        oldest = store->questions[i].until_us < oldest->until_us ? &store->questions[i] : oldest;
    }
    if (oldest->until_us != NEVER) {
        ask(oldest, *key);
    }
}

static Lookup find_invite(void *context, const RoomKey *key, SavedInvite *invite, TableRow **rows) {
    Store *store = context;
    const Micros now = os_now_us();
    pthread_mutex_lock(&store->lock);
    Question *question = find_question(store, key, now);
    const Lookup answer = question == NULL ? LOOKUP_PENDING : question->answer;
    if (answer != LOOKUP_PENDING) {
        *invite = question->invite;
        *rows = question->rows;
        *question = (Question){0};
    }
    if (question == NULL) {
        add_question(store, key);
    }
    wake_and_unlock(store);
    return answer;
}

/* Never NULL for a size of 0, since an empty list is a change too. */
static void *copy_of(const void *bytes, size_t size) {
    void *copy = malloc(size + 1);
    return copy != NULL && size > 0 ? memcpy(copy, bytes, size) : copy;
}

static void hand_over_lists(Store *store, Changes lists) {
    pthread_mutex_lock(&store->lock);
    changes_merge(&store->waiting, &lists);
    store->handed_over++;
    wake_and_unlock(store);
}

static void keep_bans(void *store, const Ban *bans, int count) {
    hand_over_lists(
        store, (Changes){.bans = copy_of(bans, (size_t)count * sizeof *bans), .ban_count = count});
}

static void keep_revoked(void *store, const uint64_t *ids, int count) {
    hand_over_lists(store, (Changes){.revoked = copy_of(ids, (size_t)count * sizeof *ids),
                                     .revoked_count = count});
}

static bool is_saving(void *context) {
    const Store *store = context;
    return !store->in_memory && !store->failing;
}

static int64_t calendar_s(void) {
    return time(NULL);
}

LobbyStorage store_hooks(Store *store) {
    LobbyStorage hooks = {.context = store,
                          .keep_records = keep_records,
                          .keep_invite = keep_invite,
                          .forget_invite = forget_invite,
                          .find_invite = find_invite,
                          .is_saving = is_saving,
                          .calendar_s = calendar_s,
                          .tables_only = store->in_memory};
    if (!store->in_memory) {
        hooks.keep_bans = keep_bans;
        hooks.keep_revoked = keep_revoked;
    }
    return hooks;
}

/* What is known of a key from the database, and from the changes that it could not take yet. The
 * answer is LOOKUP_PENDING if the disk fails. */
static Question look_up(Store *store, RoomKey key) {
    Question found = {0};
    const InviteChange *change = changes_find_invite(&store->unwritten, &key);
    if (change == NULL) {
        found.answer = database_find_invite(store->database, &key, &found.invite);
    } else {
        found.answer = change->deleted ? LOOKUP_MISSING : LOOKUP_FOUND;
        found.invite = change->invite;
    }
    found.invite.key = key;
    if (found.answer == LOOKUP_FOUND && found.invite.table.id != 0) {
        found.rows = database_read_table(store->database, found.invite.table.id);
        if (found.rows == NULL) {
            found.answer = LOOKUP_PENDING;
        } else {
            changes_apply_to_table(&store->unwritten, found.invite.table.id, found.rows);
        }
    }
    return found;
}

/* If the invite changed while the disk was being read, the question waits for the next round. */
static void answer_question(Store *store, Question *question) {
    pthread_mutex_lock(&store->lock);
    const RoomKey key = question->invite.key;
    pthread_mutex_unlock(&store->lock);
    Question found = look_up(store, key);
    pthread_mutex_lock(&store->lock);
    if (found.answer != LOOKUP_PENDING && changes_find_invite(&store->waiting, &key) == NULL) {
        if (found.rows != NULL) {
            changes_apply_to_table(&store->waiting, found.invite.table.id, found.rows);
        }
        found.until_us = os_now_us() + ANSWER_LIFE_US;
        *question = found;
    } else {
        free(found.rows);
    }
    pthread_mutex_unlock(&store->lock);
}

static void drop_old_answers(Store *store, Micros now) {
    for (int i = 0; i < QUESTION_LIMIT; i++) {
        if (store->questions[i].rows != NULL && store->questions[i].until_us <= now) {
            free(store->questions[i].rows);
            store->questions[i] = (Question){0};
        }
    }
}

static void report(Store *store, DatabaseError error) {
    store->failing = error.fault != DATABASE_OK;
    if (error.fault != store->reported && store->options.report != NULL) {
        store->options.report(store->options.context, error);
    }
    store->reported = error.fault;
}

static void notice_if_gone(Store *store) {
    if (!store->in_memory && !store->gone &&
        !placement_holds(&store->placement, store->options.database.path)) {
        store->gone = true;
        report(store, (DatabaseError){DATABASE_GONE, ""});
    }
}

static DatabaseError save_again(Store *store) {
    const StoreOptions *options = &store->options;
    const char *problem =
        options->remake_folder == NULL ? NULL : options->remake_folder(options->context);
    if (problem != NULL) {
        return (DatabaseError){DATABASE_UNAVAILABLE, problem};
    }
    const DatabaseError error =
        placement_restore(&store->placement, &store->database, &options->database, os_now_us());
    store->gone = error.fault != DATABASE_OK;
    return error;
}

static void write_changes(Store *store, uint64_t handed_over) {
    DatabaseError error = store->gone ? save_again(store) : (DatabaseError){DATABASE_OK, ""};
    if (error.fault == DATABASE_OK) {
        error = database_write(store->database, &store->unwritten, os_now_us());
    }
    if (error.fault == DATABASE_OK) {
        changes_clear(&store->unwritten);
        store->written = handed_over;
    } else {
        store->retry_us = os_now_us() + RETRY_GAP_US;
    }
    report(store, error);
}

static void *run(void *context) {
    Store *store = context;
    os_lower_thread_priority(); /* a large write must not hold up a pass on the same core */
    for (bool closing = false; !closing;) {
        pthread_mutex_lock(&store->lock);
        while (!store->has_work) {
            pthread_cond_wait(&store->woken, &store->lock);
        }
        pthread_mutex_unlock(&store->lock);
        os_sleep_until(os_now_us() + GATHER_US);

        pthread_mutex_lock(&store->lock);
        Changes taken = store->waiting;
        store->waiting = (Changes){0};
        store->has_work = false;
        closing = store->closing;
        const uint64_t handed_over = store->handed_over;
        drop_old_answers(store, os_now_us());
        bool asked[QUESTION_LIMIT];
        for (int i = 0; i < QUESTION_LIMIT; i++) {
            asked[i] = store->questions[i].until_us == NEVER;
        }
        pthread_mutex_unlock(&store->lock);

        const Micros now = os_now_us();
        changes_merge(&store->unwritten, &taken);
        for (int i = 0; i < QUESTION_LIMIT; i++) {
            if (asked[i]) {
                answer_question(store, &store->questions[i]);
            }
        }
        notice_if_gone(store);
        const bool due = (handed_over > store->written || store->gone) && now >= store->retry_us;
        if (due || closing) {
            write_changes(store, handed_over);
        }
        if (due && !closing) {
            waiter_sleep(store->gap, now + WRITE_GAP_US);
        }
    }
    return NULL;
}

static void destroy(Store *store) {
    if (store->gone) {
        database_abandon(store->database);
    } else {
        database_close(store->database);
    }
    changes_clear(&store->unwritten);
    drop_old_answers(store, NEVER);
    waiter_destroy(store->gap);
    pthread_cond_destroy(&store->woken);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

Store *store_open(const StoreOptions *options, StoredState *state, DatabaseError *error) {
    Database *database = database_open(&options->database, os_now_us(), state, error);
    if (database == NULL) {
        return NULL;
    }
    Store *store = calloc(1, sizeof *store);
    if (store == NULL) {
        database_close(database);
    } else {
        store->options = *options;
        store->in_memory = options->database.path == NULL;
        store->database = database;
        store->placement = store->in_memory ? (Placement){0} : placement_of(options->database.path);
        store->idle_write_us = os_now_us() + IDLE_WRITE_GAP_US;
        pthread_mutex_init(&store->lock, NULL);
        pthread_cond_init(&store->woken, NULL);
        store->gap = waiter_create();
        if (store->gap != NULL && pthread_create(&store->thread, NULL, run, store) == 0) {
            return store;
        }
        destroy(store);
    }
    changes_clear(&state->contents);
    *error = (DatabaseError){DATABASE_UNAVAILABLE, "the system gives no more memory or threads"};
    return NULL;
}

bool store_close(Store *store) {
    pthread_mutex_lock(&store->lock);
    store->closing = true;
    wake_and_unlock(store);
    waiter_wake(store->gap);
    pthread_join(store->thread, NULL);
    const bool written = store->written == store->handed_over && !store->gone;
    destroy(store);
    return written;
}

void store_tick(Store *store) {
    const Micros now = os_now_us();
    pthread_mutex_lock(&store->lock);
    if (now >= store->idle_write_us) {
        store->idle_write_us = now + IDLE_WRITE_GAP_US;
        store->handed_over++;
    }
    wake_and_unlock(store);
}

bool store_flush(Store *store, Micros timeout_us) {
    pthread_mutex_lock(&store->lock);
    const uint64_t wanted = store->handed_over;
    wake_and_unlock(store);
    waiter_wake(store->gap);
    const Micros deadline = os_now_us() + timeout_us;
    while (store->written < wanted && os_now_us() < deadline) {
        os_sleep_until(os_now_us() + MILLISECOND);
    }
    return store->written >= wanted;
}

bool store_is_failing(const Store *store) {
    return store->failing;
}
