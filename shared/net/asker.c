#include "shared/net/asker.h"

#include "shared/net/question.h"
#include "shared/os/os.h"

#include <stdlib.h>

#define ASK_AGAIN_US (200 * MILLISECOND)

/* As many as one read of the socket can bring. */
enum { ANSWERS = 256 };

struct Asker {
    Host *host;
    Question question;
    Micros now;
    int count, taken;
    Answer answers[ANSWERS];
};

static bool keep_answer(void *owner, NetAddress from, const uint8_t *bytes, size_t size) {
    Asker *asker = owner;
    QueryReply reply;
    Micros round_trip_us;
    if (asker->count == ANSWERS ||
        !question_match(asker->question, bytes, size, asker->now, &reply, &round_trip_us)) {
        return false;
    }
    asker->answers[asker->count++] = (Answer){from, round_trip_us, reply.server};
    return true;
}

Asker *asker_open(void) {
    Asker *asker = calloc(1, sizeof *asker);
    Host *host = host_create(1, (HostHooks){.owner = asker, .stray = keep_answer});
    if (asker == NULL || host == NULL) {
        host_destroy(host);
        free(asker);
        return NULL;
    }
    asker->host = host;
    asker->question = question_make();
    return asker;
}

void asker_close(Asker *asker) {
    if (asker != NULL) {
        host_destroy(asker->host);
        free(asker);
    }
}

void asker_ask(Asker *asker, NetAddress address, Micros now) {
    question_ask(asker->question, asker->host, address, now);
}

bool asker_receive(Asker *asker, Answer *answer, Micros now) {
    if (asker->taken == asker->count) {
        asker->taken = asker->count = 0;
        asker->now = now;
        Packet none;
        int allowance = ANSWERS;
        host_receive(asker->host, &none, &allowance);
    }
    if (asker->taken == asker->count) {
        return false;
    }
    *answer = asker->answers[asker->taken++];
    return true;
}

bool asker_ask_and_wait(NetAddress address, Micros patience_us, Answer *answer) {
    Asker *asker = asker_open();
    Micros now = os_now_us(), ask_at = now;
    const Micros end = now + patience_us;
    bool answered = false;
    while (asker != NULL && !answered && now < end) {
        if (now >= ask_at) {
            asker_ask(asker, address, now);
            ask_at = now + ASK_AGAIN_US;
        }
        host_wait(asker->host, min64(ask_at, end) - now);
        now = os_now_us();
        answered = asker_receive(asker, answer, now);
    }
    asker_close(asker);
    return answered;
}
