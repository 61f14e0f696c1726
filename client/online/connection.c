#include "client/online/connection.h"

#include "client/online/dialler.h"
#include "client/online/local_game.h"
#include "shared/base/minmax.h"
#include "shared/net/player_key.h"

#include <stdlib.h>

static const Micros ANSWER_TIMEOUT_US = 4 * SECOND;
/* For a server that does answer, over a link that loses much of the handshake. */
static const Micros ADMISSION_TIMEOUT_US = 15 * SECOND;
/* For a server that may be restarting, and for a room that keeps this player's place while its
 * host's laptop sleeps. */
static const Micros LONG_TIMEOUT_US = 300 * SECOND;
/* Frames come 20 times a second or more while the program runs. */
static const Micros FROZEN_US = 2 * SECOND;

struct Connection {
    Session *session;
    PlayerSecret secret;
    LocalGame *local_game; /* NULL unless the server is in memory */
    bool had_seat;         /* in an earlier run of the program */
    bool has_ticket;
    Dialler dialler;
    Link *link; /* NULL until the first has opened, and after a failure */
    /* Kept until `link` has the seat, since the server takes a closed socket for a lost player. */
    Link *old_link;
    Failure failure;
    Micros round_trip_us;
    bool server_lasts, server_restarting, keeps_place; /* as in the latest RenderState */
    Micros waiting_us; /* since when a link has been wanted; NEVER while this one works */
    Micros frame_us;
    int links_lost;
};

Connection *connection_open(const ConnectionOptions *options) {
    Connection *connection = malloc(sizeof *connection);
    if (connection == NULL) {
        return NULL;
    }
    const HeldSeat *seat = options->held_seat;
    static const Invite THIS_MACHINE = {.host = "this machine", .port = DEFAULT_PORT};
    const Invite *server = options->local ? &THIS_MACHINE
                           : seat != NULL ? &seat->server
                                          : &options->server;
    Join join = options->join;
    secure_random(&join.nonce, sizeof join.nonce);
    if (options->local) {
        join.mode = JOIN_COMPUTER;
    } else if (server->has_code) {
        join.mode = JOIN_ROOM;
        join.code = server->code;
        join.key = server->key;
    }
    if (seat != NULL) {
        join.mode = options->join.mode == JOIN_RELEASE ? JOIN_RELEASE : JOIN_REJOIN;
        join.token = seat->token;
        join.has_code = server->has_code;
    }
    *connection = (Connection){
        .session = session_create(&join),
        .local_game =
            options->local ? local_game_start(options->local_seed, options->local_score) : NULL,
        .had_seat = seat != NULL,
        .has_ticket = ticket_is_set(&join.ticket),
        .round_trip_us = ROUND_TRIP_LIMIT_US,
        .waiting_us = NEVER};
    if (connection->session == NULL || (options->local && connection->local_game == NULL)) {
        connection_close(connection);
        return NULL;
    }
    if (options->secret != NULL) {
        connection->secret = *options->secret;
    } else {
        secure_random(&connection->secret, sizeof connection->secret);
    }
    dialler_start(&connection->dialler, server, options->password,
                  options->local ? local_game_dialler(connection->local_game) : options->via);
    if (options->sibling != NULL && !options->local) {
        dialler_copy_findings(&connection->dialler, &options->sibling->dialler);
    }
    connection->dialler.routes.websocket_only = options->websocket_only;
    return connection;
}

static void close_old_link(Connection *connection) {
    link_close(connection->old_link);
    connection->old_link = NULL;
}

static void hang_up(Connection *connection) {
    close_old_link(connection);
    dialler_hang_up(&connection->dialler);
    link_close(connection->link);
    connection->link = NULL;
}

void connection_close(Connection *connection) {
    if (connection == NULL) {
        return;
    }
    uint8_t goodbye[MESSAGE_MAX_BYTES];
    const size_t size = session_goodbye(goodbye);
    for (int i = 0; i < 3 && connection->link != NULL; i++) {
        link_send(connection->link, goodbye, size);
    }
    hang_up(connection);
    if (connection->session != NULL) {
        session_destroy(connection->session);
    }
    local_game_stop(connection->local_game);
    free(connection);
}

static bool has_failed(const Connection *connection) {
    return connection->failure.kind != FAILURE_NONE;
}

static bool has_joined(const Connection *connection) {
    return session_admission(connection->session) != NULL;
}

/* How long the server may go without admitting this client. */
static Micros patience_us(const Connection *connection) {
    if (connection->server_lasts || connection->keeps_place) {
        return LONG_TIMEOUT_US;
    }
    if (has_joined(connection)) {
        return REJOIN_WITHIN_US;
    }
    if (connection->dialler.answered) {
        return ADMISSION_TIMEOUT_US;
    }
    return max64(ANSWER_TIMEOUT_US, connection->dialler.routes.patience_us);
}

static void check_timeout(Connection *connection, Micros waited_us) {
    const Dialler *dialler = &connection->dialler;
    const bool joined = has_joined(connection);
    if (waited_us < patience_us(connection)) {
        return;
    }
    if (!joined) {
        dialler_explain_silence(dialler, &connection->failure);
        return;
    }
    connection->failure =
        (Failure){connection->server_restarting ? FAILURE_NOT_RESTARTED : FAILURE_CONNECTION_LOST,
                  .server = dialler->server};
}

/* True if anything had arrived. */
static bool receive(Connection *connection, Micros now) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    size_t size = 0;
    bool received = false;
    while (connection->link != NULL && (size = link_receive(connection->link, bytes, now)) > 0) {
        session_receive(connection->session, bytes, size, now);
        received = true;
        close_old_link(connection);
    }
    return received;
}

