/* The page's way into the game, in place of main. page/main.js opens it, and then calls it for each
 * frame and event. The build exports each function that is named here. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Page Page;

/* `site` is the page's address, and `url` is the same with a room after it, if one was given.
 * `home` is its server's page, which is another or empty for a static page. `direct` is the
 * server's address for the app, and `trace` is a path; either may be empty. NULL if the game cannot
 * start. */
Page *page_open(const char *site, const char *home, const char *url, const char *direct,
                const char *trace);
/* `time_ms` is on the clock of page/clock.js, as os_now_us is. */
void page_frame(Page *page, double time_ms);
/* The same between the browser's own frames, when nothing that is drawn would be shown. */
void page_tick(Page *page, double time_ms);
/* Lets a menu act on a key or tap at once, while the browser still counts it as the player's. */
void page_read_input(Page *page);
/* The browser has cleared the canvas, lost its images, or loaded a font. */
void page_redraw(Page *page);
/* The tab may be about to close. */
void page_save(Page *page);
void page_open_url(Page *page, const char *url);
void page_open_file(Page *page, const char *path);
/* The browser's Back, which does what Esc does. */
void page_go_back(Page *page);
/* The system has taken over the touch that is about to end, as for a swipe from the edge. */
void page_cancel_touch(Page *page);
void page_follow_full_screen(Page *page, bool full_screen);
/* What a screen reader does to the element of a node: see mirror.h. */
void page_press_node(Page *page, uint32_t key);
void page_focus_node(Page *page, uint32_t key);
/* The browser did not keep a file. */
void page_storage_failed(Page *page);
/* For tests: the x, y, width and height of the widget with this label, in CSS pixels, or NULL. */
const int *page_find_widget(Page *page, const char *label);
