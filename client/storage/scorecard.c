#include "client/storage/scorecard.h"

static void add_point(Scorecard *card, Side winner, Micros now) {
    card->current.winner = winner;
    card->current.end_us = now;
    if (card->point_count == 0 || card->current.rally > card->best.rally) {
        card->best = card->current;
    }
    if (card->point_count < SCORECARD_POINTS) {
        card->points[card->point_count++] = card->current;
    }
    card->won[winner]++;
    card->current = (PlayedPoint){.serve_us = now};
}

/* For a miss that was drawn, and that the server then ruled a hit. */
static void remove_point(Scorecard *card, Side winner) {
    card->won[winner]--;
    if (card->point_count > 0) {
        card->current = card->points[--card->point_count];
    }
}

/* Points come from the score and not from cues, since a lost link may hide some of them. */
void scorecard_frame(Scorecard *card, const RenderState *render) {
    if (begins_match(render)) {
        *card = (Scorecard){0};
    }
    if (render->cues & CUE_SERVE) {
        card->current = (PlayedPoint){.serve_us = render->time_us};
    }
    const Side hitter = render->contact_side;
    if (render->cues & CUE_HIT && hitter != SIDE_NONE) {
        card->current.rally = render->rally;
        card->returns[hitter]++;
        card->fastest_return[hitter] = fmaxf(card->fastest_return[hitter], render->ball_speed);
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const int points = render->score.points[side];
        for (int i = 0; card->won[side] != points && i < SCORECARD_POINTS; i++) {
            if (card->won[side] < points) {
                add_point(card, side, render->time_us);
            } else {
                remove_point(card, side);
            }
        }
    }
}
