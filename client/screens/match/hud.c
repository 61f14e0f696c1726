#include "client/screens/match/hud.h"

#include "client/screens/court/cup_text.h"
#include "client/screens/court/floor.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/match/cup_notices.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/room_notices.h"

enum { PHRASES_SHOWN = 3, LATEST_NEWS_SHOWN = 2, FOOTER_HEIGHT = 28, HINT_LIMIT = 6 };

/* What someone in the room has just said. The player's own phrases are never muted. */
static void post_phrases(App *app) {
    const Language *language = app->ui.language;
    const RoomView *room = &app->visit.render.room;
    for (int i = 0, shown = 0; i < room->people_count && shown < PHRASES_SHOWN; i++) {
        const RoomPerson *person = &room->people[i];
        if (person->phrase != PHRASE_NONE &&
            (app->settings.phrases || person->id == room->own_id)) {
            const Color color = person->place < PLACE_QUEUE ? side_color(person->place) : INK;
            /* TRANSLATORS: a name, and what that person says. */
            const Text text = tr_in(language, "phrase", "%s: %s", person->name.text,
                                    phrase_words(language, person->phrase).chars);
            ui_post(&app->ui, ROLE_STATUS, verbatim("phrase.%u", (unsigned)person->id).chars,
                    (Notice){color, text});
            shown++;
        }
    }
}

static void post_countdown_notices(Ui *ui, const RenderState *render) {
    if (ui_by_touch(ui) && render->own != SIDE_NONE) {
        ui_post(ui, ROLE_TEXT, "how",
                (Notice){INK, render->own_both ? tr(ui->language, "Drag in your half to move")
                                               : tr(ui->language, "Drag anywhere to move")});
    }
    if (render->room.kind == ROOM_PRIVATE && !render->score.unscored) {
        ui_post(ui, ROLE_TEXT, "rules", (Notice){MUTED, rules_text(ui->language, render->rules)});
    }
}

/* Every deadline is shown to everyone, on the court and over any card that does not say it itself.
 */
static void post_deadlines(Ui *ui, const RenderState *render, Card card) {
    static const char *const IDS[] = {"deadline.left", "deadline.right", "deadline"};
    const bool asked =
        render->prompt == PROMPT_SEAT_OFFERED || render->prompt == PROMPT_END_TIME_OUT;
    const bool card_says_it = asked && (card == CARD_PROMPT || card == CARD_RESULT);
    for (Side side = SIDE_LEFT; side <= SIDE_NONE; side++) {
        if (side != SIDE_NONE || !card_says_it) {
            ui_post(ui, ROLE_TIMER, IDS[side], countdown_notice(ui->language, render, side));
        }
    }
}

static void post_news(Ui *ui, const RoomView *room) {
    for (int i = room->news_count - 1, shown = 0; i >= 0 && shown < LATEST_NEWS_SHOWN; i--) {
        const Notice notice = room_news_notice(ui->language, room, &room->news[i]);
        if (!text_is_empty(&notice.text)) {
            ui_post(ui, ROLE_STATUS, verbatim("news.%u", (unsigned)room->news[i].number).chars,
                    notice);
            shown++;
        }
    }
}

/* Someone who is in a match has this in the footer, or does not need it. */
static void post_cup_clock(Ui *ui, const RenderState *render) {
    const CupView *cup = &render->room.cup;
    if (in_cup(render) && render->room.phase == ROOM_WARM_UP) {
        ui_post(ui, ROLE_TIMER, "cup-clock", (Notice){GOLD, cup_summary_text(ui->language, cup)});
    } else if (render->own == SIDE_NONE && cup->clock != CUP_CLOCK_HEATS) {
        ui_post(ui, ROLE_TIMER, "cup-clock", (Notice){GOLD, cup_clock_text(ui->language, cup)});
    }
}

