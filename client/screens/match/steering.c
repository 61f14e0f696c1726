#include "client/screens/match/steering.h"

void steering_begin(App *app, bool two_players, const Source sources[2]) {
    PaddleInput *inputs = app->paddle_inputs;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        inputs[side] = (PaddleInput){0};
        if (two_players) {
            inputs[side].source = source_or_default(sources, side);
        }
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

static Steering steer(App *app, PaddleInput *input, Side side, bool on_court, Micros now) {
    if (side == SIDE_NONE) {
        return (Steering){0};
    }
    follow_mouse_outside(app, input);
    const SteeredPaddle paddle = {side, app->visit.render.seats[side].paddle_y, on_court,
                                  app->settings.mouse};
    return paddle_input_steer(input, &app->controls, paddle, now);
}

void steering_frame(App *app, bool on_top, bool on_court, Micros now) {
    Visit *visit = &app->visit;
    const Steering own = steer(app, &app->paddle_inputs[0], visit->render.own, on_court, now);
    visit_frame(visit, on_top ? own : (Steering){0}, now);
}