static bool has_seat(const Connection *connection) {
    return connection->had_seat || has_joined(connection);
}

static void use_link(Connection *connection, Link *link, Micros now) {
    const Dialler *dialler = &connection->dialler;
    close_old_link(connection);
    connection->old_link = connection->link;
    connection->link = link;
    if (dialler->info.needs_password && !dialler->has_password && !connection->has_ticket &&
        !has_seat(connection)) {
        connection->failure = (Failure){.kind = FAILURE_PASSWORD};
        return;
    }
    const Proof proof = link_proof(link);
    session_link_opened(connection->session, &proof,
                        player_key(&connection->secret, link_identity(link)), now);
}

static void dial(Connection *connection, Micros now) {
    if (connection->waiting_us == NEVER) {
        connection->waiting_us = now;
        connection->links_lost += has_joined(connection);
    }
    Link *link = dialler_poll(&connection->dialler, connection->round_trip_us, has_seat(connection),
                              now, &connection->failure);
    if (link != NULL) {
        use_link(connection, link, now);
    } else if (!has_failed(connection)) {
        check_timeout(connection, now - connection->waiting_us);
    }
}

static void return_to_udp(Connection *connection, const RenderState *render) {
    const bool between_points = render->phase != PHASE_RALLY || render->own == SIDE_NONE;
    Link *link = dialler_probe(&connection->dialler, connection->round_trip_us, between_points,
                               render->time_us);
    if (link != NULL) {
        use_link(connection, link, render->time_us);
    }
}

static void keep_link(Connection *connection, const RenderState *render, bool received) {
    if (render->ping_ms > 0) {
        connection->round_trip_us = min64(render->ping_ms * MILLISECOND, ROUND_TRIP_LIMIT_US);
    }
    connection->server_lasts = render->server_lasts;
    connection->keeps_place = render->room.keeps_place;
    connection->server_restarting = render->server_restarting;
    const Refusal refusal = session_refusal(connection->session);
    if (refusal != REFUSAL_NONE) {
        connection->failure = failure_refused(refusal);
    } else if (connection->link == NULL ||
               session_wants_redial(connection->session, render->time_us)) {
        dial(connection, render->time_us);
    } else if (received && connection->waiting_us != NEVER && has_joined(connection)) {
        connection->waiting_us = NEVER;
        dialler_hang_up(&connection->dialler);
    } else if (connection->waiting_us == NEVER) {
        return_to_udp(connection, render);
    }
    if (has_failed(connection)) {
        connection->failure.hosted = connection->dialler.info.hosted;
        hang_up(connection);
    }
}

const RenderState *connection_update(Connection *connection, Steering steering, Micros now) {
    /* Time for which the program was frozen says nothing about the server. Counting it would make
     * a phone that wakes give up before it had dialled once. */
    if (connection->waiting_us != NEVER && now - connection->frame_us > FROZEN_US) {
        connection->waiting_us += now - connection->frame_us;
    }
    connection->frame_us = now;
    const bool received = receive(connection, now);
    const RenderState *render = session_frame(connection->session, steering, now);
    if (!has_failed(connection)) {
        keep_link(connection, render, received);
    }
    return render;
}

void connection_send(Connection *connection, const uint8_t *bytes, size_t size) {
    if (connection->link != NULL) {
        link_send(connection->link, bytes, size);
    }
}

const RenderState *connection_frame(Connection *connection, Steering steering, Micros now) {
    local_game_step(connection->local_game, now);
    const RenderState *render = connection_update(connection, steering, now);
    uint8_t bytes[MESSAGE_MAX_BYTES];
    for (size_t size; (size = session_next_message(connection->session, bytes, now)) > 0;) {
        connection_send(connection, bytes, size);
    }
    local_game_step(connection->local_game, now);
    return render;
}

Session *connection_session(const Connection *connection) {
    return connection->session;
}

void connection_command(Connection *connection, Command command) {
    session_command(connection->session, command);
}

ConnectionStage connection_stage(const Connection *connection) {
    if (has_failed(connection)) {
        return CONNECTION_FAILED;
    }
    if (has_joined(connection)) {
        return CONNECTION_JOINED;
    }
    return connection->dialler.routes.state == ROUTES_FOUND ? CONNECTION_DIALLING
                                                            : CONNECTION_LOOKING_UP;
}

const Failure *connection_failure(const Connection *connection) {
    return has_failed(connection) ? &connection->failure : NULL;
}

const Name *connection_server_name(const Connection *connection) {
    return &connection->dialler.info.name;
}

const ServerAddresses *connection_server_addresses(const Connection *connection) {
    return &connection->dialler.addresses;
}

bool connection_on_fallback(const Connection *connection) {
    return connection->dialler.on_fallback;
}

bool connection_invite(const Connection *connection, Invite *invite) {
    const Admission *admission = session_admission(connection->session);
    if (admission == NULL || !admission->has_code) {
        return false;
    }
    *invite = connection->dialler.server;
    invite->has_code = true;
    invite->code = admission->code;
    invite->key = admission->key;
    return true;
}

bool connection_held_seat(const Connection *connection, HeldSeat *seat) {
    if (connection_stage(connection) != CONNECTION_JOINED) {
        return false;
    }
    *seat = (HeldSeat){.server = connection->dialler.server};
    /* Whoever opened the room dialled no code, and may come back by its invite. */
    connection_invite(connection, &seat->server);
    return true;
}

int connection_links_lost(const Connection *connection) {
    return connection->links_lost;
}

Reach connection_reach(const Connection *connection) {
    return reach_of_ip(connection->dialler.address.ip);
}
