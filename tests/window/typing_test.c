/* Typing under other keyboard layouts, and through an input method. */
#include "tests/window/rig.h"

static void push_text(App *app, Uint32 type, const char *text) {
    SDL_Event event = {.type = type};
    SDL_strlcpy(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, text,
                sizeof event.text.text);
    rig_event(app, event);
}

static App *open_question(Question question) {
    App *app = rig_open(640, 360);
    /* Nothing listens on loopback's discard port. */
    VisitRequest request = {VISIT_SERVER, .server = {.host = "127.0.0.1", .port = 9}};
    navigation_push(&app->navigation, &(Destination){SCREEN_ASK, request, .question = question});
    rig_frame(app);
    return app;
}

static uint64_t picture(App *app) {
    rig_frame(app);
    const SDL_Surface *surface = SDL_GetWindowSurface(app->window.handle);
    return sprite_key(0, surface->pixels, (size_t)surface->pitch * (size_t)surface->h);
}

static void type_in_russian(App *app) {
    const SDL_Scancode keys[] = {SDL_SCANCODE_A, SDL_SCANCODE_B, SDL_SCANCODE_C,
                                 SDL_SCANCODE_1, SDL_SCANCODE_X, SDL_SCANCODE_Z};
    const char *const letters[] = {"ф", "и", "с", "1", "ч", "Я"};
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        rig_key(app, keys[i]);
        push_text(app, SDL_TEXTINPUT, letters[i]);
    }
    rig_key(app, SDL_SCANCODE_RETURN);
}

TEST(a_room_code_is_typed_by_the_keys_positions_and_a_name_is_not) {
    App *app = open_question(QUESTION_CODE);
    type_in_russian(app);
    char code[ROOM_CODE_CHARACTERS + 1];
    room_code_format(app->visit.request.server.code, code);
    assert_string_equal(code, "ABC1XZ");
    rig_close(app);

    app = open_question(QUESTION_NAME);
    type_in_russian(app);
    assert_string_equal(app->settings.name.text, "фис1чЯ");
    rig_close(app);
}

TEST(text_that_is_being_composed_shows_but_is_not_typed) {
    App *app = open_question(QUESTION_NAME);
    push_text(app, SDL_TEXTINPUT, "A");
    const uint64_t before = picture(app);
    push_text(app, SDL_TEXTEDITING, "ni");
    assert_true(picture(app) != before);
    push_text(app, SDL_TEXTEDITING, "");
    assert_true(picture(app) == before);
    push_text(app, SDL_TEXTEDITING, "ni");
    push_text(app, SDL_TEXTINPUT, "你");
    rig_key(app, SDL_SCANCODE_RETURN);
    assert_string_equal(app->settings.name.text, "A你");
    rig_close(app);
}

/* A click at the far left of a Hebrew name is at its end, and one at the far right at its start. */
TEST(a_field_runs_from_the_right_for_a_right_to_left_name) {
    App *app = open_question(QUESTION_NAME);
    push_text(app, SDL_TEXTINPUT, "דן");
    RUN_UNTIL(app, !fonts_are_searching(app->ui.pen.fonts));
    rig_look(app);
    const Box field = rig_node(app, "answer")->box;
    rig_click(app, (SDL_FPoint){field.x + field.w - 4, box_centre(field).y}, 1);
    push_text(app, SDL_TEXTINPUT, "א");
    rig_click(app, (SDL_FPoint){field.x + 4, box_centre(field).y}, 1);
    push_text(app, SDL_TEXTINPUT, "ב");
    rig_key(app, SDL_SCANCODE_RETURN);
    assert_string_equal(app->settings.name.text, "אדןב");
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_code_is_typed_by_the_keys_positions_and_a_name_is_not),
        cmocka_unit_test(text_that_is_being_composed_shows_but_is_not_typed),
        cmocka_unit_test(a_field_runs_from_the_right_for_a_right_to_left_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