void hud_post_notices(App *app, const MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool over_card = match->shown != CARD_NONE;
    post_deadlines(ui, render, match->shown);
    /* The result card has a line of its own for the connection. */
    if (match->shown != CARD_RESULT) {
        ui_post(ui, ROLE_TIMER, "connection",
                link_notice(ui->language, render, seconds_lost(match), !over_card));
    }
    ui_post(ui, ROLE_ALERT, "missed", missed_notice(ui->language, &render->room));
    ui_post(ui, ROLE_STATUS, "owner", owner_notice(ui->language, &render->room));
    if (!over_card) {
        ui_post(ui, ROLE_TIMER, "seat", seat_notice(ui->language, render));
        post_cup_clock(ui, render);
        ui_post(ui, ROLE_STATUS, "cover", cover_notice(ui->language, render));
    }
    ui_post(ui, ROLE_STATUS, "announcement", announcement_notice(ui->language, render));
    app_post_toast(app);
    post_news(ui, &render->room);
    post_phrases(app);
    if (!over_card && render->phase == PHASE_COUNTDOWN) {
        post_countdown_notices(ui, render);
    }
}

bool hud_menu_button(Ui *ui) {
    if (!ui_by_touch(ui)) {
        return false;
    }
    Box box = {ui->bounds.w - ROW_HEIGHT - 2, 2, ROW_HEIGHT, ROW_HEIGHT};
    if (!floor_is_clear(ui, box)) {
        const Box area = floor_area(ui);
        box.x = area.x + area.w - ROW_HEIGHT - 2;
        box.y = area.y + 2;
    }
    ui_begin_control(ui, ROLE_BUTTON, TAKES_CLICKS, "menu", box, tr(ui->language, "Menu").chars);
    for (int bar = -1; bar <= 1; bar++) {
        const Box line = {box.x + 14, box_centre(box).y - 1.5F + 8 * (float)bar, box.w - 28, 3};
        draw_panel(ui->canvas, line, 1.5F, 0, MUTED);
    }
    ui_end_node(ui);
    return ui_chosen(ui);
}

static Notice connection_state(const Language *language, const RenderState *render) {
    if (render->link_lost) {
        return (Notice){ALARM, tr(language, "No connection")};
    }
    if (render->poor_link) {
        return (Notice){GOLD, tr(language, "Poor connection")};
    }
    if (render->ping_ms > SLOW_PING_MS) {
        return (Notice){MUTED, tr(language, "Delay: %d ms", render->ping_ms)};
    }
    return (Notice){0};
}

static Notice company(const Language *language, const RenderState *render) {
    const RoomView *room = &render->room;
    const RoomPerson *next = room_view_first_in(room, PLACE_QUEUE);
    const bool watching = render->own == SIDE_NONE && render->phase != PHASE_WAITING;
    const int others = render->spectators - (render->own == SIDE_NONE ? 1 : 0);
    if (room->phase == ROOM_WARM_UP) {
        return (Notice){MUTED, tr(language, "Warm-up. No points count.")};
    }
    if (render->seeking) {
        return (Notice){MUTED, tr(language, "Looking for an opponent…")};
    }
    if (next != NULL && next->id == room->own_id) {
        return (Notice){GOLD, tr(language, "You are next")};
    }
    if (next != NULL) {
        return (Notice){MUTED, watching
                                   ? tr(language, "You are watching. Next: %s", next->name.text)
                                   : tr(language, "Next: %s", next->name.text)};
    }
    if (watching && others > 0) {
        return (Notice){MUTED, tr_plural(language, others, "You and %d other are watching",
                                         "You and %d others are watching", others)};
    }
    if (watching) {
        return (Notice){MUTED, tr(language, "You are watching")};
    }
    if (others > 0) {
        return (Notice){MUTED, tr_plural(language, others, "%d watching", "%d watching", others)};
    }
    return (Notice){0};
}

