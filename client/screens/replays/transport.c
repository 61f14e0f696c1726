#include "client/screens/replays/transport.h"

#include "client/screens/court/characters.h"
#include "client/screens/court/floor.h"

enum { PANEL_WIDTH = 1150, HINTS_FROM_WIDTH = 1000, CLOCK_WIDTH = 58 };

typedef struct Control {
    Hint hint;
    TransportOrder order;
} Control;

/* A tick for each point, above the line for the left and below for the right, and gold along the
 * best rally. */
static void draw_markers(Ui *ui, const Playback *playback, Box box) {
    const Scorecard *card = playback->card;
    const float y = box_centre(box).y;
    const float scale = box.w / (float)playback->length_us;
    for (int i = 0; i < card->point_count; i++) {
        const PlayedPoint *point = &card->points[i];
        const float x = box.x + scale * (float)point->end_us;
        canvas_fill(ui->canvas, (Box){x - 1.5F, point->winner == SIDE_LEFT ? y - 17 : y + 5, 3, 12},
                    seat_color(playback->render, point->winner));
    }
    const float length = scale * (float)(card->best.end_us - card->best.serve_us);
    if (card->best.rally > 0) {
        draw_panel(ui->canvas, (Box){box.x + scale * (float)card->best.serve_us, y - 4, length, 8},
                   3, 0, GOLD);
    }
}

static TransportOrder timeline(Ui *ui, const Playback *playback, Box box) {
    const int seconds = (int)(playback->position_us / SECOND);
    const float share = (float)playback->position_us / (float)playback->length_us;
    const Text clock = verbatim("%d:%02d", seconds / 60, seconds % 60);
    /* TRANSLATORS: the slider that shows how far a replay has got. */
    ui_begin_control(ui, ROLE_SLIDER, TAKES_CLICKS, "timeline", box,
                     tr(ui->language, "Position").chars);
    ui->control->value = nodes_keep(ui->nodes, clock.chars);
    ui->control->number = (int)(100 * share);
    Box track = box_inset(box, GAP, 0);
    ui_caption_line(ui, (TextStyle){SIZE_NOTE, INK, .tabular = true}, clock,
                    box_cut_left(&track, CLOCK_WIDTH));
    const float y = box_centre(track).y;
    draw_panel(ui->canvas, (Box){track.x, y - 2, track.w, 4}, 2, 0, LINE);
    canvas_fill(ui->canvas, (Box){track.x, y - 2, track.w * share, 4}, MUTED);
    draw_markers(ui, playback, track);
    draw_shape(ui->canvas, (Shape){track.x + track.w * share, y, 6, 30, .radius = 3}, INK);
    ui_end_node(ui);
    float wanted = 0;
    if (!ui_dragged(ui, track, &wanted)) {
        return (TransportOrder){0};
    }
    return (TransportOrder){TRANSPORT_SEEK,
                            .position_us = (Micros)((double)wanted * (double)playback->length_us)};
}

static Text speed_text(int doublings) {
    static const char *const SPEEDS[] = {"¼×", "½×", "1×", "2×", "4×", "8×"};
    return verbatim("%s", SPEEDS[doublings - SLOWEST]);
}

static void draw_icon(Ui *ui, Box box, TransportAction action, const Playback *playback) {
    Canvas *canvas = ui->canvas;
    const SDL_FPoint at = box_centre(box);
    if (action == TRANSPORT_LEAVE) {
        draw_line(canvas, (SDL_FPoint){at.x - 8, at.y - 8}, (SDL_FPoint){at.x + 8, at.y + 8}, 4,
                  INK);
        draw_line(canvas, (SDL_FPoint){at.x - 8, at.y + 8}, (SDL_FPoint){at.x + 8, at.y - 8}, 4,
                  INK);
    } else if (action == TRANSPORT_PAUSE && playback->paused) {
        draw_chevron(canvas, at, (SDL_FPoint){11, 0}, MINT);
    } else if (action == TRANSPORT_PAUSE) {
        draw_shape(canvas, (Shape){at.x - 6, at.y, 6, 22, .radius = 2}, INK);
        draw_shape(canvas, (Shape){at.x + 6, at.y, 6, 22, .radius = 2}, INK);
    } else if (action == TRANSPORT_SPEED) {
        ui_caption_line(ui, (TextStyle){SIZE_BODY, INK, .align = ALIGN_CENTRE},
                        speed_text(playback->doublings), box);
    } else if (action == TRANSPORT_POINT) {
        draw_chevron(canvas, (SDL_FPoint){at.x - 4, at.y}, (SDL_FPoint){9, 0}, INK);
        draw_shape(canvas, (Shape){at.x + 9, at.y, 4, 22, .radius = 2}, INK);
    } else {
        draw_shape(canvas, (Shape){at.x, at.y, 26, 8, .radius = 3}, GOLD);
    }
}

