/* What every screen may use: the window, the controls, the settings, the current visit, and the way
 * to other screens. A screen's own state is private to its file. */
#pragma once

#include "client/platform/clipboard.h"
#include "client/platform/locale.h"
#include "client/platform/pacer.h"
#include "client/platform/paddle_input.h"
#include "client/platform/window.h"
#include "client/screens/navigation.h"
#include "client/screens/ui/containers.h"
#include "client/storage/record_book.h"
#include "client/wording/wording.h"
#include "shared/os/os.h"

/* The ping is shown only above this. Below it, there is nothing for a player to notice or mend. */
enum { SLOW_PING_MS = 120 };

typedef struct App {
    Window window;
    Pacer pacer;
    Sound sound;
    Clipboard clipboard;
    Controls controls;
    PaddleInput paddle_inputs[2]; /* by side for two players; one player uses the first */
    Ui ui;
    Navigation navigation;

    Locale locale;
    char language_followed[LANGUAGE_TAG_SIZE]; /* the setting that `locale` is the answer to */

    Settings settings, saved;
    char settings_path[OS_PATH_SIZE]; /* the paths are empty if the user has no home */
    char data_folder[OS_PATH_SIZE], replay_folder[OS_PATH_SIZE];
    Micros save_at_us; /* 0 when there is nothing to save */

    RecordBook records;
    bool records_changed; /* since the last attempt to save them */

    Rules rules;        /* for the games that this player opens */
    Invite home;        /* in a page, the server that it came from */
    Invite site;        /* in a page, its own address. That is `home`, unless it is a static page */
    Invite direct;      /* in a page, that server's address for the app; no host if there is none */
    VisitRequest asked; /* by the command line, whose password may serve a later visit */
    VisitOutputs outputs;
    Visit visit;

    /* A game from the command line that cannot be joined ends the program, with `fatal`. */
    bool exit_on_failure;
    Failure fatal;
    bool quit;
    bool close_pressed; /* on the window of a host with guests, who is being asked first */

    Notice toast;
    Micros toast_us;
} App;

/* One kind of screen. Each open screen has `state_size` bytes of its own, which start as zero.
 * Only `run` is required. */
typedef struct Screen {
    size_t state_size;
    void (*open)(App *app, void *state, const Destination *destination);
    /* Once a frame, even while another screen covers this one. */
    void (*step)(App *app, void *state, Micros now);
    /* Draws the screen and handles at most one press: see ui.h. */
    void (*run)(App *app, void *state);
    void (*close)(App *app, void *state);
    bool animated;    /* needs a frame for each refresh of the display */
    bool posts_toast; /* itself, after notices that matter more */
} Screen;

/* Opens a screen that needs no arguments, over the present one. */
void app_show(App *app, ScreenId screen);
/* Starts a game, over the present screen. */
void app_play(App *app, const VisitRequest *request);

/* The server that was last played on, or else the build's default. False if there is neither. */
bool app_last_server(const App *app, Invite *server, Name *name);
/* A page can hand a room, or with NULL its server, to the desktop app. */
bool app_can_open_app(const App *app);
void app_open_app(App *app, const Invite *room);

/* Two players at one machine are named for their paddles' colours, which hold however the court is
 * turned. */
Name app_two_player_name(const App *app, Side side);
/* What a control that one of two players has claimed is called. */
Text app_source_title(const App *app, Source source);

/* Shows a line for a few seconds, on any screen. */
void app_toast(App *app, Notice notice);
/* Shows it as a toast, and prints it on standard error. */
void app_report_problem(App *app, const FileProblem *problem);
/* Posts that line, as it now fades. */
void app_post_toast(App *app);

/* Puts the settings into force, without saving them. */
void app_enforce_settings(App *app);
/* The same for the language, which may take a while to arrive, and for the size and colours of
 * text. Call it before each frame is drawn. */
void app_follow_reading_settings(App *app);
/* Puts changed settings into force, and saves them soon. */
void app_apply_settings(App *app);
/* Waits for the disk. */
void app_save_settings(App *app);

/* If either of these fails, it tells the player why. */
bool app_load_player(App *app, Player *player);
/* Whoever is replaced can be brought back. */
bool app_replace_player(App *app, const MovingPlayer *next);
/* If the text is a player's link, opens the screen that asks about it. False if it is not. */
bool app_open_player_url(App *app, const char *text);

void app_open_records(App *app);
/* Takes in what another copy of the game has saved. */
void app_refresh_records(App *app);
/* Adds to the records, which are saved when play next stops. */
void app_record(App *app, const RecordEntry *entry);
/* Both wait for the disk. */
void app_save_records(App *app);
void app_close_records(App *app);
