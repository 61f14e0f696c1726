/* What the files of this folder offer each other. Each calls only those that are listed before it,
 * except through its room's Format.
 *
 * A function named *_apply_rules makes at most one change that is due, and returns true if it did.
 * Otherwise it notes in `deadline` when one next falls due. */
#pragma once

#include "server/lobby/state.h"

/* peer.c: the lobby's hooks, and its end of each link. */
void lobby_report(Lobby *lobby, LobbyEvent event);
void lobby_secure_random(Lobby *lobby, void *bytes, size_t size);
void peer_send(Lobby *lobby, LinkId link, Message *message);
/* Says why, unless that is REFUSAL_NONE, and closes the link. */
void peer_close(Lobby *lobby, LinkId link, Refusal why);
void peer_forget(Lobby *lobby, LinkId link);

/* unsaved.c: changes on their way to the storage. */
/* False when memory runs out. */
bool record_list_add(RecordList *list, const SavedRecord *record);
void unsaved_add(Lobby *lobby, const SavedRecord *record);
/* Clears the padding too, so that records can be compared as bytes. */
void record_begin(SavedRecord *record, RecordKind kind, uint32_t id, const Room *room);
/* Reports `record` if it differs from `saved`, which it then replaces. */
void unsaved_update(Lobby *lobby, SavedRecord *saved, const SavedRecord *record);
/* Does nothing if `saved` was never reported. */
void unsaved_delete(Lobby *lobby, SavedRecord *saved);
/* Hands all that has been reported to the storage, together. */
void unsaved_flush(Lobby *lobby);

/* persons.c: everyone whom the lobby knows, and the results that have yet to reach them. */
bool key_hash_equal(const KeyHash *a, const KeyHash *b);
bool key_hash_is_set(const KeyHash *hash);
Person *person_find(const Lobby *lobby, const KeyHash *hash);
/* Makes the member that person's. False when memory runs out. */
bool person_add_member(Lobby *lobby, const KeyHash *hash, Member *member);
void person_remove_member(Lobby *lobby, Member *member);
/* Keeps a RECORD_RESULT until its person confirms it. */
void person_owe_result(Lobby *lobby, const SavedRecord *record);
void person_confirm_result(Lobby *lobby, Person *person, uint64_t id);
void persons_forget_old_results(Lobby *lobby, Micros now);

/* people.c: a room's list of people, and its news. */
void people_update_list(Room *room);
void people_unlist(Member *member);
/* Fills in the number. */
void people_add_news(Lobby *lobby, Room *room, RoomNews news);
void people_tell_of(Lobby *lobby, const Member *member, NewsKind kind);
/* For a client that is new to the room: it is sent each list whole, and only the news to come. */
void people_start_sending(const Member *member);

/* countdown.c: deadlines that are shown. */
/* Call on every pass while the wait lasts: the first call starts it. True once it has run out. */
bool countdown_run(Countdown *countdown, CountdownKind kind, Micros length_us,
                   NextDeadline *deadline);
void countdown_stop(Countdown *countdown);
bool countdown_has_run_out(const Countdown *countdown, Micros now);

/* transitions.c: every change to a member's state or a court's phase. */
void room_wake(Lobby *lobby, Room *room, Micros now);
void court_wake(Lobby *lobby, Court *court, Micros now);
void court_set_phase(Court *court, RoomPhase phase, Micros now);
/* Freezes the match while no player is there to play it, and unfreezes it when one is. */
void court_update_freeze(Court *court, NextDeadline *deadline);
/* The member comes in as MEMBER_WATCHING, at the room's first court. */
void member_enter(Lobby *lobby, Member *member, Room *room, Micros now);
void member_leave(Lobby *lobby, Member *member, Micros now);
/* Shows a member without a seat another court of its room. */
void member_watch(Lobby *lobby, Member *member, Court *court, Micros now);
/* Makes a member without a seat MEMBER_ARRIVING in a vacant one. */
void member_take_seat(Lobby *lobby, Member *member, Court *court, Side side, Micros now);
/* Any other transition. A state without a seat hands the member's paddle to the computer. */
void member_become(Lobby *lobby, Member *member, MemberState state, Micros now);
/* Keeps this for the member's return, unless it is looking now. */
void member_note_missed(Member *member, Missed missed, Micros now);

