/* pong-mirror: prints what the page's mirror is handed at each stop of the tour, as one line of
 * JSON for each, so that a browser can judge the elements of screens that are hard to reach by
 * playing. */
#include "client/web/browser.h"
#include "client/web/mirror.h"
#include "tests/window/tour.h"

#include <cjson/cJSON.h>
#include <stdio.h>

/* The browser's functions have no context, so the stop that is being gathered is kept here. */
static cJSON *stop;

void browser_mirror_node(uint32_t key, int parent, unsigned role, unsigned takes, const char *id,
                         const char *text, const char *value, const char *help, bool on, int number,
                         bool is_news, const int place[4]) {
    cJSON *node = cJSON_CreateObject();
    cJSON_AddNumberToObject(node, "key", key);
    cJSON_AddNumberToObject(node, "parent", parent);
    cJSON_AddNumberToObject(node, "role", role);
    cJSON_AddNumberToObject(node, "takes", takes);
    cJSON_AddStringToObject(node, "id", id);
    cJSON_AddStringToObject(node, "text", text);
    cJSON_AddStringToObject(node, "value", value);
    cJSON_AddStringToObject(node, "help", help);
    cJSON_AddBoolToObject(node, "on", on);
    cJSON_AddNumberToObject(node, "number", number);
    cJSON_AddBoolToObject(node, "isNews", is_news);
    cJSON_AddItemToObject(node, "place", cJSON_CreateIntArray(place, 4));
    cJSON_AddItemToArray(cJSON_GetObjectItem(stop, "nodes"), node);
}

void browser_mirror_show(uint32_t focus) {
    cJSON_AddNumberToObject(stop, "focus", focus);
}

void browser_hold_news(bool held) {
    (void)held;
}

int main(void) {
    App *app = rig_open(1280, 720);
    app->ui.mirrored = true;
    for (size_t i = 0; i < STOP_COUNT; i++) {
        tour_arrive(app, &STOPS[i]);
        stop = cJSON_CreateObject();
        cJSON_AddStringToObject(stop, "name", STOPS[i].name);
        cJSON_AddArrayToObject(stop, "nodes");
        mirror_update(app, &(uint64_t){0});
        char *line = cJSON_PrintUnformatted(stop);
        puts(line);
        cJSON_free(line);
        cJSON_Delete(stop);
    }
    rig_close(app);
    return 0;
}