/* At the foot of the window or, if a paddle or other words are there, just above them. */
static void footnote(Ui *ui, const char *id, Notice notice, Align align) {
    if (text_is_empty(&notice.text)) {
        return;
    }
    const float scale = floor_scale(ui);
    const Box area = canvas_is_upright(ui->canvas) ? canvas_court_box(ui->canvas) : floor_area(ui);
    Box line = box_inset(area, 16 * scale, 0);
    line.h = FOOTER_HEIGHT * scale;
    line.y = ui->bounds.h - line.h - GAP * scale;
    const Label label =
        label_line(ui, (TextStyle){(SIZE_NOTE - 1) * scale, notice.color, .align = align},
                   notice.text, line.w);
    Box ink = box_inset(label_ink(&label, line), 0, -2);
    if (floor_slide(ui, &ink, -1)) {
        ui_label(ui, ROLE_TIMER, id, &label, ink);
    }
}

static Hint move_hint(const App *app) {
    const Language *language = app->ui.language;
    /* TRANSLATORS: a controller's stick, and what it does with the paddle. */
    Hint hint = {"move", .button = tr(language, "Stick"), .label = tr(language, "Move")};
    if (canvas_is_upright(app->ui.canvas)) {
        hint.key = tr_in(language, "key", "Left / Right");
    } else {
        const Text up = verbatim("%s", key_legend(app->controls.keys[BINDING_UP][0]));
        hint.key = verbatim("%s / %s", up.chars, key_legend(app->controls.keys[BINDING_DOWN][0]));
    }
    return hint;
}

/* Returns how many there are, the most needed first. */
static int list_hints(const App *app, Hint hints[HINT_LIMIT]) {
    const Language *language = app->ui.language;
    const RenderState *render = &app->visit.render;
    int count = 0;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && render->own_both; side++) {
        const Text source = app_source_title(app, app->paddle_inputs[side].source);
        hints[count++] = (Hint){side == SIDE_LEFT ? "move.left" : "move.right", source, source,
                                verbatim("%s", render->seats[side].name.text)};
    }
    if (!render->own_both && render->own != SIDE_NONE) {
        hints[count++] = move_hint(app);
    }
    if (render->room.may[MAY_SAY] && render->room.people_count > 1) {
        hints[count++] = (Hint){"say", verbatim("1-4"), verbatim("X"), tr(language, "Say")};
    }
    if (app->visit.has_invite) {
        hints[count++] = (Hint){"invite", verbatim("I"), verbatim("Y"), tr(language, "Invite")};
    }
    if (render->room.kind == ROOM_PRIVATE && !ui_by_controller(&app->ui)) {
        hints[count++] = (Hint){"room", verbatim("R"), NO_TEXT, tr(language, "Room")};
    }
    return count;
}

/* As many as fit on a line. True if the player clicks for the menu. */
static bool key_hints(App *app) {
    Ui *ui = &app->ui;
    const Box area = floor_area(ui);
    const Hint menu = {"menu", tr_in(ui->language, "key", "Esc"),
                       tr_in(ui->language, "key", "Start"), tr(ui->language, "Menu")};
    Hint hints[HINT_LIMIT];
    const int listed = list_hints(app, hints);
    float width = ui_hint_width(ui, &menu);
    int count = 0;
    while (count < listed && width + ui_hint_width(ui, &hints[count]) <= area.w) {
        width += ui_hint_width(ui, &hints[count++]);
    }
    Box line = {box_centre(area).x - width / 2, area.y + area.h - ROW_HEIGHT - GAP, width,
                ROW_HEIGHT};
    /* Notices and callouts matter more, and a low window has no room for all three. */
    const bool crowded = area.h < 8 * ROW_HEIGHT;
    if (crowded || !floor_slide(ui, &line, -1)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        line.w = ui_hint_width(ui, &hints[i]);
        ui_legend_at(ui, line, &hints[i]);
        line.x += line.w;
    }
    line.w = ui_hint_width(ui, &menu);
    return ui_hint_at(ui, line, &menu);
}

bool hud_footer(App *app) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    footnote(ui, "company",
             in_cup(render) ? cup_footer_notice(ui->language, render, ui_is_small(ui))
                            : company(ui->language, render),
             ALIGN_LEFT);
    footnote(ui, "delay", connection_state(ui->language, render), ALIGN_RIGHT);
    return render->phase == PHASE_COUNTDOWN && !ui_by_touch(ui) && key_hints(app);
}
