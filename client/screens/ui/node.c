#include "client/screens/ui/node.h"

#include "client/screens/ui/layout.h"

#include <string.h>

void nodes_clear(NodeList *list) {
    list->count = 0;
    list->strings_used = 0;
}

const char *nodes_keep(NodeList *list, const char *text) {
    const size_t size = strlen(text) + 1;
    if (size == 1 || size > sizeof list->strings - list->strings_used) {
        return "";
    }
    const char *kept = memcpy(list->strings + list->strings_used, text, size);
    list->strings_used += size;
    return kept;
}

Node *nodes_add(NodeList *list, int parent, Role role, const char *id, const char *text) {
    const NodeKey parent_key = parent >= 0 ? list->nodes[parent].key : 0;
    Node *node = &list->nodes[list->count];
    *node = (Node){.id = nodes_keep(list, id),
                   .key = sprite_key(parent_key, id, strlen(id) + 1),
                   .parent = parent,
                   .role = role,
                   .text = nodes_keep(list, text),
                   .value = "",
                   .help = ""};
    list->count = SDL_min(list->count + 1, NODE_LIMIT);
    return node;
}

const Node *nodes_find(const NodeList *list, NodeKey key) {
    for (int i = 0; i < list->count; i++) {
        if (list->nodes[i].key == key) {
            return &list->nodes[i];
        }
    }
    return NULL;
}

const Node *nodes_find_id(const NodeList *list, const char *id) {
    for (int i = 0; i < list->count; i++) {
        if (list->nodes[i].role != ROLE_CAPTION && strcmp(list->nodes[i].id, id) == 0) {
            return &list->nodes[i];
        }
    }
    return NULL;
}

static bool is_backdrop(const Node *node) {
    return node->role == ROLE_SCREEN || node->role == ROLE_DIALOG;
}

const Node *nodes_at(const NodeList *list, SDL_FPoint point) {
    for (int i = list->count - 1; i >= 0; i--) {
        const Node *node = &list->nodes[i];
        if (is_backdrop(node) || (node->takes != TAKES_NOTHING && box_holds(node->box, point) &&
                                  box_holds(node->view, point))) {
            return node;
        }
    }
    return NULL;
}

/* Scrolling is the player's own doing, so it does not count as moving. */
static bool has_moved(const Node *node, const Node *old) {
    SDL_FPoint centre = box_centre(node->box);
    centre.y += node->scroll - old->scroll;
    return !box_holds(old->box, centre);
}

static bool same_but_for_digits(const char *one, const char *other) {
    for (;; one++, other++) {
        one += strspn(one, "0123456789");
        other += strspn(other, "0123456789");
        if (*one != *other || *one == '\0') {
            return *one == *other;
        }
    }
}

static bool says_the_same(const Node *node, const Node *old) {
    return node->role == ROLE_TIMER ? same_but_for_digits(node->text, old->text)
                                    : strcmp(node->text, old->text) == 0;
}

void nodes_compare(NodeList *list, const NodeList *before, Micros now) {
    for (int i = 0; i < list->count; i++) {
        Node *node = &list->nodes[i];
        const bool announced =
            node->role == ROLE_STATUS || node->role == ROLE_ALERT || node->role == ROLE_TIMER;
        if (announced || node->takes != TAKES_NOTHING || is_backdrop(node)) {
            const bool in_place = i < before->count && before->nodes[i].key == node->key;
            const Node *old = in_place ? &before->nodes[i] : nodes_find(before, node->key);
            node->since_us = old == NULL || has_moved(node, old) ? now : old->since_us;
            node->is_news = announced && (old == NULL || !says_the_same(node, old));
        }
    }
}
