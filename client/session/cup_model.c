#include "client/session/cup_model.h"

#include "shared/base/minmax.h"

#include <stdlib.h>

void cup_model_start(CupModel *model) {
    *model =
        (CupModel){.standings = {DOCUMENT_STANDINGS, cup_row_fields, .row_size = sizeof(CupRow)}};
}

static int compare_standings(const void *a, const void *b) {
    return cup_row_compare(a, b);
}

void cup_model_take_page(CupModel *model, const Page *page, PersonId own, CupView *view) {
    if (!document_copy_take(&model->standings, page)) {
        return;
    }
    const CupRow *rows = model->standings.rows;
    view->count = 0;
    for (int slot = 0; slot < min64(model->standings.slot_count, CUP_MOST_PLAYERS); slot++) {
        if (rows[slot].number != 0) {
            view->standings[view->count++] = rows[slot];
        }
    }
    qsort(view->standings, (size_t)view->count, sizeof *view->standings, compare_standings);
    view->own_place = 0;
    for (int i = 0; i < view->count; i++) {
        if (view->standings[i].person == own) {
            view->own_place = i + 1;
        }
    }
}

void cup_model_fill_view(const CupModel *model, const CupState *state, CupView *view, Micros now) {
    view->stage = state->stage;
    view->plan = state->plan;
    view->clock = state->clock;
    view->seconds = 0;
    if (state->clock != CUP_CLOCK_NONE) {
        view->seconds = (int)max64(1, (model->clock_ends_us - now + SECOND - 1) / SECOND);
    }
}
