/* Watching a replay, with pause, seek and speed, and a marker for each point. */
#include "client/screens/court/court.h"
#include "client/screens/court/cue_sounds.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/court/summary.h"
#include "client/screens/replays/transport.h"
#include "client/screens/screens.h"

#include <math.h>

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

static void play_best_rally(ViewerState *viewer) {
    replay_seek_best_rally(viewer->replay);
    after_jump(viewer);
    viewer->paused = false;
}

static void obey(App *app, ViewerState *viewer, TransportOrder order) {
    const Micros position_us = replay_position(viewer->replay);
    switch (order.action) {
    case TRANSPORT_LEAVE:
        navigation_pop(&app->navigation);
        break;
    case TRANSPORT_PAUSE:
        viewer->paused ^= true;
        break;
    case TRANSPORT_SEEK:
        seek(viewer, order.position_us);
        break;
    case TRANSPORT_SKIP:
        seek(viewer, position_us + order.step * SEEK_US);
        break;
    case TRANSPORT_SPEED:
        viewer->doublings = SDL_clamp(viewer->doublings + order.step, SLOWEST, FASTEST);
        break;
    case TRANSPORT_POINT:
        replay_seek_point(viewer->replay, order.step > 0);
        after_jump(viewer);
        break;
    case TRANSPORT_BEST_RALLY:
        play_best_rally(viewer);
        break;
    case TRANSPORT_NONE:
        break;
    }
}

static void closing_card(App *app, ViewerState *viewer) {
    Ui *ui = &app->ui;
    const Container card = ui_card(ui, "replay-end", summary_width(ui));
    ui_set_title(ui, tr(ui->language, "Replay"));
    const Summary summary =
        summary_of(ui->language, &viewer->render, &viewer->whole, ending_of(&viewer->render));
    draw_summary(ui, &summary);
    if (ui_button(ui, "again", tr(ui->language, "Watch again"))) {
        viewer->paused = false;
        seek(viewer, 0);
    }
    if (ui_focused(ui) && ui_take(ui, ACTION_LEFT)) {
        seek(viewer, replay_position(viewer->replay) - SEEK_US);
    }
    if (ui_button(ui, "best-rally", tr(ui->language, "Best rally")) || takes_best_rally_key(ui)) {
        play_best_rally(viewer);
    }
    if (ui_button(ui, "back", tr(ui->language, "Back")) || ui_take(ui, ACTION_BACK)) {
        navigation_pop(&app->navigation);
    }
    ui_end_card(ui, card);
}

static void viewer_run(App *app, void *state) {
    Ui *ui = &app->ui;
    ViewerState *viewer = state;
    const bool calm = app->settings.reduced_motion;
    ui_set_title(ui, tr(ui->language, "Replay"));
    if (ui->press.action != ACTION_NONE || viewer->paused) {
        viewer->touched_us = ui->now;
    }
    draw_court(ui, &viewer->render, &viewer->effects, calm);
    if (at_end(viewer)) {
        draw_pieces(ui, &viewer->render, &viewer->effects, true);
        closing_card(app, viewer);
        return;
    }
    if (afterglow(viewer->touched_us, ui->now, CONTROLS_LINGER_S) > 0) {
        const Playback playback = {&viewer->render,
                                   &viewer->whole,
                                   replay_position(viewer->replay),
                                   max64(1, replay_info(viewer->replay)->length_us),
                                   viewer->paused,
                                   viewer->doublings};
        obey(app, viewer, transport(ui, &playback));
    } else {
        ui_post(ui, ROLE_TEXT, "replay", (Notice){MUTED, tr(ui->language, "Replay")});
    }
    draw_scoreboard(ui, &viewer->render, &viewer->effects, calm);
    draw_messages(ui, &viewer->render, &viewer->effects);
    draw_pieces(ui, &viewer->render, &viewer->effects, calm);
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