/* dismissals.c: who was sent away, so that they can be told why, and kept out. */
/* When the oldest is to be forgotten, or NEVER. */
Micros dismissals_due_us(const Lobby *lobby);
void dismissals_forget_old(Lobby *lobby, Micros now);
/* `address` is barred from the member's room too, unless it is all zero. */
void dismissals_add(Lobby *lobby, const Member *member, Refusal reason, Ip address, Micros now);
/* Why a rejoin finds no place: the reason for a dismissal, or REFUSAL_SEAT_GONE. */
Refusal dismissals_explain(const Lobby *lobby, const Join *join, const KeyHash *person, Micros now);
/* True if this person, or someone at this address, was removed from the room a short while ago. */
bool dismissals_bar(const Lobby *lobby, RoomCode code, const KeyHash *person, Ip address,
                    Micros now);
void dismissals_change_code(Lobby *lobby, RoomCode from, RoomCode to);

/* member.c: a member's life, from its join until it is forgotten. */
/* With no client, and in no room. A NULL token is drawn. NULL when memory runs out. */
Member *member_create(Lobby *lobby, const KeyHash *person, const Token *token);
/* Gives it a client, which has no link yet. False when memory runs out. */
bool member_add_client(Lobby *lobby, Member *member, Ip address, Micros now);
/* For a member of a room, who has no client. Past the limits, whoever has been gone longest is
 * then forgotten by the next members_forget_old. */
void member_remember(Lobby *lobby, Member *member, Micros heard_us, Micros now);
/* Takes it out of its room, and closes any link. */
void member_destroy(Lobby *lobby, Member *member, Refusal reason, Micros now);
/* Closes any link and ends its client. The room remembers it if its format keeps places. */
void member_let_go(Lobby *lobby, Member *member, Refusal reason, Micros now);
/* It has chosen to leave. It gives up any seat, and is remembered if it has anything else. */
void member_quit(Lobby *lobby, Member *member, Refusal reason, Micros now);
/* It is sent away and forgotten. `barred` is as for dismissals_add. */
void member_dismiss(Lobby *lobby, Member *member, Refusal reason, Ip barred, Micros now);
LobbyEvent member_event(const Member *member, LobbyEventKind kind);
void member_report(Lobby *lobby, const Member *member, LobbyEventKind kind);
/* Moves it to another room, as MEMBER_WATCHING. */
void member_move(Lobby *lobby, Member *member, Room *to, Micros now);
/* Gives it this name, or the nearest one that nobody else in its room has. */
void member_set_name(Member *member, const Name *name);
/* When its client is let go, unless it is heard from. */
Micros member_expires_us(const Member *member);
/* Closes a silent link, and lets go of a client that has not come back. True if it did that. */
bool member_expire(Lobby *lobby, Member *member, NextDeadline *deadline);
void members_forget_old(Lobby *lobby, Micros now);

/* table.c: a private room's table. Asking for a row that is not there changes nothing. */
/* For a new room. `rows` is as LobbyStorage.find_invite gives it, and is copied. */
void table_adopt(Room *room, const SavedTable *saved, const TableRow *rows);
void table_restore_row(Room *room, int slot, TableRow row);
/* Counts a match between two people. */
void table_take_result(Lobby *lobby, Room *room, const MatchResult *result);
void table_add_cup(Lobby *lobby, Room *room, const KeyHash *champion, Micros now);
/* Gives the member's row the name that it has now. */
void table_follow_name(Lobby *lobby, const Member *member);
void table_remove_row(Lobby *lobby, Room *room, PersonId person);
void table_merge_rows(Lobby *lobby, Room *room, const PersonId people[2]);
void table_new_season(Lobby *lobby, Room *room);

/* signed_invites.c: keys that a server can recognise without having stored them. */
/* Makes a random key into one that is signed for this code. */
RoomKey signed_invite_key(const Lobby *lobby, RoomCode code, RoomKey random);
bool signed_invite_is_valid(const Lobby *lobby, RoomCode code, const RoomKey *key);
Token signed_invite_owner_key(const Lobby *lobby, const RoomKey *key);

