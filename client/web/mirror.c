#include "client/web/mirror.h"

#include "client/web/browser.h"

#include <string.h>

static uint64_t add_text(uint64_t digest, const char *text) {
    return sprite_key(digest, text, strlen(text) + 1);
}

static uint64_t digest_of(const Ui *ui) {
    const NodeKey focus = ui->position.cursor.focus;
    uint64_t digest = sprite_key(0, &focus, sizeof focus);
    for (const Node *node = ui->shown->nodes; node < ui->shown->nodes + ui->shown->count; node++) {
        if (node->role != ROLE_CAPTION) {
            /* Only a control's place matters enough to follow it while it glides. */
            const SDL_Rect place = node->takes != TAKES_NOTHING
                                       ? canvas_to_window(ui->canvas, node->box)
                                       : (SDL_Rect){0};
            const int numbers[] = {(int)node->key, node->on, node->number, (int)node->scroll,
                                   place.x,        place.y,  place.w,      place.h};
            digest = sprite_key(digest, numbers, sizeof numbers);
            digest = add_text(add_text(add_text(digest, node->text), node->value), node->help);
        }
    }
    return digest;
}

static void send_nodes(const Ui *ui) {
    for (const Node *node = ui->shown->nodes; node < ui->shown->nodes + ui->shown->count; node++) {
        const SDL_Rect place = canvas_to_window(ui->canvas, node->box);
        browser_mirror_node((uint32_t)node->key, node->parent, node->role, node->takes, node->id,
                            node->text, node->value, node->help, node->on, node->number,
                            node->is_news, (int[]){place.x, place.y, place.w, place.h});
    }
    browser_mirror_show((uint32_t)ui->position.cursor.focus);
}

void mirror_update(const App *app, uint64_t *digest) {
    const uint64_t now = digest_of(&app->ui);
    if (now != *digest) {
        *digest = now;
        send_nodes(&app->ui);
    }
    browser_hold_news(app->visit.render.phase == PHASE_RALLY);
}

static const Node *find(const Ui *ui, uint32_t key) {
    for (const Node *node = ui->shown->nodes; node < ui->shown->nodes + ui->shown->count; node++) {
        if ((uint32_t)node->key == key) {
            return node;
        }
    }
    return NULL;
}

void mirror_press(Shell *shell, uint32_t key) {
    const Node *node = find(&shell->app.ui, key);
    if (node != NULL) {
        /* At its right end, where a click steps a choice forwards. */
        const SDL_FPoint at = {node->box.x + node->box.w, box_centre(node->box).y};
        shell_press(shell, (Press){ACTION_CLICK, shell->app.controls.device, .at = at, .count = 1,
                                   .target = node->key});
    }
}

void mirror_focus(Ui *ui, uint32_t key) {
    const Node *node = find(ui, key);
    Cursor *cursor = &ui->position.cursor;
    if (node == NULL || node->key == cursor->focus) {
        return;
    }
    if (node->takes == TAKES_FOCUS) {
        cursor->focus = node->key;
        cursor->inherited = false;
        ui->reveal_focus = true;
    } else if (!box_holds(node->view, box_centre(node->box))) {
        cursor->scroll = node->scroll + box_centre(node->box).y - box_centre(node->view).y;
    }
}
