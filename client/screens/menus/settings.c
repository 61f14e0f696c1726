/* The settings screen. */
#include "client/platform/system.h"
#include "client/platform/url_handler.h"
#include "client/screens/menus/senses.h"
#include "client/screens/screens.h"

#include <string.h>

enum { COLUMN_WIDTH = 400, KEYS_SHOWN = 2 };

typedef struct SettingsState {
    int rebinding; /* which of the keys on the screen waits for a press, from 1; or 0 */
} SettingsState;

static const Msgid BINDING_LABELS[BINDING_COUNT] = {[BINDING_UP] = MSGID_IN("action", "Up"),
                                                    [BINDING_DOWN] = MSGID_IN("action", "Down"),
                                                    [BINDING_PAUSE] = MSGID("Pause"),
                                                    [BINDING_MUTE] = MSGID("Mute")};

static bool toggle(Ui *ui, const char *id, Text label, bool *on, Text help) {
    const bool changed = ui_toggle(ui, id, label, on);
    ui_help(ui, help);
    return changed;
}

/* The system keeps this one, not the settings file. */
static void url_setting(App *app) {
    const Language *language = app->ui.language;
    bool on = url_handler_is_set();
    if (toggle(&app->ui, "links", tr(language, "Open pong:// links"), &on,
               tr(language, "A click on an invite starts this game.")) &&
        !url_handler_set(on)) {
        app_toast(app, (Notice){ALARM, tr(language, "The system would not change what opens "
                                                    "pong:// links.")});
    }
}

static bool general_settings(App *app) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    Settings *settings = &app->settings;
    const Container panel = ui_panel(ui, "general", NO_TEXT);
    if (ui_row(ui, "name", tr(language, "Name"), verbatim("%s", settings->name.text))) {
        navigation_push(&app->navigation, &(Destination){SCREEN_ASK, .question = QUESTION_NAME});
    }
    ui_help(ui, tr(ui->language, "Other players see it."));
    /* A player cannot be replaced in the middle of their visit. */
    if (app->visit.connection == NULL) {
        if (ui_row(ui, "move", tr(language, "Move to another device"), NO_TEXT)) {
            app_show(app, SCREEN_MOVE);
        }
        ui_help(ui, tr(language, "Take your name and rating with you, or keep a copy of them."));
    }
    bool changed = ui_slider(ui, "volume", tr(language, "Volume"), &settings->volume);
    changed |= ui_toggle(ui, "mute", tr(language, "Mute"), &settings->mute);
    if (system_has_full_screen()) {
        changed |= toggle(ui, "full-screen", tr(language, "Full screen"), &settings->full_screen,
                          ui_by_touch(ui) ? NO_TEXT : tr(language, "F11 switches at any time."));
    }
    changed |= toggle(ui, "phrases", tr(language, "Show phrases"), &settings->phrases,
                      tr(language, "What others in a room say."));
    if (!ui_by_touch(ui)) {
        changed |= toggle(
            ui, "mouse", tr(language, "Steer with the mouse"), &settings->mouse,
            tr(language, "Moving the mouse takes the paddle, until a key or stick takes it back."));
    }
    if (!system_is_page()) {
        changed |= toggle(ui, "router", tr(language, "Ask the router when hosting"),
                          &settings->open_router_port,
                          tr(language, "Lets a friend whom you invite join from anywhere."));
    }
    if (url_handler_is_settable()) {
        url_setting(app);
    }
    ui_end_panel(ui, panel);
    return changed;
}

/* The menus need these keys. */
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

/* The other action that has this key, or BINDING_COUNT. */
static Binding taken_by(const Controls *controls, Binding binding, SDL_Scancode key) {
    Binding other = 0;
    while (other < BINDING_COUNT && (other == binding || !controls_binds(controls, other, key))) {
        other++;
    }
    return other;
}

/* An action's own two keys change places. False, with nothing changed, if the paddle would lose its
 * last key for a direction. */
static bool rebind(Settings *settings, Binding binding, int slot, const char *name) {
    KeyNames *saved = &settings->keys[binding];
    KeyNames keys = *saved;
    for (int i = 0; i < BINDING_KEYS; i++) {
        if (name[0] != '\0' && strcmp(keys.names[i], name) == 0) {
            memcpy(keys.names[i], saved->names[slot], KEY_NAME_SIZE);
        }
    }
    SDL_strlcpy(keys.names[slot], name, KEY_NAME_SIZE);
    close_gaps(&keys);
    if (binding <= BINDING_DOWN && keys.names[0][0] == '\0' && saved->names[0][0] != '\0') {
        return false;
    }
    *saved = keys;
    return true;
}

