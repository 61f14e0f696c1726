#include "client/visit/visit.h"

#include "client/storage/tickets.h"

#include <string.h>
#include <time.h>

static void dial(Visit *visit) {
    const VisitRequest *request = &visit->request;
    const Settings *settings = visit->settings;
    ConnectionOptions options = {
        .server = visit->has_seat ? visit->seat.server : request->server,
        .join = {.mode = request->mode,
                 .rules = request->rules,
                 .cup = request->cup,
                 .name = settings->name,
                 .level = request->rival > 0 ? rival_level(request->rival) : settings->level,
                 .rating = request->rating,
                 .onlooker = request->big_screen,
                 .confirms_results = true,
                 /* With a note of the seat, any live connection is this player's own dead one. */
                 .only_if_vacant = !visit->has_seat && request->if_present != IF_PRESENT_TAKE_OVER},
        .local = request->kind == VISIT_ALONE,
        .password = request->password,
        .websocket_only = request->websocket_only,
        .held_seat = visit->has_seat ? &visit->seat : NULL};
    if (unfinished_match_is_valid(&request->unfinished)) {
        options.join.level = request->unfinished.level;
        options.local_score = request->unfinished.score;
        visit->request.unfinished = (UnfinishedMatch){0};
    }
    if (request->two_players) {
        options.join.two_players = true;
        options.join.name = request->names[SIDE_LEFT];
        options.join.second_name = request->names[SIDE_RIGHT];
    }
    if (visit->hosting != NULL) {
        options.server = hosting_own_invite(visit->hosting);
    }
    if (request->kind != VISIT_ALONE) {
        credentials_show(&visit->outputs->credentials, visit->outputs->folder, &options);
    }
    if (visit->hosting != NULL) {
        options.join.owner_key = hosting_own_token(visit->hosting); /* in place of a saved one */
    }
    connection_close(visit->connection);
    visit->connection = connection_open(&options);
    if (visit->connection == NULL) {
        visit->failure = (Failure){.kind = FAILURE_SYSTEM};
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
    if (held->has_code) {
        return request->any_seat || request->mode == JOIN_CREATE;
    }
    return request->any_seat || request->mode == JOIN_QUICK || request->mode == JOIN_COMPUTER;
}

static void prepare_for_server(Visit *visit) {
    const VisitRequest *request = &visit->request;
    VisitOutputs *outputs = visit->outputs;
    SeatNote *note = &outputs->credentials.note;
    /* The player is going back to a seat that they left, or to one that replaces it. */
    if (request->mode != JOIN_CREATE && suits_request(&outputs->release.seat, request)) {
        seat_release_end(&outputs->release);
    }
    if (outputs->folder == NULL) {
        return;
    }
    if (request->trust_new_key) {
        ticket_forget(outputs->folder, &request->server);
    }
    visit->has_seat =
        held_seat_find(note, outputs->folder, time(NULL), suits_request, request, &visit->seat);
    if (request->afresh) {
        held_seat_forget(note);
        visit->has_seat = false;
    }
}

void visit_begin(Visit *visit, const VisitRequest *request, const Settings *settings,
                 VisitOutputs *outputs) {
    *visit = (Visit){
        .request = *request, .settings = settings, .outputs = outputs, .render.own = SIDE_NONE};
    if (request->kind == VISIT_SERVER && !request->big_screen) {
        prepare_for_server(visit);
    }
    if (request->only_seat && !visit->has_seat) {
        visit->failure = failure_refused(REFUSAL_SEAT_GONE);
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

void visit_give_up_seat(VisitOutputs *outputs, const HeldSeat *seat) {
    ConnectionOptions options = {.server = seat->server};
    credentials_show(&outputs->credentials, outputs->folder, &options);
    seat_release_start(&outputs->release, seat, &options);
    held_seat_forget(&outputs->credentials.note);
}

static void leave_seat(Visit *visit) {
    VisitOutputs *outputs = visit->outputs;
    if (visit->failure.kind != FAILURE_NONE) {
        /* A seat that could not be reached stays in the note, for another try. */
        if (visit->joined || visit->failure.refusal == REFUSAL_SEAT_GONE) {
            held_seat_forget(&outputs->credentials.note);
        }
        return;
    }
    HeldSeat seat = visit->seat;
    const bool connected = connection_held_seat(visit->connection, &seat);
    if (connected && !visit->render.link_lost) {
        held_seat_forget(&outputs->credentials.note); /* closing the connection says goodbye */
    } else if ((connected || visit->has_seat) && !outputs->closing) {
        visit_give_up_seat(outputs, &seat);
    }
}

void visit_end(Visit *visit) {
    if (visit->request.kind == VISIT_SERVER) {
        leave_seat(visit);
    }
    connection_close(visit->connection);
    hosting_stop(visit->hosting);
    *visit = (Visit){0};
}

void visit_become_big_screen(Visit *visit) {
    if (visit->request.kind == VISIT_SERVER) {
        leave_seat(visit);
    }
    visit->request = visit_way_back(visit);
    visit->request.big_screen = true;
    visit->has_seat = false;
    visit->failure = (Failure){0};
    dial(visit);
}

static void follow_invite(Visit *visit) {
    if (visit->request.kind == VISIT_HOST) {
        if (visit->request.tunnel && !visit->has_invite) {
            hosting_open_tunnel(visit->hosting);
        }
        hosting_set_public_address(visit->hosting, visit->settings->public_address);
        visit->invitation = hosting_invite(visit->hosting);
        visit->has_invite = true;
    } else if (visit->request.kind == VISIT_SERVER) {
        visit->has_invite = invitation_from_connection(visit->connection, &visit->invitation);
    }
}

/* A server inside the game dies with it, and whoever watches a quick match has nothing to lose. */
static void keep_way_back(Visit *visit) {
    VisitOutputs *outputs = visit->outputs;
    HeldSeat seat;
    connection_held_seat(visit->connection, &seat);
    visit->fingerprint = seat.server.fingerprint;
    if (visit->request.kind != VISIT_SERVER) {
        return;
    }
    credentials_keep(&outputs->credentials, outputs->folder, visit->connection);
    if (visit->request.mode != JOIN_WATCH && !visit->request.big_screen) {
        held_seat_keep(&outputs->credentials.note, time(NULL), &seat);
    }
}

/* After a refusal. True if there is something else to try without asking the player. */
static bool choose_next_attempt(Visit *visit) {
    VisitRequest *request = &visit->request;
    Credentials *credentials = &visit->outputs->credentials;
    const Refusal refusal = visit->failure.refusal;
    if (refusal == REFUSAL_SEAT_IN_USE && request->if_present == IF_PRESENT_BE_ANOTHER &&
        credentials->note.number < SEAT_NOTES) {
        credentials_become_next(credentials, visit->outputs->folder);
        return true;
    }
    const bool was_admitted = session_admission(connection_session(visit->connection)) != NULL;
    if (refusal != REFUSAL_SEAT_GONE || !(was_admitted || visit->has_seat) ||
        request->kind == VISIT_ALONE) {
        return false;
    }
    /* The server has let go of the seat, as after a long sleep, but a room's link still works. */
    if (request->kind == VISIT_SERVER && (was_admitted || request->only_seat)) {
        const VisitRequest way_back = visit_way_back(visit);
        if (!way_back.server.has_code) {
            return false;
        }
        *request = way_back;
    }
    held_seat_forget(&credentials->note);
    visit->has_seat = false;
    return true;
}

static void step(Visit *visit, Steering steering, Micros now) {
    if (visit->connection == NULL || visit->failure.kind != FAILURE_NONE) {
        return;
    }
    /* The pump goes by the clock, which is a little ahead of the frames' steady time. */
    now = max64(now, visit->render.time_us + 1);
    const RenderState *render = connection_frame(visit->connection, steering, now);
    const unsigned earlier_cues = visit->render.cues;
    visit->render = *render;
    visit->render.cues |= earlier_cues;
    trace_write(&visit->outputs->trace, render);
    if (visit->outputs->recorder != NULL && !visit->request.big_screen) {
        recorder_frame(visit->outputs->recorder, render);
    }
    const ConnectionStage stage = connection_stage(visit->connection);
    if (stage == CONNECTION_FAILED) {
        visit->failure = *connection_failure(visit->connection);
        if (visit->failure.kind == FAILURE_PASSWORD && visit->outputs->folder != NULL) {
            ticket_forget(visit->outputs->folder, &visit->request.server);
        }
        if (choose_next_attempt(visit)) {
            visit->failure = (Failure){0};
            dial(visit);
        }
    } else if (stage == CONNECTION_JOINED) {
        visit->joined = true;
        visit->on_fallback = connection_on_fallback(visit->connection);
        follow_invite(visit);
        keep_way_back(visit);
    }
}

void visit_steer_right(Visit *visit, Steering steering) {
    if (visit->connection != NULL) {
        session_steer_right(connection_session(visit->connection), steering);
    }
}

void visit_cover(Visit *visit, Side side, bool covered) {
    if (visit->connection != NULL) {
        session_stand_in(connection_session(visit->connection), side, covered);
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

void visit_confirm_result(Visit *visit) {
    if (visit->connection != NULL) {
        session_confirm_result(connection_session(visit->connection));
    }
}

int visit_guests(const Visit *visit) {
    const int others = visit->render.room.people_count - (visit->request.big_screen ? 0 : 1);
    return visit->request.kind == VISIT_HOST && others > 0 ? others : 0;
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
    request.any_seat &= !visit->joined;
    request.trust_new_key = false;
    request.if_present = IF_PRESENT_ASK;
    return request;
}

void visit_command(Visit *visit, Command command) {
    visit->stalled &= command != COMMAND_PAUSE;
    if (visit->connection != NULL) {
        connection_command(visit->connection, command);
    }
}
