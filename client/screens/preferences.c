/* The settings screen. */
#include "client/screens/app.h"

#include <string.h>

enum { TOP = 156, LEFT_WIDTH = 580, RIGHT_X = 720, KEY_WIDTH = 150, KEYS_SHOWN = 2 };

static const char *const BINDING_LABELS[BINDING_COUNT] = {[BINDING_UP] = "Up",
                                                          [BINDING_DOWN] = "Down",
                                                          [BINDING_PAUSE] = "Pause",
                                                          [BINDING_MUTE] = "Mute"};

static Box next_row(const Ui *ui) {
    return (Box){MARGIN - 26, TOP + (float)ui->count * ROW_HEIGHT, LEFT_WIDTH, ROW_HEIGHT};
}

static void explain(Ui *ui, const char *text) {
    if (ui_focused(ui)) {
        draw_text(&ui->pen, MARGIN, 590, (TextStyle){SIZE_NOTE, MUTED, .wrap = 1040}, text);
    }
}

static bool toggle(Ui *ui, const char *label, bool *on, const char *help) {
    const bool changed = ui_toggle(ui, next_row(ui), label, on);
    explain(ui, help);
    return changed;
}

static bool general_settings(App *app) {
    Ui *ui = &app->ui;
    Settings *settings = &app->settings;
    ui_section(ui, MARGIN, TOP - 20, "GAME");
    if (ui_row(ui, next_row(ui), "Name", settings->name.text)) {
        ask_open(app, ASK_NAME, NULL);
    }
    explain(ui, "Other players see it, from the next game that you join.");
    bool changed = ui_slider(ui, next_row(ui), "Volume", &settings->volume);
    changed |= toggle(ui, "Mute", &settings->mute, "");
    changed |= toggle(ui, "Full screen", &settings->full_screen, "F11 switches at any time.");
    changed |=
        toggle(ui, "Reduced motion", &settings->reduced_motion, "No trail, sparks or flashes.");
    changed |= toggle(ui, "Steer with the mouse", &settings->mouse,
                      "Moving the mouse takes the paddle, until a key or stick takes it back.");
    changed |=
        toggle(ui, "Ask the router when hosting", &settings->open_router_port,
               "Opens a UDP port by UPnP while you host, so that a friend can join from anywhere.");
    return changed;
}

/* Every menu depends on these. */
static bool is_reserved(Binding binding, const Press *press) {
    const SDL_Keycode key = press->key.sym;
    const bool arrow = key == SDLK_UP || key == SDLK_DOWN || key == SDLK_LEFT || key == SDLK_RIGHT;
    return key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_TAB || key == SDLK_F11 ||
           (arrow && binding != BINDING_UP && binding != BINDING_DOWN);
}

static void close_gaps(KeyNames *keys) {
    KeyNames packed = {0};
    for (int from = 0, to = 0; from < BINDING_KEYS; from++) {
        if (keys->names[from][0] != '\0') {
            memcpy(packed.names[to++], keys->names[from], KEY_NAME_SIZE);
        }
    }
    *keys = packed;
}

/* A key that is in use changes places with the one that it replaces. False, with nothing changed,
 * if that would take the paddle's last key for a direction. */
static bool rebind(Settings *settings, Binding binding, int slot, const char *name) {
    KeyNames keys[BINDING_COUNT];
    memcpy(keys, settings->keys, sizeof keys);
    for (int other = 0; other < BINDING_COUNT; other++) {
        for (int i = 0; i < BINDING_KEYS; i++) {
            if (name[0] != '\0' && strcmp(keys[other].names[i], name) == 0) {
                memcpy(keys[other].names[i], settings->keys[binding].names[slot], KEY_NAME_SIZE);
            }
        }
    }
    SDL_strlcpy(keys[binding].names[slot], name, KEY_NAME_SIZE);
    for (int other = 0; other < BINDING_COUNT; other++) {
        close_gaps(&keys[other]);
    }
    for (Binding way = BINDING_UP; way <= BINDING_DOWN; way++) {
        if (keys[way].names[0][0] == '\0' && settings->keys[way].names[0][0] != '\0') {
            return false;
        }
    }
    memcpy(settings->keys, keys, sizeof keys);
    return true;
}

static void listen_for_key(App *app) {
    Ui *ui = &app->ui;
    const Press press = ui->press;
    const Binding binding = (Binding)((app->rebinding - 1) / KEYS_SHOWN);
    ui->press = (Press){0};
    if (press.action == ACTION_NONE || press.action == ACTION_POINT ||
        press.action == ACTION_DRAG || press.repeat) {
        return;
    }
    const int slot = (app->rebinding - 1) % KEYS_SHOWN;
    const bool clear = press.key.sym == SDLK_BACKSPACE || press.key.sym == SDLK_DELETE;
    app->rebinding = 0;
    if (press.device != DEVICE_KEYBOARD || press.action == ACTION_BACK) {
        return;
    }
    if (is_reserved(binding, &press)) {
        app_toast(app, notice(GOLD, "The menus need that key."));
    } else if (!rebind(&app->settings, binding, slot,
                       clear ? "" : SDL_GetScancodeName(press.key.scancode))) {
        app_toast(app, notice(GOLD, "The paddle needs a key for each direction."));
    }
    app_apply_settings(app);
}

static bool key_settings(App *app) {
    Ui *ui = &app->ui;
    ui_section(ui, RIGHT_X, TOP - 20, "KEYS");
    Box box = {0, TOP + 4, KEY_WIDTH, ROW_HEIGHT - 8};
    for (int binding = 0; binding < BINDING_COUNT; binding++) {
        draw_text(&ui->pen, RIGHT_X, box.y + box.h / 2,
                  (TextStyle){SIZE_ITEM, .color = color_mix(MUTED, INK, 0.5F)},
                  BINDING_LABELS[binding]);
        for (int slot = 0; slot < KEYS_SHOWN; slot++) {
            const int number = 1 + binding * KEYS_SHOWN + slot;
            const char *label = key_legend(app->controls.keys[binding][slot]);
            box.x = CANVAS_WIDTH - MARGIN - (float)(KEYS_SHOWN - slot) * (KEY_WIDTH + 8) + 8;
            if (ui_button(ui, box, app->rebinding == number ? "Press a key" : label)) {
                app->rebinding = number;
            }
            explain(ui, app->rebinding
                            ? "Press the new key. Backspace clears it, and Esc leaves it as it is."
                            : "Keys go by their place on the keyboard, whatever its layout.");
        }
        box.y += ROW_HEIGHT;
    }
    box = (Box){box.x - KEY_WIDTH - 8, box.y, 2 * KEY_WIDTH + 8, box.h};
    const bool reset = ui_button(ui, box, "Reset the keys");
    if (reset) {
        const Settings defaults = settings_default();
        memcpy(app->settings.keys, defaults.keys, sizeof defaults.keys);
    }
    return reset;
}

void settings_screen(App *app) {
    if (app->rebinding != 0) {
        listen_for_key(app);
    }
    if (ui_page(&app->ui, "Settings")) {
        app_go(app, app->visit.connection != NULL ? match_screen : menu_screen);
    }
    const bool changed = general_settings(app);
    if (key_settings(app) || changed) {
        app_apply_settings(app);
    }
}
