/* Watching a replay, with pause, seek and speed, and a marker for each point. */
#include "client/screens/court/court.h"
#include "client/screens/court/cue_sounds.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/court/summary.h"
#include "client/screens/screens.h"

#include <math.h>

enum { SLOWEST = -2, FASTEST = 3 };

static const Micros SEEK_US = 5 * SECOND;
static const Micros AFTER_POINT_US = 1200 * MILLISECOND;
static const float CONTROLS_LINGER_S = 3;

typedef struct ViewerState {
    Replay *replay;
    RenderState render;
    Effects effects;
    Scorecard whole, so_far;
    Micros stop_us; /* when showing just one point: where the screen closes */
    bool paused;
    int doublings; /* of the speed */
    Micros stepped_us, touched_us;
} ViewerState;

static bool at_end(const ViewerState *viewer) {
    return replay_position(viewer->replay) >= replay_info(viewer->replay)->length_us;
}

static void after_jump(ViewerState *viewer) {
    viewer->effects = (Effects){.striker = SIDE_NONE};
    viewer->render = *replay_advance(viewer->replay, 0);
    viewer->stop_us = NEVER;
    replay_scorecard(viewer->replay, replay_position(viewer->replay), &viewer->so_far);
}

static void seek(ViewerState *viewer, Micros position_us) {
    replay_seek(viewer->replay, position_us);
    after_jump(viewer);
}

static void viewer_step(App *app, void *state, Micros now) {
    ViewerState *viewer = state;
    const double elapsed_us = ldexp((double)(now - viewer->stepped_us), viewer->doublings);
    viewer->stepped_us = now;
    viewer->render = *replay_advance(viewer->replay, viewer->paused ? 0 : (Micros)elapsed_us);
    effects_update(&viewer->effects, &viewer->render);
    scorecard_frame(&viewer->so_far, &viewer->render);
    viewer->effects.endless_score = viewer->so_far.returns[SIDE_LEFT];
    viewer->effects.best_rally = viewer->render.time_us >= viewer->whole.best.serve_us &&
                                 viewer->render.time_us <= viewer->whole.best.end_us;
    play_cues(&app->sound, &viewer->render);
    if (replay_position(viewer->replay) >= viewer->stop_us) {
        navigation_pop(&app->navigation);
    } else if (viewer->render.cues & CUE_MATCH_OVER) {
        play_ending(&app->sound, ending_of(&viewer->render));
    }
    RenderState traced = viewer->render;
    traced.time_us = now;
    trace_write(&app->outputs.trace, &traced);
}

/* A tick for each point, above the line for the left and below for the right, and gold along the
 * best rally. */
static void draw_markers(Ui *ui, const ViewerState *viewer, Box box, Micros length_us) {
    const Scorecard *card = &viewer->whole;
    const float y = box_centre(box).y;
    const float scale = box.w / (float)length_us;
    for (int i = 0; i < card->point_count; i++) {
        const PlayedPoint *point = &card->points[i];
        const float x = box.x + scale * (float)point->end_us;
        canvas_fill(ui->canvas, (Box){x - 1.5F, point->winner == SIDE_LEFT ? y - 17 : y + 5, 3, 12},
                    seat_color(&viewer->render, point->winner));
    }
    const float length = scale * (float)(card->best.end_us - card->best.serve_us);
    if (card->best.rally > 0) {
        draw_panel(ui->canvas, (Box){box.x + scale * (float)card->best.serve_us, y - 4, length, 8},
                   3, 0, GOLD);
    }
}

static void timeline(Ui *ui, ViewerState *viewer, Box box) {
    static const char *const SPEEDS[] = {"¼×", "½×", "1×", "2×", "4×", "8×"};
    const Micros length_us = max64(1, replay_info(viewer->replay)->length_us);
    float share = 0;
    if (ui_dragged(ui, box, &share)) {
        seek(viewer, (Micros)((double)share * (double)length_us));
    }
    const Micros position_us = replay_position(viewer->replay);
    const float played = box.w * (float)position_us / (float)length_us;
    const float y = box.y + box.h / 2;
    draw_panel(ui->canvas, (Box){box.x, y - 2, box.w, 4}, 2, 0, LINE);
    canvas_fill(ui->canvas, (Box){box.x, y - 2, played, 4}, MUTED);
    draw_markers(ui, viewer, box, length_us);
    draw_shape(ui->canvas, (Shape){box.x + played, y, 6, 30, .radius = 3}, INK);
    const int seconds = (int)(position_us / SECOND);
    draw_textf(&ui->pen, box.x - 22, y, (TextStyle){SIZE_NOTE, INK, ALIGN_RIGHT, .tabular = true},
               "%d:%02d", seconds / 60, seconds % 60);
    draw_text(&ui->pen, box.x + box.w + 26, y, (TextStyle){SIZE_BODY, .color = INK},
              SPEEDS[viewer->doublings - SLOWEST]);
}

/* B, or any of a controller's spare buttons. */
static bool takes_best_rally_key(Ui *ui) {
    return (ui->press.key.sym == SDLK_b || ui->press.device == DEVICE_CONTROLLER) &&
           ui_take(ui, ACTION_OTHER);
}

