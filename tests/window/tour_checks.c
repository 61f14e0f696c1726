/* What the tour asks of each screen. */
#include "client/language/languages.h"
#include "client/screens/court/floor.h"
#include "tests/window/tour.h"

#include <string.h>

enum { FINGER_PIXELS = 44 };

/* Rounding to pixels may move an edge by this many layout units. */
static const float SLACK = 1.5F;

typedef struct Check {
    App *app;
    const NodeList *list;
    const char *where;
    int faults;
} Check;

static void fault(Check *check, const Node *node, const char *what, const Node *other) {
    print_error("%s: %s \"%s\" at %.0f,%.0f %.0fx%.0f %s", check->where, node->id, node->text,
                node->box.x, node->box.y, node->box.w, node->box.h, what);
    print_error(other != NULL ? " %s \"%s\"\n" : "\n", other != NULL ? other->id : "",
                other != NULL ? other->text : "");
    check->faults++;
}

static bool is_drawn_text(const Node *node) {
    return node->style.size > 0;
}

static bool is_solid(const Node *node) {
    return is_drawn_text(node) || node->takes != TAKES_NOTHING || node->role == ROLE_IMAGE;
}

static bool is_inside(const NodeList *list, const Node *node, const Node *ancestor) {
    while (node != ancestor && node->parent >= 0) {
        node = &list->nodes[node->parent];
    }
    return node == ancestor;
}

static bool contains(Box outer, Box inner) {
    outer = box_inset(outer, -SLACK, -SLACK);
    return inner.x >= outer.x && inner.x + inner.w <= outer.x + outer.w && inner.y >= outer.y &&
           inner.y + inner.h <= outer.y + outer.h;
}

static Box visible_part(const Node *node) {
    const float top = fmaxf(node->box.y, node->view.y);
    const float bottom = fminf(node->box.y + node->box.h, node->view.y + node->view.h);
    return (Box){node->box.x, top, node->box.w, bottom - top};
}

/* Two nodes that scroll together must not overlap anywhere, and others not where they are seen. */
static bool collide(const Node *one, const Node *other) {
    const bool together = one->view.y == other->view.y && one->view.h == other->view.h;
    const Box first = box_inset(together ? one->box : visible_part(one), SLACK / 2, SLACK / 2);
    const Box second = box_inset(together ? other->box : visible_part(other), SLACK / 2, SLACK / 2);
    return first.h > 0 && second.h > 0 && boxes_overlap(first, second);
}

static void check_overlaps(Check *check, const Node *node) {
    for (const Node *other = check->list->nodes; other < node; other++) {
        if (!is_solid(other)) {
            continue;
        }
        if (!is_inside(check->list, node, other)) {
            if (collide(node, other)) {
                fault(check, node, "overlaps", other);
            }
        } else if (!contains(other->box, node->box)) {
            fault(check, node, "sticks out of", other);
        }
    }
}

static void check_fit(Check *check, const Node *node) {
    const Ui *ui = &check->app->ui;
    Box reach = node->view;
    reach.y -= node->scroll;
    reach.h += ui->overflow;
    if (!contains(reach, node->box)) {
        fault(check, node, "is out of reach of the window", NULL);
    }
    const Node *dialog = nodes_find(check->list, ui->backdrop);
    if (is_inside(check->list, node, dialog) && dialog->role == ROLE_DIALOG &&
        !contains(dialog->box, node->box)) {
        fault(check, node, "sticks out of", dialog);
    }
}

