/* Visits the screens and cards by touch, in each shape of window. With PONG_SCREENSHOTS set to a
 * folder, it also saves a screenshot of each. */
#include "tests/window/rig.h"

#include <stdlib.h>

enum { TARGET_PIXELS = 44 };

static void save_screenshot(const App *app, const char *name) {
    const char *folder = getenv("PONG_SCREENSHOTS");
    SDL_Surface *surface = SDL_GetWindowSurface(app->window.handle);
    if (folder != NULL) {
        SDL_SaveBMP(surface,
                    notice(INK, "%s/%dx%d-%s.bmp", folder, surface->w, surface->h, name).text);
    }
}

static bool overlap(Box one, Box other) {
    one = box_inset(one, 0.5F, 0.5F);
    return one.x < other.x + other.w && other.x < one.x + one.w && one.y < other.y + other.h &&
           other.y < one.y + one.h;
}

/* Every widget is big enough for a finger, clear of the others, and in reach. */
static void check(App *app, const char *name) {
    rig_frame(app);
    save_screenshot(app, name);
    const Ui *ui = &app->ui;
    const float least = (TARGET_PIXELS - 0.1F) / canvas_scale(ui->canvas);
    assert_true(ui->count > 0);
    assert_false(ui->layout.changed);
    for (int i = 0; i < ui->count; i++) {
        const Box box = ui->widgets[i].box;
        const float top = box.y + ui->position.scroll;
        bool good = box.w >= least && box.h >= least && box.x >= 0 &&
                    box.x + box.w <= ui->bounds.w && top >= 0 &&
                    top + box.h <= ui->bounds.h + ui->overflow;
        for (int other = 0; other < i; other++) {
            good &= !overlap(box, ui->widgets[other].box);
        }
        if (!good) {
            fail_msg("%s: widget %d is at %.0f, %.0f, %.0f by %.0f, in %.0f by %.0f", name, i,
                     box.x, box.y, box.w, box.h, ui->bounds.w, ui->bounds.h);
        }
    }
}

static void visit_page(App *app, const char *label) {
    rig_tap(app, label);
    assert_int_not_equal(navigation_top(&app->navigation), SCREEN_MENU);
    check(app, label);
    navigation_pop(&app->navigation);
    rig_frame(app);
}

static void open_menu(App *app) {
    const SDL_FPoint corner = {app->ui.bounds.w - 30, 30};
    rig_finger(app, SDL_FINGERDOWN, 0, corner);
    rig_finger(app, SDL_FINGERUP, 0, corner);
    rig_frame(app);
}

static void tour_room(App *app) {
    rig_tap(app, "Private room");
    RUN_UNTIL(app, rig_shows(app, "Invite a friend"));
    check(app, "invite");
    rig_guest(app, app->visit.offer.invite, "Wilhelmina Featherby");
    connection_command(rig_guest(app, app->visit.offer.invite, "Bo")->connection, COMMAND_ACCEPT);
    RUN_UNTIL(app,
              app->ui.title == NULL && room_view_first_in(&app->visit.render.room, PLACE_QUEUE));
    save_screenshot(app, "match");
    open_menu(app);
    check(app, "match menu");
    rig_tap(app, "Say");
    check(app, "phrases");
    rig_tap(app, "Nice shot");
    open_menu(app);
    rig_tap(app, "Room");
    check(app, "room");
    rig_tap(app, "Bo");
    assert_true(rig_shows(app, "Remove from the room?"));
    check(app, "question");
}

static void tour(int width, int height) {
    App *app = rig_open(width, height);
    canvas_set_touch(app->ui.canvas, true);
    app->controls.device = DEVICE_TOUCH;
    app->settings.reduced_motion = true;
    const Invite server = rig_serve(app);
    settings_remember_server(&app->settings, &server);
    settings_name_server(&app->settings, &server, &(Name){"The club"});
    check(app, "menu");
    assert_float_equal(app->ui.overflow, 0, 0);
    visit_page(app, "Rules");
    visit_page(app, "Two players");
    rig_tap(app, "Settings");
    check(app, "Settings");
    visit_page(app, "Name");
    rig_key(app, SDL_SCANCODE_ESCAPE);
    rig_tap(app, "The club");
    const Uint32 asked_ms = SDL_GetTicks();
    RUN_UNTIL(app, SDL_GetTicks() > asked_ms + 100);
    check(app, "server");
    rig_tap(app, "Watch");
    RUN_UNTIL(app, rig_shows(app, "Nothing to watch"));
    check(app, "problem");
    rig_tap(app, "Back");
    tour_room(app);
    rig_close(app);
}

TEST(every_screen_fits_a_phone_held_upright) {
    tour(360, 740);
}

TEST(every_screen_fits_a_phone_on_its_side) {
    tour(740, 360);
}

TEST(every_screen_fits_a_tablet) {
    tour(768, 1024);
}

TEST(every_screen_fits_a_desktop) {
    tour(1280, 720);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_fits_a_phone_held_upright),
        cmocka_unit_test(every_screen_fits_a_phone_on_its_side),
        cmocka_unit_test(every_screen_fits_a_tablet),
        cmocka_unit_test(every_screen_fits_a_desktop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
