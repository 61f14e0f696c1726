/* What a player has chosen, and the INI file that keeps it. */
#pragma once

#include "client/storage/file.h"
#include "shared/protocol/invite.h"
#include "shared/protocol/level.h"
#include "shared/protocol/name.h"

#include <stdio.h>

#define SETTINGS_FILE_NAME "settings.ini"

enum { BINDING_KEYS = 4, KEY_NAME_SIZE = 32, RECENT_SERVERS = 5, LANGUAGE_TAG_SIZE = 16 };

typedef enum Binding {
    BINDING_UP,
    BINDING_DOWN,
    BINDING_PAUSE,
    BINDING_MUTE,
    BINDING_COUNT
} Binding;

/* SDL's scancode names, which go by position on the keyboard. Unused ones are empty. */
typedef struct KeyNames {
    char names[BINDING_KEYS][KEY_NAME_SIZE];
} KeyNames;

typedef struct Settings {
    Name name;
    Level level; /* unset leaves the choice to the server */
    KeyNames keys[BINDING_COUNT];
    bool mouse;
    int volume; /* 0 to 100 */
    bool mute;
    int window_width, window_height; /* 0 to size the window from the desktop */
    bool full_screen;
    bool reduced_motion, high_contrast, play_by_ear;
    int text_size;                    /* in per cent */
    char language[LANGUAGE_TAG_SIZE]; /* such as "pt-BR", or "auto" */
    bool open_router_port;
    bool phrases;                              /* those of other people are shown */
    char public_address[ADDRESS_SIZE];         /* for the invites of a hosted game; may be empty */
    char recent[RECENT_SERVERS][ADDRESS_SIZE]; /* newest first; unused ones are empty */
    Name recent_names[RECENT_SERVERS];         /* what each called itself; may be empty */
} Settings;

/* Gives the proper spelling of a key's name, or NULL or "" if there is no such key. */
typedef const char *KeySpeller(const char *name);

Settings settings_default(void);

/* Gives the defaults, changed by each good line of the file, if there is one. False names the first
 * bad line, or says why the file cannot be read; `settings` is fit for use either way, and
 * open_router_port is off if the unread part could have switched it off. With no `speller`, any key
 * name passes. */
bool settings_load(Settings *settings, const char *path, KeySpeller *speller, FileProblem *problem);
/* The same, for `settings` that already hold defaults of the caller's choosing. */
bool settings_load_over(Settings *settings, const char *path, KeySpeller *speller,
                        FileProblem *problem);

/* Writes only the settings that differ between `before` and `after`. All else in the file stays as
 * it is now: comments, bad lines, and what an editor or a second copy of the game has changed. So
 * an option from the command line is not saved, as long as it is in both. Recent servers are
 * merged with those in the file. Waits for the disk. */
bool settings_save(const Settings *before, const Settings *after, const char *path,
                   FileProblem *problem);

/* Writes every setting, as a valid settings file. False if that fails. */
bool settings_print(const Settings *settings, FILE *out);

/* Puts the server's address, without code or fingerprint, first among the recent ones. */
void settings_remember_server(Settings *settings, const Invite *server);
/* Does nothing unless the server is among the recent ones. */
void settings_name_server(Settings *settings, const Invite *server, const Name *name);
