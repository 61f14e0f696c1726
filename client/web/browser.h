/* What the page's C asks of the browser. page/browser.js implements each function, and the build
 * reads their names from this file. Text is UTF-8, and places are in CSS pixels. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A WebSocket to the page's own server. */
typedef int BrowserSocket;
/* As WebSocket.readyState. */
typedef enum SocketState {
    SOCKET_CONNECTING,
    SOCKET_OPEN,
    SOCKET_CLOSING,
    SOCKET_CLOSED
} SocketState;

BrowserSocket browser_socket_open(void);
void browser_socket_close(BrowserSocket socket);
SocketState browser_socket_state(BrowserSocket socket);
/* The server answers plain requests, and yet no socket opens. */
bool browser_socket_is_blocked(void);
/* The bytes that have been sent and have not left yet. */
size_t browser_socket_backlog(BrowserSocket socket);
void browser_socket_send(BrowserSocket socket, const uint8_t *bytes, size_t size);
/* The size of the next message, or 0 if there is none. One that does not fit is skipped. */
size_t browser_socket_receive(BrowserSocket socket, uint8_t *bytes, size_t capacity);

/* Makes the browser's storage match this file, which may have been removed. If it cannot,
 * page_storage_failed is called later. */
void browser_store_file(const char *path);
void browser_download_file(const char *path);
void browser_pick_file(const char *ending);

/* These need a key, click or tap to have just happened. */
bool browser_copy(const char *text);
bool browser_can_share(void);
void browser_share(const char *url);
void browser_open_url(const char *url);
void browser_set_full_screen(bool full_screen);

/* Shows the text field, and exchanges its text: `text` wins if the game has changed it since the
 * last call, and otherwise it takes what the player typed. */
void browser_field_show(int x, int y, int width, int height, int text_size, bool focused);
void browser_field_edit(char *text, size_t capacity, const char *label, bool secret);
void browser_field_hide(void);

/* Drawing, where places and sizes are in the canvas's own pixels. An image lasts until it is freed.
 */
typedef int BrowserImage;

BrowserImage browser_image_of_pixels(const void *rgba, int width, int height);
/* The arguments are a Shape's. */
BrowserImage browser_image_of_box(float x, float y, float width, float height, float radius,
                                  float outline, float angle);
/* `baseline` is the first line's, and `pitch` is from one line to the next. Each line has an
 * indent. */
BrowserImage browser_image_of_text(const char *text, size_t length, int size, int baseline,
                                   int pitch, const int *indents);
void browser_image_free(BrowserImage image);
int browser_text_width(const char *text, size_t length, int size);
/* Starts a frame, all black. */
void browser_draw_begin(void);
void browser_draw_rectangle(int x, int y, int width, int height, int rgb, int alpha);
void browser_draw_image(BrowserImage image, int x, int y, int rgb, int alpha);
void browser_clip_begin(int x, int y, int width, int height);
void browser_clip_end(void);

/* For mirror.c: each shown node in turn, with the fields of a Node, and then the one with the
 * focus. */
void browser_mirror_node(uint32_t key, int parent, unsigned role, unsigned takes, const char *id,
                         const char *text, const char *value, const char *help, bool on, int number,
                         bool is_news, const int place[4]);
void browser_mirror_show(uint32_t focus);
/* While it is held, news waits to be spoken. */
void browser_hold_news(bool held);

/* Whether a tone would be heard now. If not, and a tap would help, the page asks for one. */
bool browser_sound_is_ready(void);
/* A big screen has nobody at it to ask. */
void browser_allow_sound_hint(bool allowed);
/* `count` samples, left and right in turn. */
void browser_sound_play(const float *samples, size_t count, int rate_hz, float delay_s);

/* See shared/protocol/unicode.h. */
int browser_unicode_category(int32_t character);
bool browser_unicode_is_ignorable(int32_t character);
int32_t browser_unicode_case(int32_t character, bool upper);
/* False if the text is not UTF-8. */
bool browser_unicode_normalize(const char *text, size_t length, unsigned form, char *normal,
                               size_t capacity);

/* Tags with commas between them, best first. */
void browser_languages(char *tags, size_t capacity);
/* Starts the download if need be. 0 until it ends, and then the size, or once -1 if it failed. */
int browser_catalogue_size(const char *tag);
void browser_catalogue_copy(const char *tag, unsigned char *bytes);
/* Puts the page's own sentences in that language, and remembers it for the next visit. */
void browser_show_language(const char *tag);
/* Whether a CSS media query holds. */
bool browser_matches_media(const char *query);

/* False while the tab is hidden, or the browser has taken its graphics away. */
bool browser_is_seen(void);
bool browser_has_full_screen(void);
bool browser_is_static(void);
bool browser_is_touch_device(void);
void browser_keep_awake(bool awake);
/* Puts a room's link in the address bar, or with an empty one the page's own address. */
void browser_show_url(const char *url);
/* The address has ?screen. */
bool browser_asks_for_big_screen(void);
void browser_show_big_screen(bool on);
/* Whether the browser's Back calls page_go_back, or else leaves the site. */
void browser_catch_back(bool wanted);
/* Asks the server for the page again. If that has changed, the page reloads when it is allowed to.
 */
void browser_check_for_update(void);
void browser_allow_reload(bool allowed);
