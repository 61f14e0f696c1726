#include "client/session/room_model.h"

#include <string.h>

static const Micros NEWS_IN_VIEW_US = 3 * SECOND;

void room_model_start(RoomModel *model) {
    *model =
        (RoomModel){.people = {DOCUMENT_PEOPLE, room_person_fields, .row_size = sizeof(RoomPerson)},
                    .table = {DOCUMENT_TABLE, table_row_fields, .row_size = sizeof(TableRow)},
                    .news = {DOCUMENT_NEWS, room_news_fields, .row_size = sizeof(RoomNews)}};
    cup_model_start(&model->cup);
}

void room_model_drop_documents(RoomModel *model) {
    document_copy_clear(&model->people);
    document_copy_clear(&model->news);
    document_copy_clear(&model->cup.standings);
    document_copy_clear(&model->table);
    model->table_is_whole = false;
}

static void take_roster(RoomModel *model, const Roster *roster, RoomView *view, Micros now) {
    /* Any other change of the count comes from a rejoin, and the request is then sent again. */
    if (roster->room_state.requests_done == (uint8_t)(model->requests_done + 1) &&
        model->request_count > 0) {
        memmove(model->requests, model->requests + 1,
                (size_t)--model->request_count * sizeof(Request));
    }
    model->requests_done = roster->room_state.requests_done;
    for (Side side = 0; side <= SIDE_NONE; side++) {
        model->countdown_ends_us[side] = now + roster->countdown_ms[side] * MILLISECOND;
    }
    model->cup.clock_ends_us = now + roster->cup_clock_ms * MILLISECOND;
    if (roster->run != model->run) {
        /* A restarted server numbers its news afresh. */
        model->run = roster->run;
        model->latest_news = 0;
    }
    view->own_id = roster->id;
    view->own_person = roster->person;
    view->court = roster->court;
    view->default_rules = rules_resolve((Rules){0}, roster->default_points);
}

static bool comes_before(const RoomPerson *a, const RoomPerson *b) {
    if (a->place != b->place) {
        return a->place < b->place;
    }
    return a->turn != b->turn ? a->turn < b->turn : a->id < b->id;
}

/* An insertion sort, which keeps the first PEOPLE_LISTED. */
static void show_people(const RoomModel *model, RoomView *view) {
    const RoomPerson *rows = model->people.rows;
    const RoomPerson *listed[PEOPLE_LISTED + 1];
    const RoomPerson *own = NULL;
    int count = 0;
    view->people_total = 0;
    for (int slot = 0; slot < model->people.slot_count; slot++) {
        const RoomPerson *person = &rows[slot];
        if (person->id == 0) {
            continue;
        }
        view->people_total++;
        own = person->id == view->own_id ? person : own;
        int at = count;
        for (; at > 0 && comes_before(person, listed[at - 1]); at--) {
            listed[at] = listed[at - 1];
        }
        listed[at] = person;
        count = (int)min64(count + 1, PEOPLE_LISTED);
    }
    if (own != NULL && comes_before(listed[count - 1], own)) {
        listed[count - 1] = own;
    }
    for (int i = 0; i < count; i++) {
        view->people[i] = *listed[i];
    }
    view->people_count = count;
}

static void drop_oldest_news(RoomModel *model, RoomView *view) {
    const size_t left = (size_t)--view->news_count;
    memmove(view->news, view->news + 1, left * sizeof *view->news);
    memmove(model->news_ends_us, model->news_ends_us + 1, left * sizeof *model->news_ends_us);
}

/* The oldest that has not been shown, or NULL. */
static const RoomNews *next_news(const RoomModel *model) {
    const RoomNews *rows = model->news.rows;
    const RoomNews *next = NULL;
    for (int slot = 0; slot < model->news.slot_count; slot++) {
        if (rows[slot].number > model->latest_news &&
            (next == NULL || rows[slot].number < next->number)) {
            next = &rows[slot];
        }
    }
    return next;
}

static unsigned show_news(RoomModel *model, RoomView *view, Micros now) {
    unsigned cues = 0;
    for (const RoomNews *news; (news = next_news(model)) != NULL;) {
        model->latest_news = news->number;
        if (view->news_count == NEWS_SHOWN) {
            drop_oldest_news(model, view);
        }
        model->news_ends_us[view->news_count] = now + NEWS_IN_VIEW_US;
        view->news[view->news_count++] = *news;
        cues |= news->kind == NEWS_PHRASE ? CUE_PHRASE : CUE_NEWS;
    }
    return cues;
}

/* Marks whoever has just spoken, in the list of people. */
static void show_phrases(RoomView *view) {
    for (RoomPerson *person = view->people; person < view->people + view->people_count; person++) {
        person->phrase = PHRASE_NONE;
        for (const RoomNews *news = view->news; news < view->news + view->news_count; news++) {
            if (news->kind == NEWS_PHRASE && news->id == person->id) {
                person->phrase = news->phrase;
            }
        }
    }
}

/* A page says nothing of a table that has not changed, so it stays whole until a page brings only
 * some of its rows. */
static void take_table(RoomModel *model, const Page *page, RoomView *view) {
    for (int i = 0; i < page->row_count; i++) {
        if (page->rows[i].kind == DOCUMENT_TABLE) {
            model->table_is_whole = false;
        }
    }
    if (document_copy_take(&model->table, page)) {
        model->table_is_whole = true;
        view->table_revision++;
    }
}

