#include "client/visit/visit.h"

#include <time.h>

static const Micros STALL_PAUSES_US = 250 * MILLISECOND;

void visit_begin(Visit *visit, const VisitRequest *request, const Settings *settings,
                 VisitOutputs *outputs) {
    *visit = (Visit){.request = *request, .outputs = outputs, .render.own = SIDE_NONE};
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
        .held_seat = request->has_seat ? &request->seat : NULL};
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
        options.server = hosting_own_invite(visit->hosting);
    }
    visit->connection = connection_open(&options);
    if (visit->connection == NULL) {
        failure_set(&visit->failure, FAILURE_SYSTEM, "Out of memory. Close some other programs.");
    }
}

void visit_end(Visit *visit) {
    if (visit->outputs != NULL) {
        held_seat_forget(&visit->outputs->note);
    }
    connection_close(visit->connection);
    hosting_stop(visit->hosting);
    *visit = (Visit){0};
}

static void follow_invite(Visit *visit) {
    if (visit->request.kind == VISIT_HOST) {
        visit->offer = hosting_invite(visit->hosting);
        visit->has_invite = true;
    } else if (visit->request.kind == VISIT_SERVER) {
        visit->has_invite = offer_from_connection(visit->connection, &visit->offer);
    }
}

/* A server inside the game dies with it, and a spectator has nothing to lose. */
static void note_seat(Visit *visit) {
    VisitOutputs *outputs = visit->outputs;
    HeldSeat seat;
    if (visit->request.kind == VISIT_SERVER && visit->render.own != SIDE_NONE &&
        outputs->folder != NULL && connection_held_seat(visit->connection, &seat)) {
        held_seat_keep(&outputs->note, outputs->folder, time(NULL), &seat);
    }
}

static void step(Visit *visit, Steering steering, Micros now) {
    if (visit->connection == NULL || now < visit->request.not_before_us) {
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
    } else if (stage == CONNECTION_JOINED) {
        visit->joined = true;
        visit->on_fallback = connection_on_fallback(visit->connection);
        follow_invite(visit);
        note_seat(visit);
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
    if (away_us > STALL_PAUSES_US && visit->render.can_pause &&
        visit->render.prompt != PROMPT_RESUME) {
        visit_command(visit, COMMAND_PAUSE);
        visit->stalled = true;
    }
    step(visit, (Steering){0}, now);
}

void visit_command(Visit *visit, Command command) {
    visit->stalled &= command != COMMAND_PAUSE;
    if (visit->connection != NULL) {
        connection_command(visit->connection, command);
    }
}
