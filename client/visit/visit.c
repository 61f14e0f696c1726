#include "client/visit/visit.h"

#include "client/storage/owner_keys.h"
#include "client/storage/tickets.h"
#include "shared/net/secrets.h"

#include <time.h>

static void dial(Visit *visit) {
    const VisitRequest *request = &visit->request;
    const Settings *settings = visit->settings;
    ConnectionOptions options = {
        .server = request->server,
        .join = {.mode = request->mode,
                 .rules = request->rules,
                 .name = settings->name,
                 .level = request->rival > 0 ? rival_level(request->rival) : settings->level,
                 .rating = request->rating},
        .local = request->kind == VISIT_ALONE,
        .password = request->password,
        .websocket_only = request->websocket_only,
        .held_seat = visit->has_seat ? &visit->seat : NULL};
    if (request->two_players) {
        /* Named for their paddles' colours, which hold however the court is turned. */
        options.join.two_players = true;
        options.join.name = (Name){"Mint"};
        options.join.second_name = (Name){"Coral"};
    }
    if (visit->hosting != NULL) {
        options.server = hosting_own_invite(visit->hosting);
    } else if (request->kind == VISIT_SERVER && visit->outputs->folder != NULL) {
        if (request->trust_new_key) {
            ticket_forget(visit->outputs->folder, &options.server);
        }
        ticket_find(visit->outputs->folder, &options.server, &options.join.ticket);
        options.join.owner_key = owner_key_find(visit->outputs->folder, &options.server);
    }
    connection_close(visit->connection);
    visit->connection = connection_open(&options);
    if (visit->connection == NULL) {
        visit->failure = (Failure){.kind = FAILURE_SYSTEM};
        failure_fill_text(&visit->failure);
    }
}

/* A SeatFilter: the seat is where this request would lead, or in a room that it would open. */
static bool suits_request(const HeldSeat *seat, const void *context) {
    const VisitRequest *request = context;
    const Invite *asked = &request->server;
    const Invite *held = &seat->server;
    if (!invite_same_server(asked, held) ||
        (asked->has_fingerprint && !fingerprint_equal(&asked->fingerprint, &held->fingerprint))) {
        return false;
    }
    if (asked->has_code) {
        return held->has_code && asked->code == held->code;
    }
    return request->mode == JOIN_QUICK ||
           request->mode == (held->has_code ? JOIN_CREATE : JOIN_COMPUTER);
}

void visit_begin(Visit *visit, const VisitRequest *request, const Settings *settings,
                 VisitOutputs *outputs) {
    *visit = (Visit){
        .request = *request, .settings = settings, .outputs = outputs, .render.own = SIDE_NONE};
    held_seat_close(&outputs->note);
    visit->has_seat = request->kind == VISIT_SERVER && outputs->folder != NULL &&
                      held_seat_find_where(&outputs->note, outputs->folder, time(NULL),
                                           suits_request, request, &visit->seat);
    if (request->afresh) {
        held_seat_forget(&outputs->note);
        visit->has_seat = false;
    }
    if (request->only_seat && !visit->has_seat) {
        visit->failure = failure_refused(REFUSAL_SEAT_GONE);
        failure_fill_text(&visit->failure);
        return;
    }
    if (request->kind == VISIT_HOST) {
        visit->hosting = hosting_start(&(HostingOptions){.port = request->port,
                                                         .public_url = request->public_url,
                                                         .proxies = request->proxies,
                                                         .ask_router = settings->open_router_port,
                                                         .name = settings->name,
                                                         .level = settings->level,
                                                         .password = request->password},
                                       &visit->failure);
        if (visit->hosting == NULL) {
            return;
        }
    }
    dial(visit);
}

/* Whether the server may still be holding the seat that the note names. */
static bool seat_may_be_held(const Visit *visit) {
    const Failure *failure = &visit->failure;
    if (failure->kind == FAILURE_NONE) {
        /* Leaving says goodbye, if there is a link to say it on. */
        return !visit->joined || visit->render.link_lost;
    }
    return !visit->joined && failure->refusal != REFUSAL_SEAT_GONE;
}

void visit_end(Visit *visit) {
    if (visit->outputs != NULL && seat_may_be_held(visit)) {
        held_seat_close(&visit->outputs->note);
    } else if (visit->outputs != NULL) {
        held_seat_forget(&visit->outputs->note);
    }
    connection_close(visit->connection);
    hosting_stop(visit->hosting);
    *visit = (Visit){0};
}

static void follow_invite(Visit *visit) {
    if (visit->request.kind == VISIT_HOST) {
        /* The room is open and has its owner by now, so no guest can be first in. */
        if (visit->request.tunnel && !visit->has_invite) {
            hosting_open_tunnel(visit->hosting);
        }
        hosting_set_public_address(visit->hosting, visit->settings->public_address);
        visit->offer = hosting_invite(visit->hosting);
        visit->has_invite = true;
    } else if (visit->request.kind == VISIT_SERVER) {
        visit->has_invite = offer_from_connection(visit->connection, &visit->offer);
    }
}

/* A server inside the game dies with it, and whoever watches a quick match has nothing to lose. */
static void note_seat(Visit *visit) {
    VisitOutputs *outputs = visit->outputs;
    HeldSeat seat;
    if (visit->request.kind == VISIT_SERVER && visit->request.mode != JOIN_WATCH &&
        outputs->folder != NULL && connection_held_seat(visit->connection, &seat)) {
        connection_invite(visit->connection, &seat.server);
        held_seat_keep(&outputs->note, outputs->folder, time(NULL), &seat);
    }
}

