#include "client/screens/match/big_screen.h"

#include "client/screens/court/court.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/match/big_parts.h"

bool big_screen_step(App *app, BigScreen *big) {
    const bool cut = app->visit.render.room.court != big->court;
    big->court = app->visit.render.room.court;
    return cut;
}

static bool is_before_play(const RoomView *room) {
    int here = 0;
    for (int i = 0; i < room->people_count; i++) {
        here += room->people[i].disconnected ? 0 : 1;
    }
    return here < 2 && (room->phase == ROOM_IDLE || room->phase == ROOM_WARM_UP);
}

static Text title_of(const Language *language, const RoomView *room) {
    if (is_before_play(room)) {
        return tr(language, "Scan to play");
    }
    return room->rotation == ROTATION_WINNER_STAYS ? tr(language, "Winner stays on")
                                                   : tr(language, "All take turns");
}

static void header(Ui *ui, Box box, const RoomView *room) {
    big_text(ui, ROLE_HEADING, "title", box, 2.4F, ALIGN_LEFT,
             (Notice){INK, title_of(ui->language, room)});
}

/* What the line under the court says when the match is waiting for nothing. */
static Notice quiet_status(const Language *language, const RenderState *render) {
    const RoomView *room = &render->room;
    const MatchResult *result = &room->result;
    const RoomPerson *next = room_view_first_in(room, PLACE_QUEUE);
    if (is_before_play(room)) {
        return (Notice){0};
    }
    if (result->id != 0 && result->winner != SIDE_NONE) {
        const Text name = seat_title(language, &result->names[result->winner], result->level);
        return (Notice){GOLD, tr(language, "%s wins!", name.chars)};
    }
    if (next != NULL) {
        return (Notice){INK, tr(language, "Next: %s", next->name.text)};
    }
    return (Notice){0};
}

/* Cuts a column off the right of the box, or in an upright window a band off its foot. */
static Box cut_side(const Ui *ui, Box *box, float share) {
    const float gap = big_unit(ui);
    if (!canvas_is_upright(ui->canvas)) {
        const Box side = box_cut_right(box, share * box->w);
        box->w -= gap - GAP;
        return side;
    }
    const float height = fmaxf(share, 0.42F) * box->h;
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

void big_screen_run(App *app, BigScreen *big, const Effects *effects, Notice status) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    const RoomView *room = &visit->render.room;
    const float unit = big_unit(ui);
    const bool before_play = is_before_play(room);
    const bool shows_invite = visit->has_invite && visit->offer.settled && !big->hides_invite;
    ui_set_title(ui, tr(ui->language, "Big screen"));
    ui->layout.least_text_size = unit;

    Box main = box_inset(ui->bounds, unit, unit);
    const bool upright = canvas_is_upright(ui->canvas);
    Box side = cut_side(ui, &main, before_play ? 0.46F : 0.3F);
    const Box top = box_cut_top(&main, 3.4F * unit);
    const Box line = cut_foot(before_play ? &side : &main, 2.8F * unit);
    if (!before_play) {
        court(app, main, effects);
    } else if (shows_invite) {
        big_invite(ui, main, &visit->offer);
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
                              &visit->offer);
            cut_foot(&side, unit / 2);
        }
        big_standings(ui, side, room);
    }
}
