/* A pass of a screen, and the nodes that it adds. press.c has the rest of ui.h. */
#include "client/screens/ui/ui.h"

#include "client/screens/ui/focus.h"

#include <math.h>

bool ui_open(Ui *ui, SDL_Window *window, Sound *sound, Controls *controls) {
    ui->sound = sound;
    ui->controls = controls;
    ui->text_scale = 1;
    theme_choose(false);
    ui->nodes = &ui->lists[0];
    ui->shown = &ui->lists[1];
    ui->canvas = canvas_create(window);
    return ui->canvas != NULL && pen_open(&ui->pen, ui->canvas);
}

void ui_close(Ui *ui) {
    pen_close(&ui->pen);
    canvas_destroy(ui->canvas);
}

void ui_set_text_scale(Ui *ui, float scale) {
    ui->reveal_focus |= scale != ui->text_scale;
    ui->text_scale = scale;
}

void ui_begin(Ui *ui, Press press, Micros now) {
    canvas_set_court_area(ui->canvas, (Box){0});
    canvas_set_zoom(ui->canvas, ui->text_scale);
    canvas_begin(ui->canvas);
    draw_backdrop(ui->canvas, NIGHT, color_fade(MINT, current_theme.lights),
                  color_fade(CORAL, current_theme.lights));
    ui->now = now;
    ui->press = press;
    ui->bounds = ui->view = canvas_bounds(ui->canvas);
    layout_begin(&ui->layout, ui->bounds);
    ui->view_scroll = ui->overflow = 0;
    ui->first_focus = 0;
    ui->wanted_focus[0] = '\0';
    ui->posted_count = 0;
    ui->typing = false;
    ui->title = NULL;

    nodes_clear(ui->nodes);
    ui->parent = -1;
    ui->control = ui_begin_node(ui, ROLE_SCREEN, "screen", ui->bounds, "");
    ui->control->key += ui->position.screen;
    ui->backdrop = ui->control->key;
}

/* A dialog always starts afresh, so that Enter never meets a choice that was made last time. */
static void enter_dialog(Ui *ui, NodeKey dialog) {
    UiPosition *position = &ui->position;
    if (dialog == position->dialog) {
        return;
    }
    if (position->dialog == 0) {
        position->under_dialog = position->cursor;
    }
    position->cursor = dialog == 0 ? position->under_dialog : (Cursor){0};
    position->dialog = dialog;
    ui->tapped_focus = false;
    ui->layout.changed = true;
}

bool ui_end(Ui *ui) {
    layout_rest(&ui->layout);
    if (ui->backdrop == ui->nodes->nodes[0].key) {
        enter_dialog(ui, 0);
    }
    const Cursor before = ui->position.cursor;
    focus_update(ui);
    return ui->layout.changed || ui->position.cursor.focus != before.focus ||
           ui->position.cursor.scroll != before.scroll;
}

void ui_show(Ui *ui) {
    NodeList *shown = ui->nodes;
    nodes_compare(shown, ui->shown, ui->now);
    ui->nodes = ui->shown;
    ui->shown = shown;
}

void ui_set_position(Ui *ui, UiPosition position) {
    ui->position = position;
    ui->tapped_focus = false;
}

bool ui_is_small(const Ui *ui) {
    const Box window = canvas_bounds(ui->canvas);
    return fminf(window.w, window.h) < 600;
}

bool ui_by_touch(const Ui *ui) {
    return ui->controls->device == DEVICE_TOUCH;
}

bool ui_by_controller(const Ui *ui) {
    return ui->controls->device == DEVICE_CONTROLLER;
}

Node *ui_node(Ui *ui, Role role, const char *id, Box box, const char *text) {
    Node *node = nodes_add(ui->nodes, ui->parent, role, id, text);
    node->box = box;
    node->view = ui->view;
    node->scroll = ui->view_scroll;
    return node;
}

Node *ui_begin_node(Ui *ui, Role role, const char *id, Box box, const char *text) {
    Node *node = ui_node(ui, role, id, box, text);
    ui->parent = (int)(node - ui->nodes->nodes);
    return node;
}

void ui_end_node(Ui *ui) {
    /* In a full list, the spare node may be its own parent. */
    const int parent = ui->nodes->nodes[ui->parent].parent;
    ui->parent = parent < ui->parent ? SDL_max(parent, 0) : 0;
}

bool ui_begin_control(Ui *ui, Role role, Takes takes, const char *id, Box box, const char *text) {
    Node *node = ui->control = ui_begin_node(ui, role, id, box, text);
    const Action action = ui->press.action;
    node->takes = takes;
    if (takes == TAKES_FOCUS && node->key == ui->press.target &&
        (action == ACTION_POINT || action == ACTION_CLICK)) {
        ui->layout.changed |= !ui_focused(ui);
        ui->position.cursor.focus = node->key;
        ui->position.cursor.inherited = false;
        ui->tapped_focus = ui->press.device == DEVICE_TOUCH;
    }
    return ui_focused(ui);
}

Node *ui_begin_dialog(Ui *ui, const char *id) {
    Node *node = ui_begin_node(ui, ROLE_DIALOG, id, ui->bounds, "");
    ui->backdrop = node->key;
    enter_dialog(ui, node->key);
    return node;
}

void ui_set_view(Ui *ui, Box view, float scroll) {
    ui->view = view;
    ui->view_scroll = scroll;
    canvas_set_clip(ui->canvas, view);
}

void ui_set_title(Ui *ui, Text title) {
    ui->title = nodes_keep(ui->nodes, title.chars);
    for (int i = ui->parent; i >= 0 && i < NODE_LIMIT; i = ui->nodes->nodes[i].parent) {
        if (ui->nodes->nodes[i].key == ui->backdrop) {
            ui->nodes->nodes[i].text = ui->title;
        }
    }
}

void ui_post(Ui *ui, Role role, const char *id, Notice notice) {
    if (!text_is_empty(&notice.text) && ui->posted_count < POSTED_LIMIT) {
        Posted *posted = &ui->posted[ui->posted_count++];
        posted->role = role;
        posted->notice = notice;
        SDL_strlcpy(posted->id, id, sizeof posted->id);
    }
}

void ui_set_focus(Ui *ui, const char *id) {
    SDL_strlcpy(ui->wanted_focus, id, sizeof ui->wanted_focus);
}

bool ui_focused(const Ui *ui) {
    return ui->position.cursor.focus == ui->control->key;
}

void ui_focus_first(Ui *ui) {
    ui->first_focus = ui->control->key;
}

void ui_help(Ui *ui, Text text) {
    ui->control->help = nodes_keep(ui->nodes, text.chars);
}
