#include "client/screens/menus/masthead.h"

#include "client/screens/court/court.h"
#include "client/screens/court/face.h"

#include <math.h>

/* At full size. */
enum { LOGO_WIDTH = 420, STANDING_WIDTH = 400, FULL_HEIGHT = 220 };

static void draw_logo(Ui *ui, SDL_FPoint left, float zoom) {
    const TextStyle style = {136 * zoom, INK, .spacing = 8 * zoom};
    const float x = left.x + draw_text(&ui->pen, left.x, left.y, style, "P").x + 62 * zoom;
    draw_shape(ui->canvas,
               (Shape){x, left.y, 96 * zoom, 96 * zoom, .radius = 48 * zoom, .outline = 11 * zoom},
               MINT);
    draw_ball(ui->canvas, (SDL_FPoint){x, left.y}, 1.9F * zoom, MINT, 1);
    draw_text(&ui->pen, x + 54 * zoom, left.y, style, "NG");
}

/* A return from the rival, over the top of the captions. */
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

static void draw_caption(Ui *ui, SDL_FPoint at, Align align, float size, const char *label,
                         Color color, const char *value) {
    draw_text(&ui->pen, at.x, at.y - 0.5F * size, label_style(MUTED, align), label);
    draw_text(&ui->pen, at.x, at.y + 14, (TextStyle){size, color, .align = align}, value);
}

/* The rating at the left of the box, and the next rival at its right. */
static bool draw_standing(Ui *ui, Box box, const Records *records) {
    const bool champion = records_rivals_beaten(records) == RIVAL_COUNT;
    const Level level = rival_level(records_open_rung(records));
    const Character *rival = character_of(level);
    const float y = box_centre(box).y;
    const float size = box.h > 100 ? SIZE_TITLE : SIZE_ITEM + 4;
    const float face = fminf(box.h - 6, 130);
    char rating[16] = "New";
    if (records->rating_count > 0) {
        SDL_snprintf(rating, sizeof rating, "%d", records->rating.value);
    }
    draw_caption(ui, (SDL_FPoint){box.x, y}, ALIGN_LEFT, size, "RATING",
                 records->rating_count > 0 ? MINT : MUTED, rating);
    draw_caption(ui, (SDL_FPoint){box.x + box.w - face - 14, y}, ALIGN_RIGHT, size,
                 champion ? "ALL BEATEN" : "NEXT RIVAL", champion ? GOLD : rival->color,
                 champion ? "Champion" : rival->title);
    Face look = face_of(level, champion ? MOOD_BEATEN : MOOD_CALM);
    look.gaze = (SDL_FPoint){-0.9F, 0.4F};
    draw_face(ui->canvas, look, (SDL_FPoint){box.x + box.w - face / 2, y}, face);
    return ui_clicked(ui, (Box){box.x + box.w / 2, box.y, box.w / 2, box.h});
}

/* Low enough on a phone for the whole menu to fit. */
static float logo_height(Box window) {
    if (window.h < 600) {
        return 80;
    }
    return window.w < 600 ? 72.0F : window.w < 800 ? 96.0F : (float)FULL_HEIGHT;
}

bool draw_masthead(Ui *ui, const Records *records, float unfinished) {
    const float height = logo_height(ui->bounds);
    const Box box = layout_block(&ui->layout, height);
    const float middle = box_centre(box).y - 8;
    const float zoom = fminf(1, fminf(height / 160, box.w / (LOGO_WIDTH + 60)));
    const float spare = box.w - LOGO_WIDTH * zoom - 60;
    if (spare < STANDING_WIDTH) {
        draw_logo(ui, (SDL_FPoint){box_centre(box).x - LOGO_WIDTH * zoom / 2, middle}, zoom);
        return draw_standing(ui, box_inset(layout_block(&ui->layout, 76), 22, 6), records);
    }
    draw_logo(ui, (SDL_FPoint){box.x + 20, middle}, zoom);
    const float width = fminf(spare, height < FULL_HEIGHT ? STANDING_WIDTH : STANDING_WIDTH + 70);
    const Box standing = {box.x + box.w - width - 14, middle - 0.42F * height, width,
                          0.84F * height};
    if (height == FULL_HEIGHT && spare > width + 140) {
        draw_return(ui->canvas, (SDL_FPoint){box.x + box.w - 150, box.y + 50},
                    (SDL_FPoint){standing.x - 70, box.y + 8},
                    character_of(rival_level(records_open_rung(records)))->color, unfinished);
    }
    return draw_standing(ui, standing, records);
}
