/* Asks servers about themselves, for the LAN list and for --status. A link asks for itself. */
#pragma once

#include "shared/game/court.h"
#include "shared/net/address.h"
#include "shared/net/query.h"

typedef struct Answer {
    NetAddress from; /* the address to dial, which may not be the one that was asked */
    Micros round_trip_us;
    ServerInfo server;
} Answer;

typedef struct Asker Asker;

/* NULL if the system gives no socket. */
Asker *asker_open(void);
void asker_close(Asker *asker);

/* Sends one query, to a server or to a broadcast address. It may be lost, so ask again. */
void asker_ask(Asker *asker, NetAddress address, Micros now);
/* Gives the next answer that has arrived, to any query so far. Never blocks. */
bool asker_receive(Asker *asker, Answer *answer, Micros now);

/* Asks one server until it answers, blocking for at most `patience_us`. */
bool asker_ask_and_wait(NetAddress address, Micros patience_us, Answer *answer);
