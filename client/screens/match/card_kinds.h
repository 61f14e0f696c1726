/* Each card that can lie over a live match. One draws itself and takes the press; it leads to
 * another by setting MatchState.opened. */
#pragma once

#include "client/screens/match/state.h"

void menu_card(App *app, MatchState *match);
void result_card(App *app, MatchState *match);
void invite_card(App *app, MatchState *match);
void room_card(App *app, MatchState *match);
void phrases_card(App *app, MatchState *match);
void cup_card(App *app, MatchState *match);
void cup_plan_card(App *app, MatchState *match);
void cup_end_card(App *app, MatchState *match);
/* Answers RenderState.prompt. */
void prompt_card(App *app, MatchState *match);
/* Asks before MatchState.confirming. */
void confirm_card(App *app, MatchState *match);

/* A card hides the scoreboard, so each has the score near its top, while there is one. */
void card_score(App *app, const MatchState *match);
/* Begins a card with a title, the score and a paragraph. */
Container match_dialog(App *app, const MatchState *match, const char *id, Text title, Text text);
/* For a card that Esc does not close, so that a finger too can reach the match's menu. */
void menu_button(App *app, MatchState *match);
/* Makes this window the room's display. It is left out while the player has a match to play. */
void big_screen_button(App *app, MatchState *match);
/* The buttons that open the cards for phrases, the invite and the room, where those apply. */
void social_buttons(App *app, MatchState *match, bool with_invite);
/* Leads to the standings during a cup, and otherwise lets the owner start one. */
void cup_button(App *app, MatchState *match);
void open_cup_plan(App *app, MatchState *match);
/* Whether cup_card shows without being asked for. */
bool cup_has_card(const RenderState *render);
/* Whether prompt_card has something to ask. */
bool prompt_has_card(const RenderState *render);
/* Alone in a private room, and not warming up at the moment. */
bool waits_for_a_friend(const RenderState *render);
/* These ask first if somebody would lose by it. */
void leave_match(App *app, MatchState *match);
void sit_out(App *app, MatchState *match);
void ask_to_confirm(MatchState *match, Confirmation confirmation);
