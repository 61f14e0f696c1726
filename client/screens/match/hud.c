#include "client/screens/match/hud.h"

#include "client/screens/match/invitation.h"
#include "client/screens/match/notices.h"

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

static void draw_company(Ui *ui, const RenderState *render) {
    const Box foot = footer(ui);
    const TextStyle style = {SIZE_NOTE - 1, .color = MUTED};
    if (render->own == SIDE_NONE && render->phase != PHASE_WAITING) {
        const float width = ui_chip(ui, foot.x, foot.y, ALIGN_LEFT, MUTED, "WATCHING");
        if (render->spectators > 1) {
            draw_textf(&ui->pen, foot.x + width + 10, foot.y, style, "with %d more",
                       render->spectators - 1);
        }
    } else if (render->seeking) {
        draw_text(&ui->pen, foot.x, foot.y, style, "Looking for an opponent. Warm up meanwhile.");
    } else if (render->spectators > 0) {
        draw_textf(&ui->pen, foot.x, foot.y, style, "%d watching", render->spectators);
    }
}

/* True if the player clicks for the menu. */
static bool controls_hints(App *app, float bottom) {
    Ui *ui = &app->ui;
    char keys[2 * KEY_NAME_SIZE + 4];
    char up[KEY_NAME_SIZE];
    SDL_strlcpy(up, key_legend(app->controls.keys[BINDING_UP][0]), sizeof up);
    SDL_snprintf(keys, sizeof keys, "%s / %s", up, key_legend(app->controls.keys[BINDING_DOWN][0]));
    layout_area(&ui->layout, (Box){box_centre(ui->bounds).x - 190, bottom - ROW_HEIGHT, 380, 0});
    ui_hint(ui, (Hint){keys, "Stick", "Move"});
    return ui_hint(ui, (Hint){"Esc", "Start", "Menu"});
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

/* Returns the height above which the court is still free. */
static float draw_waiting_invite(App *app, const SharedInvite *shared) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const Box foot = footer(ui);
    if (!app->visit.has_invite || render->own == SIDE_NONE ||
        render->seats[side_other(render->own)].name.text[0] != '\0') {
        return foot.y - 22;
    }
    const int measurement = layout_measurement(&ui->layout);
    const float height = ui->layout.measurements[measurement];
    Box box = box_inset(foot, SDL_max(12, (foot.w - 880) / 2), 0);
    box = (Box){box.x, foot.y - 30 - height, box.w, height};
    draw_panel(ui->canvas, box_inset(box, -20, -12), 14, 0, PANEL);
    layout_area(&ui->layout, box);
    draw_invitation(app, shared);
    layout_measured(&ui->layout, measurement, layout_rest(&ui->layout).y - box.y);
    return box.y - 22;
}

bool hud_notices(App *app, const SharedInvite *shared) {
    const RenderState *render = &app->visit.render;
    const bool on_controller = ui_by_controller(&app->ui);
    const Notice notices[] = {link_notice(render, on_controller ? "Start" : "Esc"),
                              seat_notice(render, on_controller ? "A" : "Enter"),
                              app_shown_toast(app)};
    float bottom = draw_waiting_invite(app, shared);
    for (size_t i = 0; i < SDL_arraysize(notices); i++) {
        bottom = ui_banner(&app->ui, bottom, notices[i].color, notices[i].text);
    }
    if (ui_by_touch(&app->ui)) {
        return menu_target(&app->ui);
    }
    return render->phase == PHASE_COUNTDOWN && render->own != SIDE_NONE &&
           controls_hints(app, bottom);
}

void hud_footer(App *app) {
    const RenderState *render = &app->visit.render;
    draw_company(&app->ui, render);
    if (app->visit.request.kind == VISIT_SERVER || render->poor_link) {
        draw_link(&app->ui, render);
    }
}
