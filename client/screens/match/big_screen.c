#include "client/screens/match/big_screen.h"

#include "client/screens/court/court.h"
#include "client/screens/court/cup_text.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/match/big_parts.h"

/* The owner's buttons share their bar, and grow to at most this many times their own width. */
static const float MOST_STRETCH = 1.4F;

bool big_screen_step(App *app, BigScreen *big) {
    const RoomView *room = &app->visit.render.room;
    const bool cut = room->court != big->court;
    big->court = room->court;
    big->asking_to_end &= room->may[MAY_END_CUP];
    return cut;
}

static bool is_before_play(const RoomView *room) {
    if (room->cup.stage != CUP_NONE) {
        return room->cup.stage == CUP_OPEN;
    }
    int here = 0;
    for (int i = 0; i < room->people_count; i++) {
        here += room->people[i].disconnected ? 0 : 1;
    }
    return here < 2 && (room->phase == ROOM_IDLE || room->phase == ROOM_WARM_UP);
}

static bool is_between_rounds(const CupView *cup) {
    for (int i = 0; i < cup->count; i++) {
        if (cup->standings[i].status == ENTRANT_PLAYING) {
            return false;
        }
    }
    return cup->clock == CUP_CLOCK_BREAK || cup->clock == CUP_CLOCK_FINALIST;
}

static Text title_of(const Language *language, const RoomView *room) {
    if (room->cup.stage == CUP_OPEN) {
        return tr(language, "Scan to join the cup");
    }
    if (room->cup.stage != CUP_NONE) {
        return cup_stage_text(language, &room->cup);
    }
    if (is_before_play(room)) {
        return tr(language, "Scan to play");
    }
    return room->rotation == ROTATION_WINNER_STAYS ? tr(language, "Winner stays on")
                                                   : tr(language, "All take turns");
}

static void header(Ui *ui, Box box, const RoomView *room) {
    const CupView *cup = &room->cup;
    if (cup->clock != CUP_CLOCK_NONE && cup->clock != CUP_CLOCK_PODIUM) {
        const Box place = box_cut_right(&box, fminf(10 * big_unit(ui), box.w / 2.5F));
        const float size = fminf(box.h / 1.2F, place.w / 3.8F);
        const Label clock = label_line(
            ui, (TextStyle){size, cup->seconds <= 60 ? GOLD : INK, ALIGN_RIGHT, .tabular = true},
            minutes_and_seconds(cup->seconds), place.w);
        ui_label(ui, ROLE_TEXT, "clock", &clock, place);
    }
    big_text(ui, ROLE_HEADING, "title", box, 2.4F, is_before_play(room) ? ALIGN_CENTRE : ALIGN_LEFT,
             (Notice){INK, title_of(ui->language, room)});
}

/* What the line under the court says when the match is waiting for nothing. */
static Notice quiet_status(const Language *language, const RenderState *render) {
    const RoomView *room = &render->room;
    const MatchResult *result = &room->result;
    const RoomPerson *next = room_view_first_in(room, PLACE_QUEUE);
    if (room->cup.stage == CUP_OPEN) {
        return (Notice){MUTED, cup_plan_text(language, room->cup.plan)};
    }
    if (room->cup.stage == CUP_PODIUM || is_before_play(room)) {
        return (Notice){0};
    }
    if (is_between_rounds(&room->cup)) {
        return (Notice){GOLD, cup_clock_text(language, &room->cup)};
    }
    if (result->id != 0 && result->winner != SIDE_NONE) {
        const Text name = seat_title(language, &result->names[result->winner], result->level);
        return (Notice){GOLD, tr(language, "%s wins!", name.chars)};
    }
    if (room->cup.stage == CUP_NONE && next != NULL) {
        return (Notice){INK, tr(language, "Next: %s", next->name.text)};
    }
    if (room->cup.stage == CUP_LAST_HEATS) {
        return (Notice){GOLD, cup_clock_text(language, &room->cup)};
    }
    return (Notice){MUTED, room->cup.stage == CUP_HEATS ? cup_ranking_text(language) : NO_TEXT};
}

static void owners_buttons(App *app, BigScreen *big, Box bar) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const RoomView *room = &app->visit.render.room;
    const bool starts = room->may[MAY_START_CUP];
    const bool ends = room->may[MAY_END_CUP];
    const Text start =
        room->cup.stage == CUP_OPEN ? tr_in(language, "cup", "Start") : tr(language, "Start a cup");
    const Text hide =
        big->hides_invite ? tr(language, "Show the code") : tr(language, "Hide the code");
    const Text end = tr_in(language, "cup", "End");
    const float start_width = starts ? ui_button_width(ui, start) : 0;
    const float hide_width = ui_button_width(ui, hide);
    const float end_width = ends ? ui_button_width(ui, end) : 0;
    const float gaps = (starts ? GAP : 0.0F) + (ends ? GAP : 0.0F);
    const float stretch =
        fminf(MOST_STRETCH, (bar.w - gaps) / (start_width + hide_width + end_width));
    if (starts && ui_button_at(ui, "start-cup", box_cut_left(&bar, stretch * start_width), start)) {
        visit_request(&app->visit, (Request){REQUEST_START_CUP, .cup = room->cup.plan});
    }
    big->hides_invite ^=
        ui_button_at(ui, "hide-invite", box_cut_left(&bar, stretch * hide_width), hide);
    if (ends && ui_button_at(ui, "end-cup", box_cut_left(&bar, stretch * end_width), end)) {
        big->asking_to_end = ui->layout.changed = true;
    }
}

