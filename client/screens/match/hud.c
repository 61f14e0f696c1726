#include "client/screens/match/hud.h"

#include "client/screens/court/rules_text.h"
#include "client/screens/match/notices.h"

enum { PHRASES_SHOWN = 3, BANNER_LIMIT = 7 + PHRASES_SHOWN };

typedef struct Banners {
    Notice lines[BANNER_LIMIT];
    int count;
} Banners;

/* The line along the foot of the window, clear of the paddles. */
static Box footer(const Ui *ui) {
    const Box bounds = box_inset(ui->bounds, ui_is_small(ui) ? 20 : 72, 0);
    return (Box){bounds.x, bounds.y + bounds.h - 26, bounds.w, 0};
}

static void draw_link(Ui *ui, const RenderState *render) {
    const Box foot = footer(ui);
    const Color color = render->link_lost ? ALARM : render->poor_link ? GOLD : MUTED;
    const int bars = render->link_lost ? 0 : render->poor_link ? 1 : render->ping_ms > 120 ? 2 : 3;
    const float x = foot.x + foot.w - 22;
    for (int i = 0; i < 3; i++) {
        const float height = 6 + 5 * (float)i;
        draw_panel(ui->canvas, (Box){x + 8 * (float)i, foot.y + 8 - height, 5, height}, 1.5F, 0,
                   i < bars ? color : LINE);
    }
    const TextStyle style = {SIZE_NOTE - 1, color, ALIGN_RIGHT, .tabular = true};
    if (render->link_lost) {
        draw_text(&ui->pen, x - 10, foot.y, style, "No link");
    } else if (render->ping_ms > 0) {
        draw_textf(&ui->pen, x - 10, foot.y, style, "%s%d ms",
                   render->poor_link ? "Poor link · " : "", render->ping_ms);
    }
}

static Notice company(const RenderState *render) {
    const RoomView *room = &render->room;
    const RoomPerson *next = room_view_first_in(room, PLACE_QUEUE);
    const bool watching = render->own == SIDE_NONE;
    const int others = render->spectators - watching;
    if (render->seeking) {
        return notice(MUTED, "Looking for an opponent…");
    }
    if (next != NULL) {
        return next->id == room->own_id ? notice(GOLD, "You are next")
                                        : notice(MUTED, "Next: %s", next->name.text);
    }
    return others > 0 ? notice(MUTED, watching ? "with %d more" : "%d watching", others)
                      : (Notice){0};
}

static void draw_company(Ui *ui, const RenderState *render) {
    Box foot = footer(ui);
    const char *chip = render->room.phase == ROOM_WARM_UP                           ? "WARM-UP"
                       : render->own == SIDE_NONE && render->phase != PHASE_WAITING ? "WATCHING"
                                                                                    : NULL;
    const float used = chip != NULL ? ui_chip(ui, foot.x, foot.y, ALIGN_LEFT, MUTED, chip) + 10 : 0;
    const Notice text = company(render);
    draw_text(&ui->pen, foot.x + used, foot.y,
              (TextStyle){SIZE_NOTE - 1, text.color, .fit = foot.w - used - 110}, text.text);
}

/* The keys, in a line whose foot is at `bottom`. True if the player clicks for the menu. */
static bool controls_hints(App *app, float bottom) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    char keys[2 * KEY_NAME_SIZE + 4];
    char up[KEY_NAME_SIZE];
    SDL_strlcpy(up, key_legend(app->controls.keys[BINDING_UP][0]), sizeof up);
    SDL_snprintf(keys, sizeof keys, "%s / %s", up, key_legend(app->controls.keys[BINDING_DOWN][0]));
    if (canvas_is_upright(ui->canvas)) {
        SDL_strlcpy(keys, "Left / Right", sizeof keys);
    }
    const char *left = source_title(app->paddle_inputs[SIDE_LEFT].source);
    const char *right = source_title(app->paddle_inputs[SIDE_RIGHT].source);
    const bool social = render->room.may[MAY_SAY] && render->room.people_count > 1;
    const struct {
        bool shown;
        Hint hint;
    } hints[] = {
        {render->own_both, {left, left, "Left"}},
        {render->own_both, {right, right, "Right"}},
        {!render->own_both && render->own != SIDE_NONE, {keys, "Stick", "Move"}},
        {social, {"1-4", "X", "Say"}},
        {app->visit.has_invite, {"I", "Y", "Invite"}},
        {render->room.kind == ROOM_PRIVATE && !ui_by_controller(ui), {"R", "", "Room"}},
    };
    const Hint menu = {"Esc", "Start", "Menu"};
    float width = ui_hint_width(ui, menu);
    size_t count = 0;
    for (; count < SDL_arraysize(hints); count++) {
        const float more = hints[count].shown ? ui_hint_width(ui, hints[count].hint) : 0;
        if (width + more > ui->bounds.w) {
            break;
        }
        width += more;
    }
    Box box = {box_centre(ui->bounds).x - width / 2, bottom - ROW_HEIGHT, 0, ROW_HEIGHT};
    for (size_t i = 0; i < count; i++) {
        if (hints[i].shown) {
            box.w = ui_hint_width(ui, hints[i].hint);
            ui_hint_at(ui, box, hints[i].hint);
            box.x += box.w;
        }
    }
    box.w = ui_hint_width(ui, menu);
    return ui_hint_at(ui, box, menu);
}

