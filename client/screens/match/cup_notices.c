#include "client/screens/match/cup_notices.h"

#include "client/screens/court/cup_text.h"
#include "client/screens/court/rules_text.h"

enum { LOW_CLOCK_S = 30 };

Text cup_place_text(const Language *language, const CupView *cup) {
    const CupRow *own = cup_view_own(cup);
    if (own == NULL || !cup_row_has_played(own)) {
        return NO_TEXT;
    }
    /* TRANSLATORS: the player's place in a cup, and how many are in it. */
    return tr(language, "You are No. %d of %d", cup->own_place, cup->count);
}

static Text listed_if_any(Text list, Text item) {
    return text_is_empty(&item) ? list : text_listed(list, item);
}

Text cup_summary_text(const Language *language, const CupView *cup) {
    const Text clock = cup->clock == CUP_CLOCK_HEATS ? cup_clock_text(language, cup) : NO_TEXT;
    return listed_if_any(listed_if_any(cup_stage_text(language, cup), clock),
                         cup_place_text(language, cup));
}

Notice cup_next_notice(const Language *language, const RenderState *render) {
    const CupView *cup = &render->room.cup;
    const CupRow *own = cup_view_own(cup);
    const CupRow *opponent = cup_view_opponent(cup, own);
    const bool can_enter = cup->stage == CUP_OPEN || cup->stage == CUP_HEATS;
    if (render->room.phase == ROOM_MATCH && render->own != SIDE_NONE) {
        return (Notice){0};
    }
    if (opponent != NULL && own->status != ENTRANT_PLAYING) {
        return (Notice){MINT, tr(language, "You play %s next.", opponent->name.text)};
    }
    if (can_enter && render->room.may[MAY_PLAY]) {
        return (Notice){INK, tr(language, "You are sitting out.")};
    }
    if (can_enter && own == NULL && cup->count == CUP_MOST_PLAYERS) {
        return (Notice){INK, tr(language, "The cup is full, so you are watching.")};
    }
    if (cup->stage == CUP_HEATS) {
        return (Notice){INK, tr(language, "Finding your next opponent…")};
    }
    return (Notice){0};
}

Notice cup_match_clock_notice(const Language *language, const RenderState *render) {
    const CountdownView clock = render->room.countdowns[SIDE_NONE];
    if (clock.kind == COUNTDOWN_MATCH) {
        return (Notice){GOLD, clock.seconds > LOW_CLOCK_S
                                  ? NO_TEXT
                                  : tr(language, "In %d s, whoever leads wins.", clock.seconds)};
    }
    if (render->room.cup.stage == CUP_SEMI_FINALS || render->room.cup.stage == CUP_FINAL) {
        return (Notice){GOLD, tr(language,
                                 "The next point wins. With none in %d s, %s wins for being placed "
                                 "higher.",
                                 clock.seconds, render->seats[SIDE_LEFT].name.text)};
    }
    return (Notice){
        GOLD, tr(language, "The next point wins. With none in %d s, it is a draw.", clock.seconds)};
}

Notice cup_footer_notice(const Language *language, const RenderState *render, bool brief) {
    const CountdownView clock = render->room.countdowns[SIDE_NONE];
    if (render->room.phase == ROOM_WARM_UP) {
        return (Notice){MUTED, tr(language, "Warm-up. No points count.")};
    }
    const Text summary = cup_summary_text(language, &render->room.cup);
    if (clock.kind != COUNTDOWN_MATCH) {
        return (Notice){MUTED, brief ? cup_stage_text(language, &render->room.cup) : summary};
    }
    /* TRANSLATORS: the time that is left in this match, such as 1:45. */
    const Text left = tr(language, "Match clock %s", minutes_and_seconds(clock.seconds).chars);
    return (Notice){MUTED, brief ? left : text_listed(left, summary)};
}
