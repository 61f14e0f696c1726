/* Watching a replay, with pause, seek and speed. */
#include "client/screens/court/court.h"
#include "client/screens/court/cue_sounds.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/screens.h"

#include <math.h>

enum { SLOWEST = -2, FASTEST = 3 };

static const Micros SEEK_US = 5 * SECOND;
static const float CONTROLS_LINGER_S = 3;

typedef struct ViewerState {
    Replay *replay;
    RenderState render;
    Effects effects;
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
    play_cues(&app->sound, &viewer->render);
    RenderState traced = viewer->render;
    traced.time_us = now;
    trace_write(&app->outputs.trace, &traced);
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
    canvas_fill(ui->canvas, (Box){box.x, y - 2, played, 4}, MINT);
    draw_shape(ui->canvas, (Shape){box.x + played, y, 6, 22, .radius = 3}, MINT);
    const int seconds = (int)(position_us / SECOND);
    draw_textf(&ui->pen, box.x - 22, y, (TextStyle){SIZE_NOTE, INK, ALIGN_RIGHT, .tabular = true},
               "%d:%02d", seconds / 60, seconds % 60);
    draw_text(&ui->pen, box.x + box.w + 26, y, (TextStyle){SIZE_BODY, .color = INK},
              SPEEDS[viewer->doublings - SLOWEST]);
}

/* True when the player leaves. */
static bool transport(Ui *ui, ViewerState *viewer) {
    const int height = layout_measurement(&ui->layout);
    Box area = box_inset(ui->bounds, SDL_max(10, (ui->bounds.w - 1088) / 2), 12);
    area.y += area.h - ui->layout.measurements[height];
    layout_area(&ui->layout, area);
    const Container panel = ui_panel(ui);
    timeline(ui, viewer, box_inset(layout_block(&ui->layout, ROW_HEIGHT), 84, 0));
    const bool leave = ui_hint(ui, (Hint){"Esc", "B", "Back"}) || ui_take(ui, ACTION_BACK);
    const char *verb = at_end(viewer) ? "Again" : viewer->paused ? "Play" : "Pause";
    if (ui_hint(ui, (Hint){"Space", "A", verb}) || ui_take(ui, ACTION_ACCEPT) ||
        ui_take(ui, ACTION_PAUSE)) {
        viewer->paused = !viewer->paused && !at_end(viewer);
        if (at_end(viewer)) {
            seek(viewer, 0);
        }
    }
    const int seeking =
        (ui_hint(ui, (Hint){"Left / Right", "Left / Right", "Seek"}) || ui_take(ui, ACTION_RIGHT)) -
        ui_take(ui, ACTION_LEFT);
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
    ui_end_panel(ui, panel);
    layout_measured(&ui->layout, height, layout_rest(&ui->layout).y - area.y);
    return leave;
}

static void viewer_run(App *app, void *state) {
    Ui *ui = &app->ui;
    ViewerState *viewer = state;
    const bool calm = app->settings.reduced_motion;
    ui->title = "Replay";
    if (ui->press.action != ACTION_NONE || viewer->paused || at_end(viewer)) {
        viewer->touched_us = ui->now;
    }
    draw_court(ui, &viewer->render, &viewer->effects, calm);
    if (!at_end(viewer)) {
        draw_scoreboard(ui, &viewer->render, &viewer->effects, calm);
    }
    ui_chip(ui, 72, 38, ALIGN_LEFT, MUTED, "REPLAY");
    const bool leave =
        afterglow(viewer->touched_us, ui->now, CONTROLS_LINGER_S) > 0 && transport(ui, viewer);
    draw_pieces(ui, &viewer->render, &viewer->effects, calm || at_end(viewer));
    if (at_end(viewer)) {
        const Container card = ui_card(ui, SUMMARY_WIDTH);
        draw_summary(ui, layout_block(&ui->layout, SUMMARY_HEIGHT), &viewer->render);
        ui_end_card(ui, card);
    }
    if (leave) {
        navigation_pop(&app->navigation);
    }
}

static void viewer_open(App *app, void *state, const Route *route) {
    ViewerState *viewer = state;
    const Micros now = app->pacer.frame_us;
    *viewer = (ViewerState){.replay = route->replay, .stepped_us = now, .touched_us = now};
    after_jump(viewer);
}

static void viewer_close(App *app, void *state) {
    (void)app;
    replay_close(((ViewerState *)state)->replay);
}

const Screen VIEWER_SCREEN = {sizeof(ViewerState), .open = viewer_open,   .step = viewer_step,
                              .run = viewer_run,   .close = viewer_close, .animated = true};