/* invites.c: a private room's code and key. */
/* For a new room. False when memory runs out. */
bool invite_draw(Lobby *lobby, Room *room);
/* Gives a new room the invite of a stored one. */
void invite_adopt(Lobby *lobby, Room *room, const SavedInvite *invite);
/* Ends the room's invite, and draws another. */
void room_new_invite(Lobby *lobby, Room *room);
/* Frees the room's code for other rooms. */
void invite_unlist(Lobby *lobby, Room *room);
SavedInvite invite_of(const Room *room);
/* Reports the invite to the storage if it has changed, or in any case to `renew` it. */
void invite_keep(Lobby *lobby, Room *room, bool renew);
Lookup invite_find(Lobby *lobby, Peer *peer, const Join *join, JoinTarget *to);

/* cup_saving.c: a room's cup in the storage. The first two do nothing if it has none. */
void cup_save(Lobby *lobby, Room *room);
void cup_forget_saved(Lobby *lobby, Room *room);
/* Takes a RECORD_CUP, and then each RECORD_ENTRANT. False if the record makes no sense. */
bool cup_restore(Room *room, const SavedRecord *record, Micros now);

/* saving.c: reporting what has changed to the storage, which forgets a room with no members. */
void saving_keep_room(Lobby *lobby, Room *room);
void saving_keep_score(Lobby *lobby, Court *court);

/* owner.c: who is in charge of a private room. */
/* True if the join comes from the room's owner, by their key or by the room's owner key. */
bool owner_recognise(const Room *room, const KeyHash *person, const Join *join);
bool owner_of_invite(const SavedInvite *invite, const KeyHash *person, const Join *join);
void owner_update(Room *room);
void owner_remove_person(Lobby *lobby, const Member *remover, uint32_t id, Micros now);

/* room.c: opening and closing rooms and courts. */
/* With one court. NULL when memory runs out. */
Room *room_create(Lobby *lobby, RoomKind kind, const Format *format, Rules rules, Level level,
                  Micros now);
void room_destroy(Lobby *lobby, Room *room, Refusal reason, Micros now);
/* Brings all that follows from the room's state up to date, if that has changed: who is in charge,
 * who watches what, the list of people, and the storage. True if it had. */
bool room_publish(Lobby *lobby, Room *room);
/* Adds a court after the room's others. NULL when memory runs out. */
Court *court_open(Lobby *lobby, Room *room, Micros now);
/* Not the room's only court. Everyone at it goes to the first as a watcher, and a match in play is
 * dropped with no result. */
void court_close(Lobby *lobby, Court *court, Micros now);

/* results.c: the one place through which a match's result goes. */
/* For a court whose match has ended. */
MatchResult result_of(const Court *court);
/* Hands it to the log, the table, the two players' records and the format. */
void result_take(Lobby *lobby, Court *court, Micros now);

/* series.c: starting and ending matches, and counting who won them. */
/* True if whoever sits there began the latest scored match in that seat. */
bool series_has_contestant(const Court *court, Side side);
/* Drops whatever is being played, and waits for the next match. */
void series_stop_play(Court *court, Micros now);
/* Starts the next match, or a warm-up, if every player is ready and looking. */
bool series_start_match(Lobby *lobby, Court *court, Micros now);
/* Judges any contact that is due, and takes the points and the result. Returns when the referee is
 * next due. */
Micros series_advance(Lobby *lobby, Court *court, Micros now);
/* Does nothing unless a match is under way. */
void series_forfeit(Lobby *lobby, Court *court, Side side, Micros now);
/* Ends a match that is under way, in favour of score_leader. */
void series_end_on_time(Lobby *lobby, Court *court, Micros now);
/* Brings the room's next rules in at once, where no score stands in their way. */
void series_apply_next_rules(Lobby *lobby, Room *room, Micros now);

/* absence.c: the stand-in, and unscored play while a player is not looking. */
bool absence_apply_rules(Lobby *lobby, Court *court, NextDeadline *deadline);
/* True if the opponent need not wait for this player any longer. */
bool absence_allows_ending(const Member *absent, Micros now);
/* When that seat's stand-in starts to play for points, or NEVER. */
Micros absence_ends_us(const Court *court, Side side);

/* time_out.c: breaks between points. */
bool time_out_allowed(const Lobby *lobby, const Member *member);
void time_out_begin(Court *court, Micros now);
bool time_out_apply_rules(Court *court, NextDeadline *deadline);

