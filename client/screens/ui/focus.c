#include "client/screens/ui/focus.h"

#include <math.h>

/* Further than any screen is long. */
static const float WRAP_AROUND = 1000000;

/* The nodes that take the focus, in reading order. */
typedef struct Stops {
    const Node *nodes[NODE_LIMIT];
    int count;
} Stops;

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

static int nearest(const Stops *stops, int from, Action direction) {
    int best = from;
    float shortest = INFINITY;
    for (int i = 0; i < stops->count; i++) {
        const float distance = travel(stops->nodes[from]->box, stops->nodes[i]->box, direction);
        if (distance < shortest) {
            shortest = distance;
            best = i;
        }
    }
    return best;
}

/* -1 if no stop has that key. */
static int order_of(const Stops *stops, NodeKey key) {
    int order = stops->count - 1;
    while (order >= 0 && stops->nodes[order]->key != key) {
        order--;
    }
    return order;
}

/* The focus stays with its control while others come and go. If that one goes, the control that
 * has taken its place in the order inherits the focus. */
static int find_focus(Ui *ui, const Stops *stops) {
    Cursor *cursor = &ui->position.cursor;
    for (int i = 0; ui->wanted_focus[0] != '\0' && i < stops->count; i++) {
        if (SDL_strcmp(stops->nodes[i]->id, ui->wanted_focus) == 0) {
            ui->reveal_focus = true;
            cursor->inherited = false;
            return i;
        }
    }
    if (cursor->focus == 0) {
        const int first = order_of(stops, ui->first_focus);
        ui->reveal_focus |= first > 0;
        return SDL_max(0, first);
    }
    const int order = order_of(stops, cursor->focus);
    cursor->inherited |= order < 0;
    return order >= 0 ? order : SDL_min(cursor->order, stops->count - 1);
}

/* -1 for up and 1 for down, if the press is that arrow and the screen can scroll that way. */
static float scrollable_way(const Ui *ui) {
    const float scroll = ui->position.cursor.scroll;
    if (ui->press.action == ACTION_UP && scroll > 0) {
        return -1;
    }
    return ui->press.action == ACTION_DOWN && scroll < ui->overflow ? 1 : 0;
}

static int move_focus(Ui *ui, const Stops *stops, int from) {
    const Action action = ui->press.action;
    int to = from;
    if (action == ACTION_NEXT || action == ACTION_PREVIOUS) {
        to = (from + (action == ACTION_NEXT ? 1 : stops->count - 1)) % stops->count;
    } else if (action >= ACTION_UP && action <= ACTION_RIGHT) {
        to = nearest(stops, from, action);
        /* Past the last control, an arrow scrolls through any text there before it wraps round. */
        const float way = scrollable_way(ui);
        if (way != 0 && way * (stops->nodes[to]->box.y - stops->nodes[from]->box.y) <= 0) {
            return from;
        }
    } else {
        return from;
    }
    if (to != from) {
        sound_play(ui->sound, FOCUS_TONE);
    }
    ui->press.action = ACTION_NONE;
    ui->position.cursor.inherited = false;
    ui->reveal_focus = true;
    return to;
}

/* With some room to spare, so that what is next to it comes into view too. */
static float distance_to_reveal(const Node *node) {
    const Box view = node->view;
    const float spare = fminf(2 * ROW_HEIGHT, (view.h - node->box.h) / 2);
    const Box box = box_inset(node->box, 0, -spare);
    return fminf(0, box.y - view.y) + fmaxf(0, box.y + box.h - view.y - view.h);
}

static float distance_asked(const Ui *ui) {
    const Press *press = &ui->press;
    const float page = 0.7F * ui->bounds.h;
    if (press->action == ACTION_SCROLL) {
        return (float)press->count * ROW_HEIGHT;
    }
    if (press->action == ACTION_DRAG) {
        return -press->moved.y;
    }
    if (press->action == ACTION_OTHER && press->key.sym == SDLK_PAGEUP) {
        return -page;
    }
    if (press->action == ACTION_OTHER && press->key.sym == SDLK_PAGEDOWN) {
        return page;
    }
    return scrollable_way(ui) * fminf(2 * ROW_HEIGHT, page / 2);
}

void focus_update(Ui *ui) {
    Cursor *cursor = &ui->position.cursor;
    const NodeKey before = cursor->focus;
    Stops stops;
    stops.count = 0;
    for (const Node *node = ui->nodes->nodes; node < ui->nodes->nodes + ui->nodes->count; node++) {
        if (node->takes == TAKES_FOCUS) {
            stops.nodes[stops.count++] = node;
        }
    }
    /* Until the layout has settled, a long list may not have laid out the row with the focus. */
    const bool undecided = ui->layout.changed && before != 0 && order_of(&stops, before) < 0;
    const Node *focused = NULL;
    if (stops.count > 0 && !undecided) {
        cursor->order = move_focus(ui, &stops, find_focus(ui, &stops));
        focused = stops.nodes[cursor->order];
        cursor->focus = focused->key;
    }
    cursor->scroll += distance_asked(ui);
    /* A new focus brings its own help, which may change how much of the page is in view. */
    if (!ui->layout.changed && cursor->focus == before) {
        if (ui->reveal_focus && focused != NULL) {
            cursor->scroll += distance_to_reveal(focused);
        }
        ui->reveal_focus = false;
        cursor->scroll = fminf(cursor->scroll, ui->overflow);
    }
    cursor->scroll = fmaxf(cursor->scroll, 0);
}
