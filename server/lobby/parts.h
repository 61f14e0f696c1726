/* What the files of this folder offer each other. Each calls only those that are listed before it.
 *
 * A function named *_apply_rules makes at most one change that is due, and returns true if it did.
 * Otherwise it notes in `deadline` when one next falls due. */
#pragma once

#include "server/lobby/state.h"

/* peer.c: the lobby's hooks, and its end of each link. */
void lobby_report(Lobby *lobby, LobbyEvent event);
void lobby_secure_random(Lobby *lobby, void *bytes, size_t size);
/* False if the message cannot be written. */
bool peer_send(Lobby *lobby, LinkId link, Message *message);
/* Says why, unless that is REFUSAL_NONE, and closes the link. */
void peer_close(Lobby *lobby, LinkId link, Refusal why);
void peer_forget(Lobby *lobby, LinkId link);

/* transitions.c: every change to a member's state or a room's phase. */
void room_wake(Lobby *lobby, Room *room, Micros now);
void room_set_phase(Room *room, RoomPhase phase, Micros now);
/* Freezes the match while no player is there to play it, and unfreezes it when one is. */
void room_update_freeze(Room *room, NextDeadline *deadline);
/* The member comes in as MEMBER_WATCHING. */
void member_enter(Lobby *lobby, Member *member, Room *room, Micros now);
void member_leave(Lobby *lobby, Member *member, Micros now);
/* Makes it MEMBER_ARRIVING in a vacant seat. */
void member_take_seat(Member *member, Side side, Micros now);
/* Any other transition. A state without a seat hands the member's paddle to the computer. */
void member_become(Member *member, MemberState state, Micros now);

/* member.c: a member's life, from its join until it leaves or its hold runs out. */
/* NULL when memory runs out. */
Member *member_create(Lobby *lobby, const Join *join, Ip address, Micros now);
/* Takes it out of its room, and closes any link. */
void member_destroy(Lobby *lobby, Member *member, Refusal reason, Micros now);
/* The same, for a member who is sent away, which is reported. */
void member_dismiss(Lobby *lobby, Member *member, Refusal reason, Micros now);
LobbyEvent member_event(const Member *member, LobbyEventKind kind);
void member_report(Lobby *lobby, const Member *member, LobbyEventKind kind);
/* Moves it to another room, as MEMBER_WATCHING. */
void member_move(Lobby *lobby, Member *member, Room *to, Micros now);
/* Gives it this name, or the nearest one that nobody else in its room has. */
void member_set_name(Member *member, const Name *name);
/* When its place is lost, unless it is heard from. */
Micros member_expires_us(const Member *member);
/* Closes a silent link, and gives up on a member who has not come back. True if it is gone. */
bool member_expire(Lobby *lobby, Member *member, NextDeadline *deadline);

/* signed_invites.c: keys that a server can recognise without having stored them. */
/* Makes a random key into one that is signed for this code. */
RoomKey signed_invite_key(const Lobby *lobby, RoomCode code, RoomKey random);
bool signed_invite_is_valid(const Lobby *lobby, RoomCode code, const RoomKey *key);
Token signed_invite_owner_key(const Lobby *lobby, const RoomKey *key);

/* invites.c: a private room's code and key. */
/* For a new room. False when memory runs out. */
bool invite_draw(Lobby *lobby, Room *room);
/* Gives a new room the invite of a dormant or restored one. */
void invite_adopt(Lobby *lobby, Room *room, const SavedInvite *invite);
/* Ends the room's invite, and draws another. */
void room_new_invite(Lobby *lobby, Room *room);
/* Frees the room's code for other rooms. */
void invite_unlist(Lobby *lobby, Room *room);
SavedInvite invite_of(const Room *room);
/* Reports the invite to the storage if it has changed, or in any case to `renew` it. */
void invite_keep(Lobby *lobby, Room *room, bool renew);
Lookup invite_find(Lobby *lobby, Peer *peer, const Join *join, JoinTarget *to);

/* saving.c: reporting a room to the storage, which forgets one that is empty. */
void saving_keep(Lobby *lobby, Room *room);
void saving_keep_if_changed(Lobby *lobby, Room *room);

