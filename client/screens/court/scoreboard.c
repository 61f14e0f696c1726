#include "client/screens/court/scoreboard.h"

#include <stdio.h>

enum { NAME_Y = 38, SCORE_Y = 108, STATE_Y = 174, FROM_CENTRE = 48 };
enum { SCORE_SIZE = 112, SCORE_CELL = 76, DIGITS_SIZE = 16 };

/* Speeds are given as if the court were as long as a tennis court, 23.77 m. */
static const float KMH_PER_UNIT_SPEED = 23.77F / CANVAS_WIDTH * 3.6F;

const char *level_title(Level level) {
    static const char *const TITLES[LEVEL_COUNT] = {"Adaptive", "Classic", "Easy",    "Normal",
                                                    "Hard",     "Expert",  "Adaptive"};
    return TITLES[level];
}

Name seat_title(const Name *name, Level level) {
    Name title = *name;
    if (title.text[0] == '\0') {
        snprintf(title.text, sizeof title.text, "%s computer", level_title(level));
    }
    return title;
}

static Align outwards(Side side) {
    return side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
}

/* The font's zero has a dot in it, which at this size would pass for the ball, so the letter O
 * stands in. Returns the number of digits. */
static int spell_points(int points, char digits[DIGITS_SIZE]) {
    const int count = snprintf(digits, DIGITS_SIZE, "%d", points);
    for (char *zero = digits; (zero = SDL_strchr(zero, '0')) != NULL;) {
        *zero = 'O';
    }
    return count;
}

/* In cells of one width, from the centre line outwards. */
static void draw_points(Ui *ui, float x, float y, Side side, int points, Color color) {
    char digits[DIGITS_SIZE];
    const int count = spell_points(points, digits);
    const float left = side == SIDE_LEFT ? x - (float)count * SCORE_CELL : x;
    for (int i = 0; i < count; i++) {
        const char digit[] = {digits[i], '\0'};
        draw_text(&ui->pen, left + ((float)i + 0.5F) * SCORE_CELL, y,
                  (TextStyle){SCORE_SIZE, color, .align = ALIGN_CENTRE}, digit);
    }
}

static float draw_chip(Ui *ui, float x, float y, Side side, Color color, const char *word) {
    char capitals[32];
    SDL_strlcpy(capitals, word, sizeof capitals);
    return ui_chip(ui, x, y, outwards(side), color, SDL_strupr(capitals));
}

static void draw_name(Ui *ui, const RenderState *render, Side side, float x) {
    const SeatRenderState *seat = &render->seats[side];
    const bool named = seat->name.text[0] != '\0';
    const TextStyle style = {SIZE_BODY, INK, outwards(side), .fit = 320};
    const float width =
        draw_text(&ui->pen, x, NAME_Y, style, named ? seat->name.text : "Computer").x;
    x += side_sign(side) * (width + 14);
    if (side == render->own) {
        x += side_sign(side) * (draw_chip(ui, x, NAME_Y, side, side_color(side), "You") + 8);
    }
    if (seat->computer) {
        draw_chip(ui, x, NAME_Y, side, named ? GOLD : MUTED,
                  named ? "Stand-in" : level_title(seat->level));
    }
}

static void draw_state(Ui *ui, const RenderState *render, Side side, float x) {
    const SeatRenderState *seat = &render->seats[side];
    const bool playing = render->phase == PHASE_RALLY || render->phase == PHASE_POINT;
    float y = STATE_Y;
    if (seat->computer && seat->stance != STANCE_NONE) {
        char word[32];
        SDL_strlcpy(word, playing ? stance_name(seat->stance) : "", sizeof word);
        draw_text(&ui->pen, x, y,
                  label_style(seat->stance == STANCE_ATTACKING ? ALARM : MUTED, outwards(side)),
                  SDL_strupr(word));
    }
    y += seat->computer ? 34 : 0;
    if (score_is_match_point(render->score, side)) {
        draw_chip(ui, x, y, side, GOLD, "Match point");
    }
}

void draw_scoreboard(Ui *ui, const RenderState *render, const Effects *effects,
                     bool reduced_motion) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const float x = CENTRE_X + side_sign(side) * FROM_CENTRE;
        const float scored = afterglow(effects->scored_us[side], render->time_us, 1);
        const Color color = side_color(side);
        if (!reduced_motion) {
            draw_shape(ui->canvas,
                       (Shape){x + side_sign(side) * 44, SCORE_Y, 200, 190, 95, .blur = 70},
                       color_fade(color, 0.45F * scored * scored));
        }
        draw_name(ui, render, side, x);
        draw_points(ui, x, SCORE_Y, side, render->score.points[side],
                    color_mix(color_fade(color, 0.8F), INK, scored * scored));
        draw_state(ui, render, side, x);
    }
}

static void draw_verdict(Ui *ui, Box room, const RenderState *render) {
    const float centre_x = box_centre(room).x;
    const Side winner = render->winner;
    const TextStyle style = {SIZE_TITLE, winner == render->own && winner != SIDE_NONE ? GOLD : INK,
                             ALIGN_CENTRE, .fit = room.w};
    if (winner == SIDE_NONE || winner == render->own) {
        draw_text(&ui->pen, centre_x, room.y + 18, style,
                  winner == SIDE_NONE ? "Match ended" : "You win!");
    } else {
        const SeatRenderState *seat = &render->seats[winner];
        draw_textf(&ui->pen, centre_x, room.y + 18, style, "%s wins",
                   seat->name.text[0] != '\0' ? seat->name.text : "The computer");
    }
}

void draw_summary(Ui *ui, Box room, const RenderState *render) {
    const float centre_x = box_centre(room).x;
    draw_verdict(ui, room, render);
    canvas_fill(ui->canvas, (Box){centre_x - 12, room.y + 114, 24, 4}, LINE);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const SeatRenderState *seat = &render->seats[side];
        const float x = centre_x + side_sign(side) * 36;
        char digits[DIGITS_SIZE];
        spell_points(render->score.points[side], digits);
        draw_text(&ui->pen, x, room.y + 116,
                  (TextStyle){SCORE_SIZE, side_color(side), .align = outwards(side)}, digits);
        draw_text(&ui->pen, x, room.y + 178,
                  (TextStyle){SIZE_NOTE, INK, outwards(side), .fit = room.w / 2 - 36},
                  seat_title(&seat->name, seat->level).text);
    }
    canvas_fill(ui->canvas, (Box){room.x, room.y + 210, room.w, 2}, RAISED);
    const float apart = SDL_min(130, room.w / 4);
    const TextStyle figure = {SIZE_ITEM + 4, INK, .align = ALIGN_CENTRE};
    const TextStyle label = label_style(MUTED, ALIGN_CENTRE);
    draw_textf(&ui->pen, centre_x - apart, room.y + 244, figure, "%d", render->longest_rally);
    draw_text(&ui->pen, centre_x - apart, room.y + 278, label, "LONGEST RALLY");
    draw_textf(&ui->pen, centre_x + apart, room.y + 244, figure, "%.0f km/h",
               render->top_speed * KMH_PER_UNIT_SPEED);
    draw_text(&ui->pen, centre_x + apart, room.y + 278, label, "TOP SPEED");
}