/* A card may lie over paddles that cannot move. */
static void check_lanes(Check *check, const Node *node) {
    const App *app = check->app;
    const ScreenId screen = navigation_top(&app->navigation);
    const Phase phase = app->visit.render.phase;
    const bool still = screen == SCREEN_VIEWER || phase == PHASE_PAUSED || phase == PHASE_OVER ||
                       phase == PHASE_CONNECTING;
    const bool courtless =
        app->visit.request.big_screen && nodes_find_id(check->list, "score") == NULL;
    const bool on_court = (screen == SCREEN_MATCH && !courtless) || screen == SCREEN_VIEWER;
    for (Side side = SIDE_LEFT; on_court && side <= SIDE_RIGHT; side++) {
        const Box seen = visible_part(node);
        if (!(still && app->ui.position.dialog != 0) && seen.h > 0 &&
            boxes_overlap(seen, paddle_lane(app->ui.canvas, side))) {
            fault(check, node, "is in a paddle's lane", NULL);
        }
    }
}

/* Blanks each name, code and address, and says whether there was one. */
static bool blank_verbatim(const App *app, char *text) {
    bool found = false;
    for (const char *const *word = VERBATIM; *word != NULL; word++) {
        for (char *at = text; (at = strstr(at, *word)) != NULL; found = true) {
            memset(at, ' ', strlen(*word));
        }
    }
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        if (strcmp(text, LANGUAGES[i].name) == 0 || strcmp(text, PSEUDO_LANGUAGE.name) == 0) {
            text[0] = '\0';
        }
    }
    for (Binding binding = 0; binding < BINDING_COUNT; binding++) {
        for (int slot = 0; slot < BINDING_KEYS; slot++) {
            if (strcmp(text, key_legend(app->controls.keys[binding][slot])) == 0) {
                text[0] = '\0';
            }
        }
    }
    return found;
}

/* Three letters in a row, outside the pseudo-language's marks. Fewer are a key or the logo's. */
static bool has_unmarked_word(const App *app, const char *original) {
    Text text = verbatim("%s", original);
    blank_verbatim(app, text.chars);
    int depth = 0;
    int letters = 0;
    for (const char *at = text.chars; *at != '\0' && letters < 3; at++) {
        depth += strncmp(at, PSEUDO_OPEN, strlen(PSEUDO_OPEN)) == 0;
        depth -= strncmp(at, PSEUDO_CLOSE, strlen(PSEUDO_CLOSE)) == 0;
        letters = depth == 0 && SDL_isalpha(*at) ? letters + 1 : 0;
    }
    return letters == 3;
}

static bool names_the_computer(const Language *language, const char *text) {
    for (Level level = LEVEL_CLASSIC; level <= LEVEL_LAST_RIVAL; level++) {
        if (strcmp(text, level_title(language, level).chars) == 0) {
            return true;
        }
    }
    return false;
}

static void check_words(Check *check, const Node *node) {
    const App *app = check->app;
    if (app->ui.language == &PSEUDO_LANGUAGE &&
        (has_unmarked_word(app, node->text) || has_unmarked_word(app, node->value) ||
         has_unmarked_word(app, node->help))) {
        fault(check, node, "has words that are not in the catalogue", NULL);
    }
    /* An ellipsis is for names. Only large text in a narrow window may need one anywhere else. */
    Text text = verbatim("%s", node->text);
    const bool upright_big_screen =
        app->visit.request.big_screen && app->ui.bounds.h > app->ui.bounds.w;
    const bool cramped =
        app->ui.text_scale > 1 || (upright_big_screen && app->ui.language == &PSEUDO_LANGUAGE);
    if (node->cut && !cramped && !blank_verbatim(app, text.chars) &&
        !names_the_computer(app->ui.language, node->text)) {
        fault(check, node, "is cut short", NULL);
    }
}

/* It reads from the back of a room, and nothing but the court's own words is on the court. */
static void check_big_screen(Check *check, const Node *node) {
    const Ui *ui = &check->app->ui;
    /* Text that shrank to fit is smaller than its style says. */
    const float size = fminf(node->style.size, node->box.h / 0.823F);
    if (is_drawn_text(node) && size < ui->bounds.h / 40 - 1 / canvas_scale(ui->canvas)) {
        fault(check, node, "is under 1/40 of the height", NULL);
    }
    const Box court = canvas_court_box(ui->canvas);
    const bool on_court = node->view.w == court.w && node->view.h == court.h;
    if (nodes_find_id(check->list, "score") != NULL && is_solid(node) && !on_court &&
        boxes_overlap(box_inset(node->box, SLACK, SLACK), court)) {
        fault(check, node, "covers the court", NULL);
    }
}

