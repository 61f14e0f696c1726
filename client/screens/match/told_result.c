#include "client/screens/match/told_result.h"

/* A rally's length is kept only where this screen saw that very point. */
static void reorder_points(const MatchResult *result, Scorecard *card) {
    const int played = result->points[SIDE_LEFT] + result->points[SIDE_RIGHT];
    const int seen = card->point_count;
    card->point_count = 0;
    for (int i = result->order.unknown;
         i < played && i < POINTS_ORDERED && card->point_count < SCORECARD_POINTS; i++) {
        const Side winner = point_order_winner(&result->order, i);
        const bool saw_it = i < seen && card->points[i].winner == winner;
        card->points[card->point_count++] =
            saw_it ? card->points[i] : (PlayedPoint){.winner = winner};
    }
}

void apply_told_result(const MatchResult *result, RenderState *ending, Scorecard *card) {
    if (result->id == 0 || ending->own_both || rules_are_endless(ending->rules)) {
        return;
    }
    ending->own = SIDE_NONE;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const bool computer = result->people[side] == 0;
        ending->seats[side] = (SeatRenderState){result->names[side], computer,
                                                .level = computer ? result->level : LEVEL_UNSET};
        ending->score.points[side] = result->points[side];
        ending->room.forfeited[side] = result->forfeit && result->winner == side_other(side);
        ending->room.computer_played[side] = result->computer_played[side];
        if (!computer && result->people[side] == ending->room.own_person) {
            ending->own = side;
        }
    }
    ending->winner = result->winner;
    ending->longest_rally = result->longest_rally;
    reorder_points(result, card);
}