/* A phone has no Esc key. True if the player taps this in its place. */
static bool menu_target(Ui *ui) {
    const Box box = {ui->bounds.x + ui->bounds.w - ROW_HEIGHT - 4, 4, ROW_HEIGHT, ROW_HEIGHT};
    for (int bar = -1; bar <= 1; bar++) {
        const Box line = {box.x + 14, box_centre(box).y - 1.5F + 8 * (float)bar, box.w - 28, 3};
        draw_panel(ui->canvas, line, 1.5F, 0, MUTED);
    }
    return ui_clicked(ui, box);
}

/* What someone in the room has just said. The player's own phrases are never muted. */
static Notice phrase_notice(const App *app, const RoomPerson *person) {
    if (person->phrase == PHRASE_NONE ||
        (!app->settings.phrases && person->id != app->visit.render.room.own_id)) {
        return (Notice){0};
    }
    return notice(person->place < PLACE_QUEUE ? side_color(person->place) : INK, "%s: %s",
                  person->name.text, phrase_text(person->phrase));
}

static void add(Banners *banners, Notice line) {
    if (line.text[0] != '\0' && banners->count < BANNER_LIMIT) {
        banners->lines[banners->count++] = line;
    }
}

static void add_phrases(Banners *banners, const App *app) {
    const RoomView *room = &app->visit.render.room;
    const int limit = banners->count + PHRASES_SHOWN;
    for (int i = 0; i < room->people_count && banners->count < limit; i++) {
        add(banners, phrase_notice(app, &room->people[i]));
    }
}

static const char *menu_key(const Ui *ui) {
    return ui_by_touch(ui) ? "The menu" : ui_by_controller(ui) ? "Start" : "Esc";
}

/* Those that show while no card does, lowest first. */
static Banners court_banners(const App *app) {
    const RenderState *render = &app->visit.render;
    const bool counting = render->phase == PHASE_COUNTDOWN;
    Banners banners = {0};
    add(&banners, link_notice(render, menu_key(&app->ui)));
    add(&banners, seat_notice(render));
    add(&banners, cover_notice(render));
    add(&banners, announcement_notice(render));
    add(&banners, app_shown_toast(app));
    if (counting && render->room.kind == ROOM_PRIVATE && !render->score.unscored) {
        add(&banners, rules_text(render->rules));
    }
    add_phrases(&banners, app);
    if (counting && ui_by_touch(&app->ui) && render->own != SIDE_NONE) {
        add(&banners,
            notice(INK, render->own_both ? "Drag in your half to move" : "Drag anywhere to move"));
    }
    return banners;
}

/* Above the footer, and on an upright court above the paddle too. */
static float banners_bottom(const Ui *ui) {
    const Box court = canvas_court_box(ui->canvas);
    const float bottom = footer(ui).y - 22;
    return canvas_is_upright(ui->canvas) ? SDL_min(bottom, court.y + court.h - 84) : bottom;
}

static bool shows_keys(const App *app) {
    return app->visit.render.phase == PHASE_COUNTDOWN && !ui_by_touch(&app->ui);
}

float hud_notices_top(const App *app) {
    const Banners banners = court_banners(app);
    float top = banners_bottom(&app->ui) - (shows_keys(app) ? (float)ROW_HEIGHT : 0);
    for (int i = 0; i < banners.count; i++) {
        top -= ui_banner_height(&app->ui, banners.lines[i].text);
    }
    return top;
}

bool hud_notices(App *app) {
    Ui *ui = &app->ui;
    const Banners banners = court_banners(app);
    float bottom = banners_bottom(ui);
    for (int i = 0; i < banners.count; i++) {
        bottom = ui_banner(ui, bottom, banners.lines[i].color, banners.lines[i].text);
    }
    if (ui_by_touch(ui)) {
        return menu_target(ui);
    }
    return shows_keys(app) && controls_hints(app, bottom);
}

void hud_notices_over_card(App *app) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    Banners banners = {0};
    /* The result card has a line of its own for the link. */
    if (render->phase != PHASE_OVER) {
        add(&banners, link_notice(render, ""));
    }
    add(&banners, announcement_notice(render));
    add(&banners, app_shown_toast(app));
    add_phrases(&banners, app);
    float bottom = ui->bounds.y + 4;
    for (int i = 0; i < banners.count; i++) {
        bottom += ui_banner_height(ui, banners.lines[i].text);
        ui_banner(ui, bottom, banners.lines[i].color, banners.lines[i].text);
    }
}

void hud_footer(App *app) {
    const RenderState *render = &app->visit.render;
    draw_company(&app->ui, render);
    if (app->visit.request.kind == VISIT_SERVER || render->poor_link) {
        draw_link(&app->ui, render);
    }
}