/* room.c: opening and closing a room. */
/* NULL when memory runs out. */
Room *room_create(Lobby *lobby, RoomKind kind, Rules rules, Level level, Micros now);
void room_destroy(Lobby *lobby, Room *room, Refusal reason, Micros now);
/* A seat that no member has, or SIDE_NONE. */
Side room_vacant_side(const Room *room);

/* owner.c: who is in charge of a private room. */
void owner_update_moderator(Room *room);
/* True if someone at this address was removed a short while ago. */
bool owner_has_barred(const Room *room, Ip address, Micros now);
void owner_remove_person(Lobby *lobby, const Member *remover, uint32_t id, Micros now);

/* series.c: starting and ending matches, and counting who won them. */
/* Drops whatever is being played, and starts a new tally. */
void series_reset(Room *room, Micros now);
/* Starts the next match, or a warm-up, if every player is ready. */
bool series_start_match(Lobby *lobby, Room *room, Micros now);
/* Takes the points and the result that the referee has decided. */
void series_take_outcomes(Lobby *lobby, Room *room, Micros now);
void series_forfeit(Lobby *lobby, Room *room, Side side, Micros now);
void series_set_rules(Lobby *lobby, Room *room, Rules rules, Rotation rotation, Micros now);

/* absence.c: the stand-in, and unscored play while a player's link is down. */
bool absence_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline);
/* True if the opponent need not wait for this player any longer. */
bool absence_allows_ending(const Member *absent, Micros now);
/* When unscored play ends at the latest, or NEVER if there is none. */
Micros absence_ends_us(const Room *room);

/* time_out.c: breaks between points, in a private room. */
bool time_out_allowed(const Lobby *lobby, const Member *member);
void time_out_begin(Room *room, Micros now);
void time_out_release(Member *member, Micros now);
/* NEVER while there is none, or both players hold it and nobody is waiting. */
Micros time_out_ends_us(const Room *room);
bool time_out_apply_rules(Room *room, NextDeadline *deadline);

/* queue.c: whose turn it is, in a private room. */
/* Takes a vacant seat if nobody is ahead, and otherwise goes to the back of the queue. */
void queue_join(Member *member, Micros now);
void queue_answer_call(Member *member, Micros now);
/* True if this seat goes to someone in the queue before the next match. */
bool queue_claims_seat(const Room *room, Side side, Micros now);
bool queue_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline);

/* seats.c: when a newcomer gets the paddle, and when a match starts. */
bool seats_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline);

/* quick.c: pairing, unpairing and watching quick matches. */
bool quick_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline);
/* The room whose player wants an opponent, if any. The caller brings one. */
Room *quick_take_seeker(Lobby *lobby, Micros now);
/* A quick match that is being played, between two people if possible, or NULL. */
Room *quick_find_match_to_watch(const Lobby *lobby);

/* people.c: the page of the room's list of people that this member lacks. */
void people_fill_page(const Member *member, int first, PeoplePage *page);

/* room_state.c: what a member is told, and what it may do. */
RoomState room_state_of(const Lobby *lobby, const Member *member, Micros now);
void room_state_send_if_due(Lobby *lobby, Member *member, NextDeadline *deadline);

/* input.c: a member's moves, answers and requests. */
void input_take(Lobby *lobby, Member *member, const Input *input, Micros now);

/* run.c: applies all the rules to a room, and sends what is due. */
void room_run(Lobby *lobby, Room *room, Micros now);

/* idle.c: the passing of time in which someone did nothing. */
/* Whoever has been idle longest, if a newcomer to a full server may displace them, or NULL. */
Member *idle_find_longest(Lobby *lobby, Micros now);
/* If the process was stopped, moves every deadline on by as long. */
void idle_excuse_downtime(Lobby *lobby, Micros now);

/* restoring.c and moderation.c are declared in lobby.h and moderation.h. */

/* admission.c: who gets in, and to which room. */
void admission_decide(Lobby *lobby, LinkId link, const Join *join, Micros now);
