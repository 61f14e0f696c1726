/* All that the game's screens share, and the screens themselves. */
#pragma once

#include "client/online/lan.h"
#include "client/platform/background_pump.h"
#include "client/platform/pacer.h"
#include "client/platform/paddle_input.h"
#include "client/platform/window.h"
#include "client/screens/effects.h"
#include "client/screens/field.h"
#include "client/screens/notices.h"
#include "client/storage/replay_list.h"
#include "client/visit/visit.h"
#include "shared/os/os.h"

typedef struct App App;
typedef void Screen(App *app);

typedef enum AskField { ASK_NAME, ASK_ADDRESS, ASK_CODE, ASK_PASSWORD } AskField;

typedef enum Overlay {
    OVERLAY_NONE,
    OVERLAY_MENU,
    OVERLAY_READY,
    OVERLAY_RESULT,
} Overlay;

typedef struct MatchState {
    Effects effects;
    RenderState before; /* the frame before this one */
    RenderState ending; /* as the match ended, since an opponent may leave while the result shows */
    Micros began_us;
    bool menu_open;
    Overlay overlay;
    Micros overlay_since_us;
    char shared[INVITE_SIZE]; /* the invite that was last printed and copied */
} MatchState;

typedef struct JoinState {
    Editor address;
    const char *problem;
    Lan *lan;
    size_t first_game;
} JoinState;

typedef struct AskState {
    AskField question;
    Editor answer;
    bool shifted;
    const char *problem;
    VisitRequest request; /* that waits for the answer */
} AskState;

typedef struct ViewerState {
    Replay *replay;
    RenderState render;
    Effects effects;
    bool paused;
    int doublings; /* of the speed */
    Micros stepped_us, touched_us;
} ViewerState;

struct App {
    Window window;
    Pacer pacer;
    BackgroundPump pump;
    Sound sound;
    Controls controls;
    PaddleInput paddle_input;
    Ui ui;

    Settings settings, saved;
    char settings_path[OS_PATH_SIZE]; /* the paths are empty if the user has no home */
    char data_folder[OS_PATH_SIZE], replay_folder[OS_PATH_SIZE];
    Micros save_at_us; /* 0 when there is nothing to save */

    VisitRequest asked; /* by the command line, whose password may serve a later visit */
    VisitOutputs outputs;
    Visit visit;

    Screen *screen, *next_screen;
    Screen *came_from; /* where a visit leads back to */
    Micros opened_us;
    bool started; /* the first frame has been shown */
    bool quit;
    /* A game from the command line that cannot be joined ends the program, with `problem`. */
    bool exit_on_failure, failed;
    Failure problem;
    VisitRequest retry; /* the plan that met the problem */
    Notice toast;
    Micros toast_us;

    int menu_focus;
    MatchState match;
    JoinState join;
    AskState ask;
    ViewerState viewer;
    ReplayList *replays;
    size_t first_replay;
    int replay_focus;
    int rebinding; /* which of the keys on the settings screen, from 1; or 0 */
};

/* `app` starts as all zero but for its settings, paths and trace. On failure, SDL_GetError has the
 * cause. Close it either way. */
bool app_open(App *app);
void app_close(App *app);
/* Waits until a frame is due, reads the controls, moves the game on, and draws it. */
void app_frame(App *app);

/* Takes effect once the present screen has returned. */
void app_go(App *app, Screen *screen);
/* Shows a line for a few seconds, on any screen. */
void app_toast(App *app, Notice notice);
/* That line as it now fades; empty once it has gone. */
Notice app_shown_toast(const App *app);
/* Puts changed settings into force, and saves them soon. */
void app_apply_settings(App *app);

void menu_screen(App *app);
void held_seat_screen(App *app);
void settings_screen(App *app);

void join_screen(App *app);
/* Plays on the address or invite that was typed. Returns NULL, or what is wrong with it. */
const char *join_typed(App *app, JoinMode mode);

void ask_open(App *app, AskField question, const VisitRequest *request);

void match_screen(App *app);
void match_begin(App *app, const VisitRequest *request);
/* Once a frame, whichever screen is showing. */
void match_step(App *app, Micros now);
void match_leave(App *app, Screen *screen);
void match_choose_overlay(App *app);
/* Draws the card that is over the match, if any, and takes the press. */
void match_overlay(App *app);
void match_copy_invite(App *app);

/* Ends the visit, and says why. */
void problem_open(App *app, const Failure *failure);

void replays_open(App *app);
void replays_screen(App *app);
/* Takes over the replay. */
void viewer_open(App *app, Replay *replay);
/* Once a frame. */
void viewer_step(App *app, Micros now);
