/* The part of ui.h that decides whose a press is, and hands it over. */
#include "client/screens/ui/focus.h"

#include <math.h>

static const Tone CHOSEN = {.hz = 880, .seconds = 0.09F, .gain = 0.2F, .slide = 0.3F};

/* A press may miss a slider's track by this much. */
enum { TRACK_SLACK = 16 };

bool ui_has_been_seen(const Ui *ui, NodeKey key, Micros now) {
    const Node *node = nodes_find(ui->shown, key);
    return node != NULL && now - node->since_us >= SEEN_AFTER_US;
}

void ui_aim(Ui *ui, Press *press, Micros now) {
    const Node *under = nodes_at(ui->shown, press->at);
    const NodeKey key = under != NULL ? under->key : 0;
    NodeKey *target = &ui->targets[press->pointer];
    if (press->begins) {
        /* However slow a double click is, it began with its first click. */
        const bool strayed = press->count == 2 && key != *target;
        *target = ui_has_been_seen(ui, key, now) && !strayed ? key : 0;
    }
    if (press->action == ACTION_POINT) {
        press->target = key;
    } else if (press->action == ACTION_CLICK || press->action == ACTION_DRAG) {
        press->target = *target;
    }
}

const Node *ui_find_pressable(const Ui *ui, const char *name) {
    for (const Node *node = ui->shown->nodes; node < ui->shown->nodes + ui->shown->count; node++) {
        if (node->takes != TAKES_NOTHING &&
            (SDL_strcmp(node->text, name) == 0 || SDL_strcmp(node->id, name) == 0)) {
            return ui_has_been_seen(ui, node->key, ui->now) ? node : NULL;
        }
    }
    return NULL;
}

bool ui_take(Ui *ui, Action action) {
    const bool taken =
        ui->press.action == action && (!ui->press.repeat || action <= ACTION_PREVIOUS);
    if (taken) {
        ui->press.action = ACTION_NONE;
    }
    return taken;
}

bool ui_take_shortcut(Ui *ui, Shortcut shortcut) {
    const Press *press = &ui->press;
    const bool chord = (press->key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0;
    const bool matches = press->device == DEVICE_CONTROLLER
                             ? press->button == shortcut.button
                             : press->key.scancode == shortcut.key && !chord;
    return matches && ui_take(ui, ACTION_OTHER);
}

bool ui_take_any(Ui *ui) {
    const Action action = ui->press.action;
    if (action == ACTION_CLICK) {
        return ui->press.target == ui->backdrop && ui_take(ui, action);
    }
    /* Alt-Tab is the way to another window, not an answer. */
    const bool chord = (ui->press.key.mod & (KMOD_ALT | KMOD_GUI)) != 0;
    return action != ACTION_NONE && action <= ACTION_OTHER && !chord && ui_take(ui, action);
}

/* Keys may run ahead of the screen, since they go to a focus that the player can foresee. A focus
 * that fell to this control because another went away cannot be foreseen, so it must be seen. */
static bool take_accept(Ui *ui) {
    if (!ui_focused(ui) || !ui_take(ui, ACTION_ACCEPT)) {
        return false;
    }
    return !ui->position.cursor.inherited || ui_has_been_seen(ui, ui->control->key, ui->now);
}

bool ui_chosen(Ui *ui) {
    const bool chosen =
        take_accept(ui) || (ui->press.target == ui->control->key && ui_take(ui, ACTION_CLICK));
    if (chosen) {
        sound_play(ui->sound, CHOSEN);
    }
    return chosen;
}

int ui_nudged(Ui *ui) {
    if (!ui_focused(ui)) {
        return 0;
    }
    const int step = ui_take(ui, ACTION_RIGHT) - ui_take(ui, ACTION_LEFT);
    if (step != 0) {
        sound_play(ui->sound, FOCUS_TONE);
    }
    return step;
}

bool ui_dragged(Ui *ui, Box track, float *share) {
    const Press *press = &ui->press;
    if (press->target != ui->control->key) {
        return false;
    }
    *share = SDL_clamp((press->at.x - track.x) / track.w, 0.0F, 1.0F);
    if (press->action == ACTION_CLICK) {
        return box_holds(box_inset(track, -TRACK_SLACK, 0), press->at) && ui_take(ui, ACTION_CLICK);
    }
    /* A finger that moves up or down is scrolling. */
    return fabsf(press->moved.x) >= fabsf(press->moved.y) && press->at.y >= track.y - ROW_HEIGHT &&
           press->at.x >= track.x - 2 * TRACK_SLACK && ui_take(ui, ACTION_DRAG);
}
