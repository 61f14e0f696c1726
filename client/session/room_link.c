#include "client/session/room_link.h"

#include <string.h>

static const Micros PHRASE_IN_VIEW_US = 3 * SECOND;

static void take_roster(RoomLink *link, const Roster *roster, RoomView *view, Micros now) {
    /* Any other change of the count comes from a rejoin, and the request is then sent again. */
    if (roster->room_state.requests_done == (uint8_t)(link->requests_done + 1) &&
        link->request_count > 0) {
        memmove(link->requests, link->requests + 1,
                (size_t)--link->request_count * sizeof(Request));
    }
    link->requests_done = roster->room_state.requests_done;
    link->timer_ends_us = now + roster->timer_ms * MILLISECOND;
    view->own_id = roster->id;
}

/* True if someone has just spoken. */
static bool show_people(RoomLink *link, int count, RoomView *view, Micros now) {
    Micros phrase_ends_us[PEOPLE_LISTED] = {0};
    bool spoke = false;
    for (int i = 0; i < count; i++) {
        const RoomPerson *before = room_view_person(view, link->arriving[i].id);
        if (before != NULL) {
            const bool speaks = before->phrase_count != link->arriving[i].phrase_count &&
                                link->arriving[i].phrase != PHRASE_NONE;
            phrase_ends_us[i] =
                speaks ? now + PHRASE_IN_VIEW_US : link->phrase_ends_us[before - view->people];
            spoke |= speaks;
        }
    }
    memcpy(link->phrase_ends_us, phrase_ends_us, sizeof phrase_ends_us);
    memcpy(view->people, link->arriving, (size_t)count * sizeof(RoomPerson));
    view->people_count = count;
    return spoke;
}

unsigned room_link_take(RoomLink *link, const Snapshot *snapshot, RoomView *view, Micros now) {
    if (snapshot->has_roster) {
        take_roster(link, &snapshot->roster, view, now);
    }
    if (!snapshot->has_people) {
        return 0;
    }
    /* A page starts where the acknowledged ones end, so those before it are already here. */
    const PeoplePage *page = &snapshot->people;
    memcpy(&link->arriving[page->first], page->each, (size_t)page->count * sizeof(RoomPerson));
    const bool complete = page->first + page->count == page->total;
    return complete && show_people(link, page->total, view, now) ? CUE_PHRASE : 0;
}

bool room_link_request(RoomLink *link, const Request *request) {
    if (link->request_count == REQUESTS_WAITING) {
        return false;
    }
    link->requests[link->request_count++] = *request;
    return true;
}

void room_link_fill_input(const RoomLink *link, Input *input) {
    input->request_number = link->requests_done;
    if (link->request_count > 0) {
        input->request = link->requests[0];
    } else {
        input->request.kind = REQUEST_NONE;
    }
}

static void fill_result(const Scene *scene, RenderState *render) {
    const RoomState *state = &scene->room_state;
    RoomView *view = &render->room;
    /* The server knows the result a moment before this screen has shown the last point. */
    const bool result_pending =
        state->phase == ROOM_RESULT && !event_ends_match(&scene->ball.event);
    view->series_winner = SIDE_NONE;
    for (Side side = 0; side < SIDE_NONE && !result_pending; side++) {
        view->series[side] = state->series[side];
        view->tally[side] = state->tally[side];
        view->leaving[side] = state->leaving[side];
        view->forfeited[side] = state->forfeited[side];
        view->computer_played[side] = state->computer_played[side];
        if (render->phase == PHASE_OVER && state->series[side] >= rules_wins_needed(state->rules)) {
            view->series_winner = side;
        }
        if (render->phase == PHASE_OVER && state->forfeited[side]) {
            render->winner = side_other(side);
        }
    }
}

void room_link_fill_view(const RoomLink *link, const Scene *scene, RenderState *render) {
    const RoomState *state = &scene->room_state;
    RoomView *view = &render->room;
    const Micros timer_us = link->timer_ends_us - render->time_us;
    view->kind = state->kind;
    view->phase = state->phase;
    view->next_rules = state->next_rules;
    view->rotation = state->rotation;
    view->time_outs_left = state->time_outs_left;
    view->timer_s = state->has_timer ? (int)max64(1, (timer_us + SECOND - 1) / SECOND) : 0;
    memcpy(view->may, state->may, sizeof view->may);
    memcpy(view->time_out, state->time_out, sizeof view->time_out);
    fill_result(scene, render);
    /* While a miss is on view, the points are the next event's, but the rally is still this one. */
    render->score.unscored = scene->ball.event.score.unscored;
    for (int i = 0; i < view->people_count; i++) {
        if (render->time_us >= link->phrase_ends_us[i]) {
            view->people[i].phrase = PHRASE_NONE;
        }
    }
}