/* Where the keys' names have no room, or no use, each control is a picture. */
static bool icon_button(Ui *ui, const Control *control, const Playback *playback) {
    const Box box = layout_inline(&ui->layout, ROW_HEIGHT, ROW_HEIGHT);
    ui_begin_control(ui, ROLE_BUTTON, TAKES_CLICKS, control->hint.id, box,
                     control->hint.label.chars);
    draw_panel(ui->canvas, box, CORNER, 0, RAISED);
    draw_icon(ui, box, control->order.action, playback);
    ui_end_node(ui);
    return ui_chosen(ui);
}

static TransportOrder buttons(Ui *ui, const Playback *playback) {
    const Language *language = ui->language;
    const Text sideways = tr_in(language, "key", "Left / Right");
    const Text vertical = tr_in(language, "key", "Up / Down");
    const Control controls[] = {
        {ui_back_hint(ui), {.action = TRANSPORT_LEAVE}},
        {{"pause", tr_in(language, "key", "Space"), verbatim("A"),
          playback->paused ? tr_in(language, "replay", "Play") : tr(language, "Pause")},
         {.action = TRANSPORT_PAUSE}},
        {{"skip", sideways, sideways, tr(language, "Seek")}, {TRANSPORT_SKIP, .step = 1}},
        /* TRANSLATORS: how fast a replay plays, such as "2×". */
        {{"speed", vertical, vertical,
          tr(language, "Speed %s", speed_text(playback->doublings).chars)},
         {TRANSPORT_SPEED, .step = playback->doublings == FASTEST ? SLOWEST - FASTEST : 1}},
        {{"next-point", tr_in(language, "key", "Tab"), verbatim("RB"), tr(language, "Next point")},
         {TRANSPORT_POINT, .step = 1}},
        {{"best-rally", verbatim("B"), verbatim("X"), tr(language, "Best rally")},
         {.action = TRANSPORT_BEST_RALLY}},
    };
    const bool with_keys = !ui_by_touch(ui) && ui->layout.column.w >= HINTS_FROM_WIDTH;
    TransportOrder order = {0};
    ui->layout.justified = true;
    for (const Control *control = controls; control < controls + SDL_arraysize(controls);
         control++) {
        /* A finger drags along the timeline instead of skipping. */
        const bool pictured = control->order.action != TRANSPORT_SKIP;
        if (with_keys ? ui_hint(ui, &control->hint)
                      : pictured && icon_button(ui, control, playback)) {
            order = control->order;
        }
    }
    return order;
}

bool takes_best_rally_key(Ui *ui) {
    return (ui->press.key.sym == SDLK_b || ui->press.device == DEVICE_CONTROLLER) &&
           ui_take(ui, ACTION_OTHER);
}

static TransportOrder keys(Ui *ui) {
    static const TransportOrder ORDERS[] = {[ACTION_UP] = {TRANSPORT_SPEED, .step = 1},
                                            [ACTION_DOWN] = {TRANSPORT_SPEED, .step = -1},
                                            [ACTION_LEFT] = {TRANSPORT_SKIP, .step = -1},
                                            [ACTION_RIGHT] = {TRANSPORT_SKIP, .step = 1},
                                            [ACTION_NEXT] = {TRANSPORT_POINT, .step = 1},
                                            [ACTION_PREVIOUS] = {TRANSPORT_POINT, .step = -1},
                                            [ACTION_ACCEPT] = {.action = TRANSPORT_PAUSE},
                                            [ACTION_BACK] = {.action = TRANSPORT_LEAVE},
                                            [ACTION_PAUSE] = {.action = TRANSPORT_PAUSE}};
    const Action action = ui->press.action;
    if (action < SDL_arraysize(ORDERS) && ui_take(ui, action)) {
        return ORDERS[action];
    }
    return (TransportOrder){.action =
                                takes_best_rally_key(ui) ? TRANSPORT_BEST_RALLY : TRANSPORT_NONE};
}

TransportOrder transport(Ui *ui, const Playback *playback) {
    const int height = layout_measurement(&ui->layout);
    Box area = floor_area(ui);
    area = box_inset(area, SDL_max(6, (area.w - PANEL_WIDTH) / 2), 8);
    area.y += area.h - ui->layout.measurements[height];
    layout_area(&ui->layout, area);
    const Container panel = ui_panel(ui, "controls", NO_TEXT);
    const TransportOrder dragged = timeline(ui, playback, layout_block(&ui->layout, ROW_HEIGHT));
    const TransportOrder clicked = buttons(ui, playback);
    ui_end_panel(ui, panel);
    layout_measured(&ui->layout, height, layout_rest(&ui->layout).y - area.y);
    if (dragged.action != TRANSPORT_NONE) {
        return dragged;
    }
    return clicked.action != TRANSPORT_NONE ? clicked : keys(ui);
}