/* True when the player leaves. */
static bool transport(Ui *ui, ViewerState *viewer) {
    const int height = layout_measurement(&ui->layout);
    Box area = box_inset(ui->bounds, SDL_max(10, (ui->bounds.w - 1150) / 2), 12);
    area.y += area.h - ui->layout.measurements[height];
    layout_area(&ui->layout, area);
    const Container panel = ui_panel(ui);
    timeline(ui, viewer, box_inset(layout_block(&ui->layout, ROW_HEIGHT), 84, 0));
    const bool leave = ui_hint(ui, (Hint){"Esc", "B", "Back"}) || ui_take(ui, ACTION_BACK);
    if (ui_hint(ui, (Hint){"Space", "A", viewer->paused ? "Play" : "Pause"}) ||
        ui_take(ui, ACTION_ACCEPT) || ui_take(ui, ACTION_PAUSE)) {
        viewer->paused ^= true;
    }
    /* A finger drags along the timeline instead. */
    const bool skip =
        !ui_by_touch(ui) && ui_hint(ui, (Hint){"Left / Right", "Left / Right", "Seek"});
    const int seeking = (skip || ui_take(ui, ACTION_RIGHT)) - ui_take(ui, ACTION_LEFT);
    if (seeking != 0) {
        seek(viewer, replay_position(viewer->replay) + seeking * SEEK_US);
    }
    if (ui_hint(ui, (Hint){"Up / Down", "Up / Down", "Speed"})) {
        viewer->doublings = viewer->doublings == FASTEST ? SLOWEST : viewer->doublings + 1;
    }
    viewer->doublings += ui_take(ui, ACTION_UP) - ui_take(ui, ACTION_DOWN);
    viewer->doublings = SDL_clamp(viewer->doublings, SLOWEST, FASTEST);
    const bool forwards =
        ui_hint(ui, (Hint){"Tab", "RB", "Next point"}) || ui_take(ui, ACTION_NEXT);
    if (forwards || ui_take(ui, ACTION_PREVIOUS)) {
        replay_seek_point(viewer->replay, forwards);
        after_jump(viewer);
    }
    if (ui_hint(ui, (Hint){"B", "X", "Best rally"}) || takes_best_rally_key(ui)) {
        replay_seek_best_rally(viewer->replay);
        after_jump(viewer);
        viewer->paused = false;
    }
    ui_end_panel(ui, panel);
    layout_measured(&ui->layout, height, layout_rest(&ui->layout).y - area.y);
    return leave;
}

/* True when the player leaves. */
static bool closing_card(Ui *ui, ViewerState *viewer) {
    const Container card = ui_card(ui, SUMMARY_WIDTH);
    const Summary summary = summary_of(&viewer->render, &viewer->whole, ending_of(&viewer->render));
    draw_summary(ui, &summary);
    if (ui_button(ui, "Again")) {
        viewer->paused = false;
        seek(viewer, 0);
    }
    if (ui_button(ui, "Best rally") || takes_best_rally_key(ui)) {
        viewer->paused = false;
        replay_seek_best_rally(viewer->replay);
        after_jump(viewer);
    }
    const bool leave = ui_button(ui, "Back") || ui_take(ui, ACTION_BACK);
    ui_end_card(ui, card);
    if (ui->position.focus == 0 && ui_take(ui, ACTION_LEFT)) {
        seek(viewer, replay_position(viewer->replay) - SEEK_US);
    }
    return leave;
}

static void viewer_run(App *app, void *state) {
    Ui *ui = &app->ui;
    ViewerState *viewer = state;
    const bool calm = app->settings.reduced_motion;
    const bool ended = at_end(viewer);
    ui->title = "Replay";
    if (ui->press.action != ACTION_NONE || viewer->paused) {
        viewer->touched_us = ui->now;
    }
    draw_court(ui, &viewer->render, &viewer->effects, ui->bounds.h, calm);
    bool leave = false;
    if (ended) {
        draw_pieces(ui, &viewer->render, &viewer->effects, true);
        leave = closing_card(ui, viewer);
    } else {
        draw_scoreboard(ui, &viewer->render, &viewer->effects, calm);
        ui_chip(ui, ui_is_small(ui) ? 16 : 72, 36, ALIGN_LEFT, MUTED, "REPLAY");
        leave =
            afterglow(viewer->touched_us, ui->now, CONTROLS_LINGER_S) > 0 && transport(ui, viewer);
        draw_pieces(ui, &viewer->render, &viewer->effects, calm);
    }
    if (leave) {
        navigation_pop(&app->navigation);
    }
}

static void viewer_open(App *app, void *state, const Destination *destination) {
    ViewerState *viewer = state;
    const Micros now = app->pacer.frame_us;
    *viewer = (ViewerState){.replay = destination->replay, .stepped_us = now, .touched_us = now};
    const Micros length_us = replay_info(viewer->replay)->length_us;
    replay_scorecard(viewer->replay, length_us, &viewer->whole);
    after_jump(viewer);
    if (replay_position(viewer->replay) > 0) {
        viewer->stop_us = min64(viewer->whole.best.end_us + AFTER_POINT_US, length_us);
        viewer->touched_us = 0;
    }
}

static void viewer_close(App *app, void *state) {
    (void)app;
    replay_close(((ViewerState *)state)->replay);
}

const Screen VIEWER_SCREEN = {sizeof(ViewerState), .open = viewer_open,   .step = viewer_step,
                              .run = viewer_run,   .close = viewer_close, .animated = true};
