#include "shared/net/question.h"

#include "shared/net/secrets.h"

/* An older reply could carry a cookie that has run out. */
#define OLDEST_REPLY_US (8 * SECOND)

Question question_make(void) {
    Question question;
    secure_random(&question.secret, sizeof question.secret);
    return question;
}

void question_ask(Question question, Host *host, NetAddress address, Micros now) {
    uint8_t query[QUERY_BYTES];
    query_write(question.secret + (uint64_t)now, query);
    host_send_stray(host, address, query, sizeof query);
}

bool question_match(Question question, const uint8_t *bytes, size_t size, Micros now,
                    QueryReply *reply, Micros *round_trip_us) {
    if (!query_reply_read(bytes, size, reply)) {
        return false;
    }
    const uint64_t age = question.secret + (uint64_t)now - reply->nonce;
    *round_trip_us = (Micros)age;
    return age <= OLDEST_REPLY_US;
}