int room_model_table(const RoomModel *model, TableRow rows[TABLE_ROW_LIMIT]) {
    if (!model->table_is_whole) {
        return -1;
    }
    const int slot_count = (int)min64(model->table.slot_count, TABLE_ROW_LIMIT);
    if (slot_count > 0) {
        memcpy(rows, model->table.rows, (size_t)slot_count * sizeof *rows);
    }
    return table_rows_rank(rows, slot_count);
}

unsigned room_model_take(RoomModel *model, const Snapshot *snapshot, RoomView *view, Micros now) {
    if (snapshot->has_roster) {
        take_roster(model, &snapshot->roster, view, now);
    }
    if (!snapshot->has_page) {
        return 0;
    }
    if (snapshot->page.room != model->room) {
        model->room = snapshot->page.room;
        room_model_drop_documents(model);
    }
    if (document_copy_take(&model->people, &snapshot->page)) {
        show_people(model, view);
    }
    take_table(model, &snapshot->page, view);
    cup_model_take_page(&model->cup, &snapshot->page, view->own_person, &view->cup);
    document_copy_take(&model->news, &snapshot->page);
    const unsigned cues = show_news(model, view, now);
    show_phrases(view);
    return cues;
}

void room_model_take_result(RoomModel *model, const PlayerResult *told, RoomView *view) {
    model->latest_result = told->result;
    if (told->own != SIDE_NONE && told->result.id != model->confirmed_result) {
        view->owed = *told;
        return;
    }
    model->result_to_confirm = told->result.id;
    model->confirms_record = told->own != SIDE_NONE;
}

void room_model_confirm_result(RoomModel *model, RoomView *view) {
    if (view->owed.result.id != 0) {
        model->confirmed_result = model->result_to_confirm = view->owed.result.id;
        model->confirms_record = true;
        view->owed.result.id = 0;
    }
}

bool room_model_request(RoomModel *model, const Request *request) {
    if (model->request_count == REQUESTS_WAITING) {
        return false;
    }
    model->requests[model->request_count++] = *request;
    return true;
}

void room_model_fill_input(const RoomModel *model, Input *input) {
    input->result_taken = model->result_to_confirm;
    input->result_recorded = model->confirms_record;
    input->request_number = model->requests_done;
    if (model->request_count > 0) {
        input->request = model->requests[0];
    } else {
        input->request.kind = REQUEST_NONE;
    }
}

static void fill_series(const Scene *scene, RenderState *render) {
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

static void fill_result(const RoomModel *model, const RoomState *state, RenderState *render) {
    RoomView *view = &render->room;
    const MatchResult *latest = &model->latest_result;
    if (render->phase != PHASE_OVER || (uint8_t)latest->id != state->match_mark) {
        view->result.id = 0;
    } else if (view->result.id != latest->id) {
        view->result = *latest;
    }
    const Side other = side_other(render->own);
    view->opponent_left = view->result.id != 0 && render->own != SIDE_NONE &&
                          view->result.people[other] != 0 &&
                          state->occupant[other] == OCCUPANT_COMPUTER;
}

static void fill_countdowns(const RoomModel *model, const RoomState *state, RenderState *render) {
    RoomView *view = &render->room;
    for (Side side = 0; side <= SIDE_NONE; side++) {
        const Micros left_us = model->countdown_ends_us[side] - render->time_us;
        const CountdownKind kind = state->countdowns[side];
        view->countdowns[side] = (CountdownView){
            kind, kind == COUNTDOWN_NONE ? 0 : (int)max64(1, (left_us + SECOND - 1) / SECOND)};
    }
    view->timer_s = view->countdowns[SIDE_NONE].seconds;
    for (Side side = 0; side < SIDE_NONE && view->timer_s == 0; side++) {
        view->timer_s = view->countdowns[side].seconds;
    }
}

void room_model_fill_view(RoomModel *model, const Scene *scene, RenderState *render) {
    const RoomState *state = &scene->room_state;
    RoomView *view = &render->room;
    view->kind = state->kind;
    view->phase = state->phase;
    view->next_rules = state->next_rules;
    view->rotation = state->rotation;
    view->time_outs_left = state->time_outs_left;
    view->presence[SIDE_LEFT] = state->presence[SIDE_LEFT];
    view->presence[SIDE_RIGHT] = state->presence[SIDE_RIGHT];
    view->missed = state->missed;
    view->keeps_place = state->keeps_place;
    view->table_lasts = state->table_lasts;
    view->owner_away = state->owner_away;
    memcpy(view->may, state->may, sizeof view->may);
    memcpy(view->time_out, state->time_out, sizeof view->time_out);
    fill_countdowns(model, state, render);
    cup_model_fill_view(&model->cup, &state->cup, &view->cup, render->time_us);
    fill_series(scene, render);
    fill_result(model, state, render);
    /* While a miss is on view, the points are the next event's, but the rally is still this one. */
    render->score.unscored = scene->ball.event.score.unscored;
    while (view->news_count > 0 && render->time_us >= model->news_ends_us[0]) {
        drop_oldest_news(model, view);
        show_phrases(view);
    }
}
