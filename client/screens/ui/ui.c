#include "client/screens/ui/ui.h"

#include <math.h>

/* Further than any screen is long. */
static const float WRAP_AROUND = 100000;

static const Tone MOVED = {.hz = 660, .seconds = 0.04F, .gain = 0.12F};
static const Tone CHOSEN = {.hz = 880, .seconds = 0.09F, .gain = 0.2F, .slide = 0.3F};

void ui_begin(Ui *ui, Press press, Micros now) {
    canvas_begin(ui->canvas);
    draw_backdrop(ui->canvas, NIGHT, color_fade(MINT, 0.11F), color_fade(CORAL, 0.11F));
    ui->now = now;
    ui->press = press;
    ui->bounds = canvas_bounds(ui->canvas);
    layout_begin(&ui->layout, ui->bounds);
    ui->overflow = 0;
    ui->count = 0;
    ui->typing = false;
    ui->title = ui->help = NULL;
}

void ui_set_focus(Ui *ui, int widget) {
    ui->position.focus = widget;
    ui->focus_id = 0;
    ui->reveal_focus = true;
}

void ui_set_position(Ui *ui, UiPosition position) {
    ui->position = position;
    ui->focus_id = 0;
}

bool ui_is_small(const Ui *ui) {
    return fminf(ui->bounds.w, ui->bounds.h) < 600;
}

bool ui_by_touch(const Ui *ui) {
    return ui->controls->device == DEVICE_TOUCH;
}

bool ui_by_controller(const Ui *ui) {
    return ui->controls->device == DEVICE_CONTROLLER;
}

static float gap_between(float from, float from_size, float to, float to_size) {
    return fmaxf(0, fmaxf(from - to - to_size, to - from - from_size));
}

/* Up and down wrap round, so everything is somewhere below; sideways stays within the row. */
static float travel(Box from, Box to, Action direction) {
    const float across = to.x + to.w / 2 - from.x - from.w / 2;
    const float down = to.y + to.h / 2 - from.y - from.h / 2;
    const float gap_x = gap_between(from.x, from.w, to.x, to.w);
    const bool same_row = fabsf(down) < fminf(from.h, to.h) / 2;
    if (direction == ACTION_LEFT || direction == ACTION_RIGHT) {
        const bool that_way = gap_x > 0 && (across < 0) == (direction == ACTION_LEFT);
        return that_way && fabsf(down) < 2 * ROW_HEIGHT ? gap_x + 20 * fabsf(down) : INFINITY;
    }
    const float ahead = direction == ACTION_DOWN ? down : -down;
    const float distance = ahead > 0 ? ahead : ahead + WRAP_AROUND;
    return same_row ? INFINITY : distance + 2 * gap_x + fabsf(to.x - from.x) / 100;
}

static int nearest(const Ui *ui, Action direction) {
    int best = ui->position.focus;
    const Box from = ui->widgets[best].box;
    float shortest = INFINITY;
    for (int i = 0; i < ui->count; i++) {
        const float distance = travel(from, ui->widgets[i].box, direction);
        if (distance < shortest) {
            shortest = distance;
            best = i;
        }
    }
    return best;
}

/* A button that appears must not slip under a finger that is about to press Enter. */
static void keep_focus_on_its_widget(Ui *ui) {
    int *focus = &ui->position.focus;
    *focus = SDL_min(*focus, ui->count - 1);
    for (int i = 0; i < ui->count && ui->widgets[*focus].id != ui->focus_id; i++) {
        if (ui->widgets[i].id == ui->focus_id) {
            *focus = i;
        }
    }
}

static void move_focus(Ui *ui) {
    const int before = ui->position.focus;
    const Action action = ui->press.action;
    if (action == ACTION_NEXT || action == ACTION_PREVIOUS) {
        ui_set_focus(ui, (before + (action == ACTION_NEXT ? 1 : ui->count - 1)) % ui->count);
    } else if (action >= ACTION_UP && action <= ACTION_RIGHT) {
        ui_set_focus(ui, nearest(ui, action));
    }
    if (ui->position.focus != before) {
        sound_play(ui->sound, MOVED);
    }
    ui->focus_id = ui->widgets[ui->position.focus].id;
}

static void scroll_screen(Ui *ui) {
    float scroll = ui->position.scroll;
    if (ui->press.action == ACTION_SCROLL) {
        scroll += (float)ui->press.count * ROW_HEIGHT;
    } else if (ui->press.action == ACTION_DRAG) {
        scroll -= ui->press.moved.y;
    } else if (ui->reveal_focus && ui->count > 0) {
        /* With two rows to spare, so that the heading and the help come into view too. */
        const Box box = box_inset(ui->widgets[ui->position.focus].box, 0, -2 * ROW_HEIGHT);
        scroll +=
            fminf(0, box.y - ui->bounds.y) + fmaxf(0, box.y + box.h - ui->bounds.y - ui->bounds.h);
    }
    ui->reveal_focus = false;
    ui->position.scroll = SDL_clamp(scroll, 0.0F, ui->overflow);
}

