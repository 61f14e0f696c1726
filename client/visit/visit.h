/* A game from the player's request to their leaving: the server that it may need, the connection,
 * and all that is written on the way (trace, replay, and the note of the seat). No drawing. */
#pragma once

#include "client/online/credentials.h"
#include "client/online/invitation.h"
#include "client/session/trace.h"
#include "client/storage/recorder.h"
#include "client/storage/settings.h"
#include "client/storage/unfinished_match.h"
#include "client/visit/seat_release.h"

enum { PASSWORD_SIZE = 1024 };

typedef enum VisitKind { VISIT_NONE, VISIT_ALONE, VISIT_HOST, VISIT_SERVER } VisitKind;

/* What to do if this person is already connected there, from another tab or device. */
typedef enum IfPresent {
    IF_PRESENT_ASK, /* fail with REFUSAL_SEAT_IN_USE */
    IF_PRESENT_TAKE_OVER,
    IF_PRESENT_BE_ANOTHER, /* join as a second player */
} IfPresent;

typedef struct VisitRequest {
    VisitKind kind;
    uint16_t port; /* VISIT_HOST, as are the next three; 0 for the default */
    Invite public_url;
    TrustedProxies proxies;
    bool tunnel; /* open one at once */
    bool websocket_only;
    Invite server; /* VISIT_SERVER, as are the mode and the seat */
    JoinMode mode;
    Rules rules;      /* of a room or match that this opens */
    CupPlan cup;      /* for which that room is opened, if `minutes` is set */
    int rival;        /* the rung of the ladder to play, from 1; 0 for the level in the settings */
    int rating;       /* the player's; 0 if there is none */
    bool big_screen;  /* a private room's display, which only looks on */
    bool two_players; /* VISIT_ALONE: both seats are played at this machine */
    Name names[2];    /* of those two, by Side */
    /* VISIT_ALONE: the level and points of a match that is taken up again. They serve only once. */
    UnfinishedMatch unfinished;
    /* A seat that a crash or a reload left on that server is taken back first, if it suits. */
    bool any_seat;  /* every seat there suits, and not just one that the mode would lead to */
    bool only_seat; /* if there is none, the visit fails */
    bool afresh;    /* none is taken back */
    IfPresent if_present;
    bool trust_new_key; /* the player has been told that the server's identity has changed */
    char password[PASSWORD_SIZE];
} VisitRequest;

/* What outlasts each visit. */
typedef struct VisitOutputs {
    Trace trace;
    Recorder *recorder;
    Credentials credentials;
    SeatRelease release;
    const char *folder; /* the user's data folder; NULL if there is none */
    bool closing;       /* the program is ending, so a seat cannot be given up in the background */
} VisitOutputs;

/* All zero when there is no visit. */
typedef struct Visit {
    VisitRequest request;
    const Settings *settings;
    VisitOutputs *outputs;
    bool has_seat; /* is being taken back */
    HeldSeat seat;
    Hosting *hosting;
    Connection *connection;
    Failure failure;
    bool joined;             /* at some time */
    RenderState render;      /* its cues gather until they are cleared */
    bool stalled;            /* paused by a held window, and not by the player */
    bool on_fallback;        /* as connection_on_fallback says */
    Fingerprint fingerprint; /* of the server, once it has been joined */
    bool has_invite;
    Invitation invitation; /* also for a room on a server, which has no router to ask */
} Visit;

/* Never blocks. What goes wrong, now or later, shows in `failure`. The settings and outputs must
 * outlast the visit. */
void visit_begin(Visit *visit, const VisitRequest *request, const Settings *settings,
                 VisitOutputs *outputs);
/* If the server cannot be told now, the seat is given up in the background. */
void visit_end(Visit *visit);
/* Gives up the player's place in a private room, and joins it again as its big screen. A game that
 * this machine hosts goes on. */
void visit_become_big_screen(Visit *visit);
/* Declines the seat that the note offers. */
void visit_give_up_seat(VisitOutputs *outputs, const HeldSeat *seat);
/* For two players: the right paddle's steering, and whether the computer covers a seat. */
void visit_steer_right(Visit *visit, Steering steering);
void visit_cover(Visit *visit, Side side, bool covered);
void visit_frame(Visit *visit, Steering steering, Micros now);
/* A PumpStep: a frame while the window is held up. Against the computer the match pauses, and
 * resumes with the next visit_frame. */
void visit_keep_alive(void *context, Micros now, Micros away_us);
/* Harmless without a connection. */
void visit_command(Visit *visit, Command command);
void visit_request(Visit *visit, Request request);
/* RoomView.owed is in the records, so the server may forget it. */
void visit_confirm_result(Visit *visit);
/* How many people a host would throw out by leaving. */
int visit_guests(const Visit *visit);
/* What leads back to the same room, after a failure. */
VisitRequest visit_way_back(const Visit *visit);