static void listen_for_key(App *app, SettingsState *state) {
    Ui *ui = &app->ui;
    const Press press = ui->press;
    const Binding binding = (Binding)((state->rebinding - 1) / KEYS_SHOWN);
    ui->press = (Press){0};
    if (press.action == ACTION_NONE || press.action == ACTION_POINT ||
        press.action == ACTION_DRAG || press.repeat) {
        return;
    }
    const int slot = (state->rebinding - 1) % KEYS_SHOWN;
    const bool clear = press.key.sym == SDLK_BACKSPACE || press.key.sym == SDLK_DELETE;
    state->rebinding = 0;
    if (press.device != DEVICE_KEYBOARD || press.action == ACTION_BACK) {
        return;
    }
    const Binding holder = taken_by(&app->controls, binding, press.key.scancode);
    if (is_reserved(binding, &press)) {
        app_toast(app, (Notice){GOLD, tr(ui->language, "The menus need that key.")});
    } else if (!clear && holder != BINDING_COUNT) {
        const Text action = tr_msgid(ui->language, BINDING_LABELS[holder]);
        /* TRANSLATORS: a key, and what it does, such as "Mute". */
        app_toast(app, (Notice){GOLD, tr(ui->language, "%s is taken by %s. Change that one first.",
                                         key_legend(press.key.scancode), action.chars)});
    } else if (!rebind(&app->settings, binding, slot,
                       clear ? "" : SDL_GetScancodeName(press.key.scancode))) {
        app_toast(app,
                  (Notice){GOLD, tr(ui->language, "The paddle needs a key for each direction.")});
    }
    app_apply_settings(app);
}

static void key_row(App *app, SettingsState *state, Binding binding) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    Box row = ui_begin_labelled(ui, verbatim("binding.%d", binding).chars,
                                tr_msgid(language, BINDING_LABELS[binding]),
                                SDL_min(320, 0.62F * ui->layout.column.w + 40));
    const float width = (row.w - GAP * (KEYS_SHOWN - 1)) / KEYS_SHOWN;
    for (int slot = 0; slot < KEYS_SHOWN; slot++) {
        const int number = 1 + (int)binding * KEYS_SHOWN + slot;
        const Text label = state->rebinding == number
                               ? tr(language, "Press a key")
                               : verbatim("%s", key_legend(app->controls.keys[binding][slot]));
        if (ui_button_at(ui, verbatim("key.%d.%d", binding, slot).chars, box_cut_left(&row, width),
                         label)) {
            state->rebinding = number;
        }
        ui_help(ui,
                state->rebinding
                    ? tr(language,
                         "Press the new key. Backspace clears it, and Esc leaves it as it is.")
                    : tr(language, "Keys go by their place on the keyboard, whatever its layout."));
    }
    ui_end_node(ui);
    ui_gap(ui, 8);
}

static bool key_settings(App *app, SettingsState *state) {
    Ui *ui = &app->ui;
    const Container panel = ui_panel(ui, "keys", tr(ui->language, "Keys"));
    for (Binding binding = 0; binding < BINDING_COUNT; binding++) {
        key_row(app, state, binding);
    }
    const bool reset = ui_row(ui, "reset-keys", tr(ui->language, "Reset the keys"), NO_TEXT);
    ui_end_panel(ui, panel);
    ui_gap(ui, GAP);
    if (reset) {
        const Settings defaults = settings_default();
        memcpy(app->settings.keys, defaults.keys, sizeof defaults.keys);
    }
    return reset;
}

static void settings_run(App *app, void *opaque) {
    Ui *ui = &app->ui;
    SettingsState *state = opaque;
    if (state->rebinding != 0) {
        listen_for_key(app, state);
    }
    const Container page = ui_page(ui, tr(ui->language, "Settings"));
    Columns columns = layout_columns(&ui->layout, 2, COLUMN_WIDTH);
    layout_next_column(&ui->layout, &columns);
    bool changed = general_settings(app);
    layout_next_column(&ui->layout, &columns);
    changed |= !ui_by_touch(ui) && key_settings(app, state);
    senses_settings(app);
    layout_end_columns(&ui->layout, &columns);
    if (changed) {
        app_apply_settings(app);
    }
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

const Screen SETTINGS_SCREEN = {sizeof(SettingsState), .run = settings_run};
