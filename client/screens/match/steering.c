#include "client/screens/match/steering.h"

void steering_begin(App *app, bool two_players, const Source sources[2]) {
    PaddleInput *inputs = app->paddle_inputs;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        inputs[side] = (PaddleInput){0};
        if (two_players) {
            inputs[side].source = source_or_default(sources, side);
        }
        touch_stop_steering(&app->controls.touch, side);
    }
    touch_stop_steering(&app->controls.touch, SIDE_NONE);
}

/* The paddle stays with the mouse when that strays outside the window. */
static void follow_mouse_outside(App *app, PaddleInput *input) {
    SDL_Point at;
    if (input->by_mouse && window_mouse_outside(&app->window, &at)) {
        const Canvas *canvas = app->ui.canvas;
        input->mouse_y = canvas_to_court(canvas, canvas_from_window(canvas, at.x, at.y)).y;
    }
}

int steering_rightwards(const Canvas *canvas) {
    const float step = canvas_to_court(canvas, (SDL_FPoint){100, 0}).y -
                       canvas_to_court(canvas, (SDL_FPoint){0}).y;
    return (step > 1) - (step < -1);
}

static Steering steer(App *app, PaddleInput *input, const RenderState *render, Side side,
                      bool on_court, Micros now) {
    if (side == SIDE_NONE) {
        return (Steering){0};
    }
    follow_mouse_outside(app, input);
    const SteeredPaddle paddle = {side, render->seats[side].paddle_y,
                                  steering_rightwards(app->ui.canvas), on_court,
                                  app->settings.mouse};
    return paddle_input_steer(input, &app->controls, paddle, now);
}

Steering steering_read(App *app, const RenderState *render, bool on_court, Micros now) {
    return steer(app, &app->paddle_inputs[0], render, render->own, on_court, now);
}

/* The match pauses, so that nobody loses a point to a loose cable. */
static void cover_if_unplugged(Visit *visit, PaddleInput *input, Side side) {
    if (visit->joined && !input->covered && source_is_unplugged(input->source)) {
        input->covered = true;
        visit_command(visit, COMMAND_PAUSE);
        visit_cover(visit, side, true);
    }
}

void steering_take_claim(App *app) {
    Press *press = &app->ui.press;
    const Source source = source_of_press(press);
    /* A click is meant for the menu that is showing. */
    if (source.kind == SOURCE_ANY || source.kind == SOURCE_MOUSE) {
        return;
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        PaddleInput *input = &app->paddle_inputs[side];
        if (input->covered && !source_equal(source, app->paddle_inputs[side_other(side)].source)) {
            *input = (PaddleInput){.source = source};
            visit_cover(&app->visit, side, false);
            press->action = ACTION_NONE;
        }
    }
}

void steering_frame(App *app, bool on_top, bool on_court, Micros now) {
    Visit *visit = &app->visit;
    PaddleInput *inputs = app->paddle_inputs;
    if (visit->request.two_players) {
        cover_if_unplugged(visit, &inputs[SIDE_LEFT], SIDE_LEFT);
        cover_if_unplugged(visit, &inputs[SIDE_RIGHT], SIDE_RIGHT);
        const Steering right =
            steer(app, &inputs[SIDE_RIGHT], &visit->render, SIDE_RIGHT, on_court, now);
        visit_steer_right(visit, on_top ? right : (Steering){0});
    }
    if (visit->connection != NULL) {
        const bool looking = on_top && window_is_seen(&app->window);
        session_set_looking(connection_session(visit->connection), looking);
    }
    const Steering own = steering_read(app, &visit->render, on_court, now);
    visit_frame(visit, on_top ? own : (Steering){0}, now);
}