static void check_identity(Check *check, const Node *node) {
    if (node->takes != TAKES_NOTHING && node->text[0] == '\0') {
        fault(check, node, "has no name", NULL);
    }
    for (const Node *other = check->list->nodes; other < node; other++) {
        const bool both_controls = node->takes != TAKES_NOTHING && other->takes != TAKES_NOTHING;
        if (node->role != ROLE_CAPTION &&
            (node->key == other->key || (both_controls && strcmp(node->id, other->id) == 0))) {
            fault(check, node, "has the id of", other);
        }
    }
}

static void check_touch(Check *check, const Node *node) {
    const Ui *ui = &check->app->ui;
    const float least = (FINGER_PIXELS - 0.1F) / canvas_scale(ui->canvas);
    if (ui_by_touch(ui) && (node->box.w < least || node->box.h < least)) {
        fault(check, node, "is too small for a finger", NULL);
    }
    const SDL_FPoint centre = box_centre(node->box);
    if (box_holds(node->view, centre) && nodes_at(check->list, centre) != node) {
        fault(check, node, "is under", nodes_at(check->list, centre));
    }
}

/* Tab must bring each control into view in turn, and come round to where it started. */
static void check_keys(Check *check) {
    App *app = check->app;
    const NodeKey start = app->ui.position.cursor.focus;
    int unvisited = 0;
    for (int i = 0; i < check->list->count; i++) {
        unvisited += check->list->nodes[i].takes == TAKES_FOCUS;
    }
    for (bool round = unvisited == 0; !round; unvisited--) {
        shell_press(rig_shell(app), (Press){.action = ACTION_NEXT});
        shell_draw(rig_shell(app));
        check->list = app->ui.shown;
        const Node *node = nodes_find(check->list, app->ui.position.cursor.focus);
        const Box seen = visible_part(node);
        if (seen.h < fminf(node->box.h, node->view.h) - SLACK) {
            fault(check, node, "has the focus, and is not in view", NULL);
        } else if (nodes_at(check->list, box_centre(seen)) != node) {
            fault(check, node, "has the focus, and cannot be tapped", NULL);
        }
        round = node->key == start || unvisited < -NODE_LIMIT;
    }
    if (unvisited > 0 || unvisited < -NODE_LIMIT) {
        fault(check, check->list->nodes, "has controls that Tab does not come round to", NULL);
    }
}

static void check_shows(Check *check, const char *ids) {
    while (*ids != '\0') {
        char id[64];
        const size_t length = strcspn(ids, " ");
        SDL_strlcpy(id, ids, SDL_min(length + 1, sizeof id));
        if (nodes_find_id(check->list, id) == NULL) {
            fault(check, check->list->nodes, verbatim("does not show %s", id).chars, NULL);
        }
        ids += length + (ids[length] == ' ');
    }
}

int screen_faults(App *app, const char *where, const char *shows) {
    Check check = {app, app->ui.shown, where, 0};
    const NodeList *list = check.list;
    if (app->ui.layout.changed || list->count == NODE_LIMIT) {
        fault(&check, list->nodes, "never settles, or has too many nodes", NULL);
    }
    check_shows(&check, shows);
    for (const Node *node = list->nodes; node < list->nodes + list->count; node++) {
        check_words(&check, node);
        check_identity(&check, node);
        if (app->visit.request.big_screen && app->ui.position.dialog == 0) {
            check_big_screen(&check, node);
        }
        if (is_solid(node)) {
            check_overlaps(&check, node);
            check_fit(&check, node);
            check_lanes(&check, node);
        }
        if (node->takes != TAKES_NOTHING) {
            check_touch(&check, node);
        }
    }
    check_keys(&check);
    return check.faults;
}
