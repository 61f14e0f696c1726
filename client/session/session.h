/* The client's side of the game protocol: inputs out, snapshots in, and the RenderState to draw
 * now. A session takes messages and the time and gives messages back; it has no socket, clock or
 * window. It repeats what matters, so any message may be lost, repeated or reordered. It outlives
 * the links that carry it.
 *
 * Each frame: session_receive for all that arrived, then session_frame, then session_next_message
 * until it gives 0. Frames must go on, 20 a second or more, while the window is hidden. */
#pragma once

#include "client/session/render_state.h"
#include "shared/protocol/join.h"

#include <stddef.h>

/* The paddle heads for `target_y` (court units; keys aim past the court's edge) at `speed` times
 * its limit. All zero rests. */
typedef struct Steering {
    float target_y;
    float speed;
} Steering;

typedef enum Command {
    COMMAND_ACCEPT,     /* answers RenderState.prompt: resume, ready, rematch, take the seat */
    COMMAND_PAUSE,      /* when RenderState.can_pause */
    COMMAND_FOCUS_LOST, /* to another window, or to a screen over the match */
    COMMAND_FOCUS_GAINED,
} Command;

/* What the server granted. */
typedef struct Admission {
    Token token;
    bool has_code; /* a private room */
    RoomCode code;
    RoomKey key;
    bool is_owner;   /* of that room */
    Token owner_key; /* for Join.owner_key, the next time that the owner follows its invite */
    Ticket ticket;   /* to join with next time, in place of the password */
} Admission;

typedef struct Session Session;

/* The join's proof and player's key are ignored: see session_link_opened. NULL when memory runs
 * out. */
Session *session_create(const Join *join);
void session_destroy(Session *session);

/* Messages now travel on a new link. The session joins, or rejoins if it was admitted before, so
 * the caller must first have checked that it is the same server. `proof` may be NULL. */
void session_link_opened(Session *session, const Proof *proof, PlayerKey player, Micros now);
/* True once the server has been silent for a second. The caller then dials again, and keeps the
 * old link until the new one opens or this turns false. */
bool session_wants_redial(const Session *session, Micros now);

void session_receive(Session *session, const uint8_t *bytes, size_t size, Micros now);
void session_command(Session *session, Command command);
/* Whether the player can see the window, with or without the focus. A session starts out looking.
 * While it is not, no new rally is scored, and a match against the computer is paused. */
void session_set_looking(Session *session, bool looking);
/* RoomView.owed has been stored, so the server may forget it. Without Join.confirms_results, the
 * session does this itself after showing it for one frame. */
void session_confirm_result(Session *session);
/* Asks something of the room. False, and nothing is sent, if RoomView.may does not allow it now,
 * its values are out of range, or too many requests are already waiting. */
bool session_request(Session *session, Request request);
/* Copies the room's table, best first, and returns how many rows it has. While only a part of it
 * has arrived, it returns -1 and leaves `rows` alone. */
int session_table(const Session *session, TableRow rows[TABLE_ROW_LIMIT]);

/* Moves the paddle over the time since the last frame. The result lasts until the next frame. */
const RenderState *session_frame(Session *session, Steering steering, Micros now);

/* For two players at this machine (Join.two_players). session_frame then steers the left paddle,
 * and this steers the right one, from the next frame until it is called again. */
void session_steer_right(Session *session, Steering steering);
/* Lets the computer play one of their seats, at about that player's level, or hands it back. */
void session_stand_in(Session *session, Side side, bool wanted);

/* Writes a message that is due and returns its size, or 0. */
size_t session_next_message(Session *session, uint8_t bytes[MESSAGE_MAX_BYTES], Micros now);

/* Writes the goodbye. Nothing answers it, so send it three times before closing the link. */
size_t session_goodbye(uint8_t bytes[MESSAGE_MAX_BYTES]);

/* NULL until the server has let this client in. */
const Admission *session_admission(const Session *session);
/* Anything but REFUSAL_NONE ends the session. */
Refusal session_refusal(const Session *session);