static void end_dialog(App *app, BigScreen *big) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const Container card =
        ui_dialog(ui, "end-cup-dialog", tr(language, "End the cup?"),
                  tr(language, "If it ends now, whoever leads is the champion."));
    bool answered =
        ui_button(ui, "decline", tr(language, "Keep playing")) || ui_take(ui, ACTION_BACK);
    if (app->visit.render.room.may[MAY_END_HEATS] &&
        ui_button(ui, "end-heats", tr(language, "Go to the finals"))) {
        visit_request(&app->visit, (Request){.kind = REQUEST_END_HEATS});
        answered = true;
    }
    if (ui_button(ui, "agree", tr(language, "End it now"))) {
        visit_request(&app->visit, (Request){.kind = REQUEST_END_CUP});
        answered = true;
    }
    ui_end_card(ui, card);
    if (answered) {
        big->asking_to_end = false;
        ui->layout.changed = true;
    }
}

/* Cuts a column off the right of the box, or in an upright window a band off its foot. */
static Box cut_side(const Ui *ui, Box *box, float share) {
    const float gap = big_unit(ui);
    if (!canvas_is_upright(ui->canvas)) {
        const Box side = box_cut_right(box, share * box->w);
        box->w -= gap - GAP;
        return side;
    }
    const float height = share * box->h;
    box->h -= height + gap / 2;
    return (Box){box->x, box->y + box->h + gap / 2, box->w, height};
}

static Box cut_foot(Box *box, float height) {
    box->h -= height;
    return (Box){box->x, box->y + box->h, box->w, height};
}

/* It draws the backdrop afresh, so it comes before all else. */
static void court(App *app, Box box, const Effects *effects) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool calm = app->settings.reduced_motion;
    canvas_set_court_area(ui->canvas, box);
    ui_set_view(ui, canvas_court_box(ui->canvas), 0);
    draw_court(ui, render, effects, calm);
    draw_scoreboard(ui, render, effects, calm);
    draw_messages(ui, render, effects);
    draw_pieces(ui, render, effects, calm);
    ui_set_view(ui, ui->bounds, 0);
}

static void stage(App *app, Box box, const Effects *effects) {
    const CupView *cup = &app->visit.render.room.cup;
    if (cup->stage == CUP_PODIUM) {
        big_podium(&app->ui, box, cup);
    } else if (is_between_rounds(cup)) {
        big_pairings(&app->ui, box, cup);
    } else {
        court(app, box, effects);
    }
}

void big_screen_run(App *app, BigScreen *big, const Effects *effects, Notice status) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    const RoomView *room = &visit->render.room;
    const float unit = big_unit(ui);
    const bool before_play = is_before_play(room);
    const bool owned = room->may[MAY_START_CUP] || room->may[MAY_END_CUP];
    const bool shows_invite = visit->has_invite && visit->invitation.settled && !big->hides_invite;
    ui_set_title(ui, tr(ui->language, "Big screen"));
    if (big->asking_to_end) {
        end_dialog(app, big);
        return;
    }
    ui->layout.least_text_size = unit;

    Box main = box_inset(ui->bounds, unit, unit);
    const bool upright = canvas_is_upright(ui->canvas);
    const bool wide_bar = upright || ui_is_small(ui);
    Box bar = owned && wide_bar ? cut_foot(&main, ROW_HEIGHT) : (Box){0};
    cut_foot(&main, bar.h > 0 ? unit / 2 : 0);
    Box side = upright ? cut_side(ui, &main, before_play ? 0.36F : 0.42F)
                       : cut_side(ui, &main, before_play ? 0.46F : 0.3F);
    if (owned && !wide_bar) {
        bar = cut_foot(before_play ? &side : &main, ROW_HEIGHT);
    }
    const Box top = box_cut_top(&main, 3.4F * unit);
    const Box line =
        cut_foot(before_play ? &side : &main, (upright && !before_play ? 4 : 2.8F) * unit);
    if (!before_play) {
        stage(app, main, effects);
    } else if (shows_invite) {
        big_invite(ui, main, &visit->invitation);
    }
    header(ui, top, room);
    big_text(ui, ROLE_TIMER, "status", line, 1.5F, before_play ? ALIGN_LEFT : ALIGN_CENTRE,
             text_is_empty(&status.text) ? quiet_status(ui->language, &visit->render) : status);
    if (before_play) {
        big_arrivals(ui, side, room);
    } else {
        if (shows_invite) {
            big_invite_corner(ui,
                              cut_foot(&side, fminf(side.w / 2, (upright ? 6.0F : 10.0F) * unit)),
                              &visit->invitation);
            cut_foot(&side, unit / 2);
        }
        big_standings(ui, side, room);
    }
    if (owned) {
        owners_buttons(app, big, bar);
    }
}
