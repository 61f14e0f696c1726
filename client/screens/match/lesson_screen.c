/* The screen of the lesson in playing by ear. */
#include "client/screens/court/court.h"
#include "client/screens/court/guide.h"
#include "client/screens/court/lesson.h"
#include "client/screens/match/steering.h"
#include "client/screens/screens.h"

typedef struct LessonState {
    EarLesson lesson;
    Guide guide;
    Effects effects;
} LessonState;

static void lesson_open(App *app, void *opaque, const Destination *destination) {
    (void)destination;
    LessonState *state = opaque;
    *state = (LessonState){.guide.on = true, .effects.striker = SIDE_NONE};
    lesson_begin(&state->lesson, app->pacer.frame_us);
    steering_begin(app, false, NULL);
}

static void lesson_frame(App *app, void *opaque, Micros now) {
    LessonState *state = opaque;
    const RenderState *render = &state->lesson.render;
    if (state->lesson.part == LESSON_OVER) {
        return;
    }
    state->guide.rightwards = steering_rightwards(app->ui.canvas);
    const Steering steering = steering_read(app, render, true, now);
    lesson_step(&state->lesson, steering, guide_high_way(&state->guide), now);
    effects_update(&state->effects, render);
    guide_play(&state->guide, &app->sound, render);
}

static Text instruction(const Language *language, LessonPart part, bool turned) {
    switch (part) {
    case LESSON_HIGH:
        return turned ? tr(language, "A high note: move right, until you hear a chord.")
                      : tr(language, "A high note: move up, until you hear a chord.");
    case LESSON_LOW:
        return turned ? tr(language, "A low note: move left, until you hear the chord.")
                      : tr(language, "A low note: move down, until you hear the chord.");
    case LESSON_LINED_UP:
        return tr(language, "The chord means that you are lined up. Follow the ball.");
    case LESSON_NEAR:
        return tr(language, "The pulse quickens as the ball comes near. Stay still.");
    default:
        return tr(language, "Now return four balls. A knock is a bounce off a wall.");
    }
}

static void last_card(App *app, LessonState *state) {
    Ui *ui = &app->ui;
    const int returned = state->lesson.returned;
    const Container card = ui_dialog(
        ui, "lesson-over", tr(ui->language, "Those are all the sounds"),
        tr_plural(ui->language, returned,
                  "You returned %d ball. A large paddle and a slow ball help, against people too.",
                  "You returned %d balls. A large paddle and a slow ball help, against people too.",
                  returned));
    /* TRANSLATORS: starts a match with a large paddle and a slow ball. */
    if (ui_button(ui, "play", tr(ui->language, "Play that way"))) {
        app->rules.speed = BALL_SLOW;
        app->rules.paddles[SIDE_LEFT] = PADDLE_LARGE;
        navigation_replace(
            &app->navigation,
            &(Destination){SCREEN_MATCH, .request = {VISIT_ALONE, .rules = app->rules}});
    }
    if (ui_button(ui, "again", tr(ui->language, "Repeat the lesson"))) {
        lesson_open(app, state, NULL);
    }
    if (ui_button(ui, "back", tr(ui->language, "Back")) || ui_take(ui, ACTION_BACK)) {
        navigation_pop(&app->navigation);
    }
    ui_end_card(ui, card);
}

static void lesson_run(App *app, void *opaque) {
    LessonState *state = opaque;
    Ui *ui = &app->ui;
    const RenderState *render = &state->lesson.render;
    const bool calm = app->settings.reduced_motion;
    draw_court(ui, render, &state->effects, calm);
    if (state->lesson.part == LESSON_OVER) {
        last_card(app, state);
        return;
    }
    const Text text = instruction(ui->language, state->lesson.part, canvas_is_upright(ui->canvas));
    ui_post(ui, ROLE_STATUS, "instruction", (Notice){INK, text});
    const Hint back = ui_back_hint(ui);
    const Box area = box_inset(floor_area(ui), GAP, GAP);
    const float width = fminf(area.w, ui_hint_width(ui, &back));
    if (ui_hint_at(ui, (Box){area.x + area.w - width, area.y, width, ROW_HEIGHT}, &back) ||
        ui_take(ui, ACTION_BACK)) {
        navigation_pop(&app->navigation);
    }
    draw_messages(ui, render, &state->effects);
    draw_pieces(ui, render, &state->effects, calm);
}

const Screen LESSON_SCREEN = {sizeof(LessonState), .open = lesson_open, .step = lesson_frame,
                              .run = lesson_run,   .animated = true,    .posts_toast = true};