/* A ticket stands in for the password from now on. */
static void keep_ticket(Visit *visit) {
    const Ticket *ticket = &session_admission(connection_session(visit->connection))->ticket;
    HeldSeat seat;
    if (visit->request.kind == VISIT_SERVER && visit->outputs->folder != NULL &&
        !visit->ticket_kept && ticket_is_set(ticket) &&
        connection_held_seat(visit->connection, &seat)) {
        visit->ticket_kept = true;
        ticket_keep(visit->outputs->folder, &seat.server, ticket);
    }
}

/* Once for each invite, as it waits for the disk. */
static void keep_owner_key(Visit *visit) {
    const Admission *admission = session_admission(connection_session(visit->connection));
    Invite room;
    if (visit->request.kind == VISIT_SERVER && visit->outputs->folder != NULL &&
        admission->is_owner && connection_invite(visit->connection, &room) &&
        room.code != visit->owned_code) {
        visit->owned_code = room.code;
        owner_key_keep(visit->outputs->folder, &room, admission->owner_key);
    }
}

/* After a refusal to join. True if there is something else to try without asking the player. */
static bool choose_next_attempt(Visit *visit, Micros now) {
    VisitRequest *request = &visit->request;
    const Refusal refusal = visit->failure.refusal;
    if (visit->has_seat && refusal == REFUSAL_SEAT_IN_USE && visit->not_before_us == 0) {
        /* The server has not yet noticed the crash. */
        visit->not_before_us = now + CRASH_RETRY_US;
        return true;
    }
    /* A seat that is still in use belongs to another copy, which keeps its own note. */
    if (visit->has_seat && !request->only_seat &&
        (refusal == REFUSAL_SEAT_GONE || refusal == REFUSAL_SEAT_IN_USE)) {
        held_seat_forget(&visit->outputs->note);
        visit->has_seat = false;
        return true;
    }
    if (request->afresh && request->server.has_code && refusal == REFUSAL_NO_SUCH_ROOM) {
        request->server.has_code = false;
        request->mode = JOIN_CREATE;
        return true;
    }
    return false;
}

static void step(Visit *visit, Steering steering, Micros now) {
    if (visit->connection == NULL || visit->failure.kind != FAILURE_NONE ||
        now < visit->not_before_us) {
        return;
    }
    /* The pump goes by the clock, which is a little ahead of the frames' steady time. */
    now = max64(now, visit->render.time_us + 1);
    const RenderState *render = connection_frame(visit->connection, steering, now);
    const unsigned earlier_cues = visit->render.cues;
    visit->render = *render;
    visit->render.cues |= earlier_cues;
    trace_write(&visit->outputs->trace, render);
    if (visit->outputs->recorder != NULL) {
        recorder_frame(visit->outputs->recorder, render);
    }
    const ConnectionStage stage = connection_stage(visit->connection);
    if (stage == CONNECTION_FAILED) {
        visit->failure = *connection_failure(visit->connection);
        if (visit->failure.kind == FAILURE_PASSWORD && visit->outputs->folder != NULL) {
            ticket_forget(visit->outputs->folder, &visit->request.server);
        }
        if (!visit->joined && choose_next_attempt(visit, now)) {
            visit->failure = (Failure){0};
            dial(visit);
        }
    } else if (stage == CONNECTION_JOINED) {
        visit->joined = true;
        visit->on_fallback = connection_on_fallback(visit->connection);
        follow_invite(visit);
        note_seat(visit);
        keep_owner_key(visit);
        keep_ticket(visit);
    }
}

void visit_steer_right(Visit *visit, Steering steering) {
    if (visit->connection != NULL) {
        session_steer_right(connection_session(visit->connection), steering);
    }
}

void visit_cover(Visit *visit, Side side, bool covered) {
    if (visit->connection != NULL) {
        session_cover(connection_session(visit->connection), side, covered);
    }
}

void visit_frame(Visit *visit, Steering steering, Micros now) {
    if (visit->stalled && visit->render.prompt == PROMPT_RESUME) {
        visit_command(visit, COMMAND_ACCEPT);
    }
    visit->stalled = false;
    step(visit, steering, now);
}

void visit_keep_alive(void *context, Micros now, Micros away_us) {
    Visit *visit = context;
    if (away_us > STALL_US && visit->render.can_pause && visit->render.prompt != PROMPT_RESUME) {
        visit_command(visit, COMMAND_PAUSE);
        visit->stalled = true;
    }
    visit_steer_right(visit, (Steering){0});
    step(visit, (Steering){0}, now);
}

void visit_request(Visit *visit, Request request) {
    if (visit->connection != NULL) {
        session_request(connection_session(visit->connection), request);
    }
}

int visit_guests(const Visit *visit) {
    const int people = visit->render.room.people_count;
    return visit->request.kind == VISIT_HOST && people > 1 ? people - 1 : 0;
}

VisitRequest visit_way_back(const Visit *visit) {
    VisitRequest request = visit->request;
    Invite room;
    if (request.kind == VISIT_SERVER && visit->joined &&
        connection_invite(visit->connection, &room)) {
        request.server = room;
    } else if (visit->has_seat && visit->seat.server.has_code) {
        request.server = visit->seat.server;
    }
    request.only_seat &= !visit->joined;
    request.afresh &= !visit->joined;
    request.trust_new_key = false;
    return request;
}

void visit_command(Visit *visit, Command command) {
    visit->stalled &= command != COMMAND_PAUSE;
    if (visit->connection != NULL) {
        connection_command(visit->connection, command);
    }
}