/* seats.c: when a newcomer gets the paddle, when a match starts, and losing a seat. */
bool seats_apply_rules(Lobby *lobby, Court *court, NextDeadline *deadline);
/* Someone left a match between two people after its first point, and the computer is finishing it.
 */
bool seats_finishing_for_leaver(const Court *court, Side side);
/* Shows how long this seat's player has left to answer or to return, if the court is waiting for
 * them. Call it on every pass in which the format will not wait for ever. True once time is up. */
bool seats_count_down(Court *court, Side side, NextDeadline *deadline);
/* Takes the seat from a player who kept others waiting, and tells everyone why. */
void seats_take_away(Lobby *lobby, Member *member, Missed why, Micros now);

/* queue.c: winner stays on, and taking turns. */

/* quick.c: pairing, unpairing and watching quick matches. */
/* The room whose player wants an opponent, if any. The caller brings one. */
Room *quick_take_seeker(Lobby *lobby, Micros now);
/* A quick match that is being played, between two people if possible, or NULL. */
Room *quick_find_match_to_watch(const Lobby *lobby);

/* cup.c: a cup for the whole room. cup.h has the rest. */
/* Stops all play, and lets people gather. For a cup that is open already, changes its plan. */
void cup_open(Lobby *lobby, Room *room, CupPlan plan, Micros now);
/* One of the cup's requests, which has been found to be allowed. */
void cup_take_request(Lobby *lobby, Room *room, const Request *request, Micros now);
/* The server was stopped for this long. */
void cup_excuse(Room *room, Micros downtime_us);
/* When the cup's clock runs out. The room has a cup. */
Micros cup_clock_ends_us(const Room *room);

/* formats.c: which format a room has. */
const Format *format_for(RoomKind kind, Rotation rotation);

/* room_state.c: what a member is told, and what it may do. */
RoomState room_state_of(const Lobby *lobby, const Member *member, Micros now);
/* For the RoomState that the member's stream has. */
void room_state_fill_roster(const Lobby *lobby, const Member *member, Roster *roster, Micros now);

/* sending.c: a member's snapshots, pages and results. */
void sending_serve(Lobby *lobby, Member *member, NextDeadline *deadline);

/* input.c: a member's moves, answers and requests. */
void input_take(Lobby *lobby, Member *member, const Input *input, Micros now);

/* run.c: applies all the rules to a court or room, and sends what is due. */
void court_run(Lobby *lobby, Court *court, Micros now);
void room_run(Lobby *lobby, Room *room, Micros now);

/* idle.c: the passing of time in which someone did nothing. */
/* Whoever has been idle longest, if a newcomer to a full server may displace them, or NULL. */
Member *idle_find_longest(Lobby *lobby, Micros now);
/* If the process was stopped, moves every deadline on by as long. */
void idle_excuse_downtime(Lobby *lobby, Micros now);

/* restoring.c and moderation.c are declared in lobby.h and moderation.h. */

/* gate.c: the checks at the door. */
Refusal gate_check_password(Lobby *lobby, const Peer *peer, const Join *join, Micros now);
Refusal gate_check_invite(Lobby *lobby, const Peer *peer, const Join *join, Lookup lookup,
                          Micros now);
bool gate_address_is_full(const Lobby *lobby, Ip address);
/* Whether the server can take one more client from this peer. */
Refusal gate_check_space(Lobby *lobby, const Peer *peer, Micros now);
/* After that check has passed: on a full server, lets go of whoever has been idle longest. */
void gate_make_space(Lobby *lobby, Micros now);
/* The ticket that the join came with, if it is good, or else a new one. */
Ticket gate_ticket_for(const Lobby *lobby, const Join *join);

/* attaching.c: joining a link to a member. */
/* The member has a client, with no link. */
void attach_link(Lobby *lobby, LinkId link, Member *member, const Join *join, Micros now);
/* Gives a member's place to the join, or says why not. */
Refusal attach_again(Lobby *lobby, LinkId link, Member *member, const Join *join, Micros now);
/* True if another program is using the member at this moment. */
bool attach_is_in_use(const Member *member, const Join *join, Micros now);

/* admission.c: who gets in, and to which room. */
void admission_decide(Lobby *lobby, LinkId link, const Join *join, Micros now);
