/* A cup, in words. The players' screens and the big screen share these. */
#pragma once

#include "client/screens/ui/notice.h"
#include "client/session/cup_view.h"

/* Such as 7:05. */
Text minutes_and_seconds(int seconds);

/* A heading, such as "Heats". */
Text cup_stage_text(const Language *language, const CupView *cup);
/* What the cup is waiting for, with the time if its clock is running. */
Text cup_clock_text(const Language *language, const CupView *cup);
/* Such as "12 minutes of heats · First to 5". */
Text cup_plan_text(const Language *language, CupPlan plan);

/* One line on the order of the standings. */
Text cup_ranking_text(const Language *language);
/* How a match is kept from holding the cup up. */
Text cup_match_rules_text(const Language *language, CupPlan plan);

/* Empty for ROUND_HEATS. */
Text cup_round_text(const Language *language, CupRound round);
/* Wins less losses, with its sign. */
Text cup_score_text(const CupRow *row);
/* With a mark if it is a bot's. */
Text cup_name_text(const Language *language, const CupRow *row);