bool ui_end(Ui *ui) {
    const UiPosition before = ui->position;
    layout_rest(&ui->layout);
    if (ui->count > 0) {
        keep_focus_on_its_widget(ui);
        move_focus(ui);
    }
    if (!ui->layout.changed) {
        scroll_screen(ui);
    }
    return ui->layout.changed || ui->position.focus != before.focus ||
           ui->position.scroll != before.scroll;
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
    /* Alt-Tab is the way to another window, not an answer. */
    const bool chord = (ui->press.key.mod & (KMOD_ALT | KMOD_GUI)) != 0;
    return action != ACTION_NONE && (action <= ACTION_OTHER || action == ACTION_CLICK) && !chord &&
           ui_take(ui, action);
}

static bool points_at(const Ui *ui, Box box) {
    const SDL_FPoint at = ui->press.at;
    return at.x >= box.x && at.x < box.x + box.w && at.y >= box.y && at.y < box.y + box.h;
}

bool ui_clicked(Ui *ui, Box box) {
    return points_at(ui, box) && ui_take(ui, ACTION_CLICK);
}

bool ui_dragged(Ui *ui, Box box, float *share) {
    const Box generous = {box.x - 16, box.y, box.w + 32, box.h};
    *share = SDL_clamp((ui->press.at.x - box.x) / box.w, 0.0F, 1.0F);
    /* A finger that moves up or down is scrolling. */
    const bool sideways = fabsf(ui->press.moved.x) >= fabsf(ui->press.moved.y);
    return points_at(ui, generous) &&
           (ui_take(ui, ACTION_CLICK) || (sideways && ui_take(ui, ACTION_DRAG)));
}

uint64_t ui_widget_id(const char *label) {
    return sprite_key(0, label, SDL_strlen(label));
}

bool ui_widget(Ui *ui, Box box, const char *label) {
    SDL_assert_release(ui->count < WIDGET_LIMIT);
    if ((ui->press.action == ACTION_POINT || ui->press.action == ACTION_CLICK) &&
        points_at(ui, box)) {
        ui_set_position(ui, (UiPosition){ui->count, ui->position.scroll});
    }
    ui->widgets[ui->count++] = (Widget){box, ui_widget_id(label)};
    return ui_focused(ui);
}

bool ui_focused(const Ui *ui) {
    return ui->position.focus == ui->count - 1;
}

bool ui_chosen(Ui *ui) {
    const bool chosen = ui_focused(ui) && (ui_take(ui, ACTION_ACCEPT) ||
                                           ui_clicked(ui, ui->widgets[ui->count - 1].box));
    if (chosen) {
        sound_play(ui->sound, CHOSEN);
    }
    return chosen;
}

int ui_nudged(Ui *ui) {
    const int step = ui_focused(ui) ? ui_take(ui, ACTION_RIGHT) - ui_take(ui, ACTION_LEFT) : 0;
    if (step != 0) {
        sound_play(ui->sound, MOVED);
    }
    return step;
}

void ui_scroll(Ui *ui, Box list, size_t *first, size_t count, size_t visible) {
    const int64_t last = count > visible ? (int64_t)(count - visible) : 0;
    const int row = ui->position.focus - ui->count;
    int64_t top = (int64_t)*first;
    if (ui_take(ui, ACTION_SCROLL)) {
        top += ui->press.count;
    } else if (ui_take(ui, ACTION_DRAG)) {
        const float rows_dragged = ui->press.at.y / ROW_HEIGHT;
        top -=
            (int64_t)(floorf(rows_dragged) - floorf(rows_dragged - ui->press.moved.y / ROW_HEIGHT));
    } else if (ui->press.key.sym == SDLK_PAGEDOWN || ui->press.key.sym == SDLK_PAGEUP) {
        top += (ui->press.key.sym == SDLK_PAGEUP ? -1 : 1) * (int64_t)visible;
    } else if (row == (int)visible - 1 && top < last) {
        top += ui_take(ui, ACTION_DOWN);
    } else if (row == 0 && top > 0) {
        top -= ui_take(ui, ACTION_UP);
    }
    top = clamp64(top, 0, last);
    if (top != (int64_t)*first) {
        ui->focus_id = 0; /* the rows move beneath the focus */
    }
    *first = (size_t)top;
    if (last > 0) {
        const float length = fmaxf(24, list.h * (float)visible / (float)count);
        const float y = list.y + (list.h - length) * (float)*first / (float)last;
        draw_panel(ui->canvas, (Box){list.x + list.w + 10, list.y, 4, list.h}, 2, 0, RAISED);
        draw_panel(ui->canvas, (Box){list.x + list.w + 10, y, 4, length}, 2, 0, MUTED);
    }
}
