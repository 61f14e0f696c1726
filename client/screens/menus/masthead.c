#include "client/screens/menus/masthead.h"

#include "client/screens/court/court.h"
#include "client/screens/court/face.h"

#include <math.h>

/* At full size. */
enum { LOGO_WIDTH = 420, RIVAL_WIDTH = 340, FULL_HEIGHT = 230 };

/* The O is a ring with the ball in it. */
static void draw_logo(Ui *ui, SDL_FPoint left, float zoom) {
    const TextStyle style = {136 * zoom, INK, .spacing = 8 * zoom};
    Box box = {left.x, left.y - 56 * zoom, LOGO_WIDTH * zoom, 112 * zoom};
    ui_begin_node(ui, ROLE_HEADING, "logo", box, "Pong");
    const float x = left.x + ui_caption_line(ui, style, verbatim("P"), box).w + 62 * zoom;
    const float y = left.y + 4 * zoom;
    draw_shape(ui->canvas,
               (Shape){x, y, 96 * zoom, 96 * zoom, .radius = 48 * zoom, .outline = 11 * zoom},
               MINT);
    draw_ball(ui->canvas, (SDL_FPoint){x, y}, 1.9F * zoom, MINT, 1);
    box.x = x + 54 * zoom;
    ui_caption_line(ui, style, verbatim("NG"), box);
    ui_end_node(ui);
}

/* A return from the rival, towards the logo. */
static void draw_return(Canvas *canvas, SDL_FPoint from, SDL_FPoint to, Color color,
                        float unfinished) {
    const float length = hypotf(to.x - from.x, to.y - from.y);
    const SDL_FPoint heading = {(to.x - from.x) / length, (to.y - from.y) / length};
    const float flown = length * (1 - unfinished * unfinished * unfinished);
    for (float back = 0; back < flown;) {
        const SDL_FPoint at = {from.x + heading.x * (flown - back),
                               from.y + heading.y * (flown - back)};
        back += draw_trail_point(canvas, at, 12, back / (1.2F * length), color);
    }
    draw_ball(canvas, (SDL_FPoint){from.x + heading.x * flown, from.y + heading.y * flown}, 1.5F,
              color, 1);
}

bool rival_button(Ui *ui, Box box, const Records *records, float unfinished) {
    const Language *language = ui->language;
    const bool champion = records_rivals_beaten(records) == RIVAL_COUNT;
    const Level level = rival_level(records_open_rung(records));
    const Color color = champion ? GOLD : character_of(level)->color;
    const Text title = champion ? tr(language, "All rivals beaten") : tr(language, "Next rival");
    const Text name = champion ? tr(language, "Champion!") : level_title(language, level);
    const bool large = box.h > 100;
    const bool focused = ui_begin_control(ui, ROLE_BUTTON, TAKES_FOCUS, "rivals", box, title.chars);
    ui->control->value = nodes_keep(ui->nodes, name.chars);
    ui_help(ui, tr(language, "Eight characters, each with a style and a weakness."));
    if (focused || !large) {
        draw_panel(ui->canvas, box, 16, 0, color_mix(PANEL, color, focused ? 0.17F : 0.04F));
        draw_panel(ui->canvas, box, 16, focused ? 3 : 1.5F, color_fade(color, focused ? 1 : 0.3F));
    }
    Box inside = box_inset(box, 14, 0);
    if (box.w >= 260) {
        const float size = fminf(box.h - 16, 124);
        Face face = face_of(level, champion ? MOOD_BEATEN : MOOD_CALM);
        face.gaze = (SDL_FPoint){-0.9F, 0.4F};
        draw_face(ui->canvas, face, box_centre(box_cut_right(&inside, size)), size);
    }
    const Align align = large ? ALIGN_RIGHT : ALIGN_LEFT;
    const float name_size = large ? SIZE_TITLE : SIZE_BODY;
    inside = box_inset(inside, 0, (inside.h - 1.2F * (SIZE_LABEL + name_size)) / 2);
    ui_caption_line(ui, (TextStyle){SIZE_LABEL, MUTED, .align = align}, title,
                    box_cut_top(&inside, 1.2F * SIZE_LABEL));
    ui_caption_line(ui, (TextStyle){name_size, color, .align = align}, name, inside);
    ui_end_node(ui);
    if (large && box.x > ui->layout.column.x + LOGO_WIDTH + 260) {
        draw_return(ui->canvas, (SDL_FPoint){box.x + 60, box.y + 36},
                    (SDL_FPoint){box.x - 170, box.y + 0.62F * box.h}, color, unfinished);
    }
    return ui_chosen(ui);
}

/* Low enough on a phone for the whole menu to fit. */
static float logo_height(Box window) {
    if (window.h < 660) {
        return 84;
    }
    return window.w < 800 ? 110.0F : (float)FULL_HEIGHT;
}

Box draw_masthead(Ui *ui) {
    const Box box = layout_block(&ui->layout, logo_height(ui->bounds));
    const float middle = box_centre(box).y - 8;
    const float zoom = fminf(1, fminf(box.h / 160, box.w / (LOGO_WIDTH + 60)));
    if (box.w - LOGO_WIDTH * zoom - 60 < RIVAL_WIDTH) {
        draw_logo(ui, (SDL_FPoint){box_centre(box).x - (LOGO_WIDTH - 30) * zoom / 2, middle}, zoom);
        return (Box){0};
    }
    draw_logo(ui, (SDL_FPoint){box.x + 12, middle}, zoom);
    const float height = fminf(box.h - 18, 150);
    return (Box){box.x + box.w - RIVAL_WIDTH, middle - height / 2, RIVAL_WIDTH, height};
}
