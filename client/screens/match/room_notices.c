#include "client/screens/match/room_notices.h"

#include "client/screens/match/cup_notices.h"

static Text own_countdown(const Language *language, CountdownView countdown) {
    if (countdown.kind == COUNTDOWN_ANSWER) {
        return tr(language, "Answer within %d s, or you lose your seat.", countdown.seconds);
    }
    if (countdown.kind == COUNTDOWN_RETURN) {
        return tr(language, "Come back within %d s, or you lose your seat.", countdown.seconds);
    }
    return tr(language, "Come back within %d s, or the computer plays your points.",
              countdown.seconds);
}

static Text others_countdown(const Language *language, CountdownView countdown, const char *name) {
    if (countdown.kind == COUNTDOWN_ANSWER) {
        return tr(language, "%s has %d s to answer, or loses the seat.", name, countdown.seconds);
    }
    if (countdown.kind == COUNTDOWN_RETURN) {
        return tr(language, "%s has %d s to come back, or loses the seat.", name,
                  countdown.seconds);
    }
    return tr(language, "%s has %d s to come back, or points count again.", name,
              countdown.seconds);
}

static Text courts_countdown(const Language *language, const RenderState *render) {
    const CountdownView countdown = render->room.countdowns[SIDE_NONE];
    const RoomPerson *next = room_view_first_in(&render->room, PLACE_QUEUE);
    if (countdown.kind == COUNTDOWN_TIME_OUT) {
        return tr(language, "The match goes on in %d s.", countdown.seconds);
    }
    if (render->prompt == PROMPT_SEAT_OFFERED) {
        return tr(language, "Take the seat within %d s, or it goes to the next.",
                  countdown.seconds);
    }
    if (next == NULL) {
        return tr(language, "The next in the queue has %d s to take the seat.", countdown.seconds);
    }
    return tr(language, "%s has %d s to take the seat.", next->name.text, countdown.seconds);
}

Notice countdown_notice(const Language *language, const RenderState *render, Side side) {
    const CountdownView countdown = render->room.countdowns[side];
    /* Without a connection, what the server last said may no longer hold. */
    if (countdown.kind == COUNTDOWN_NONE || render->link_lost) {
        return (Notice){0};
    }
    if (countdown.kind == COUNTDOWN_MATCH || countdown.kind == COUNTDOWN_OVERTIME) {
        return cup_match_clock_notice(language, render);
    }
    if (in_cup(render) && side != SIDE_NONE) {
        return (Notice){GOLD, tr(language, "%s has %d s to come back, or forfeits.",
                                 render->seats[side].name.text, countdown.seconds)};
    }
    if (side == SIDE_NONE) {
        return (Notice){GOLD, courts_countdown(language, render)};
    }
    if (side == render->own) {
        return (Notice){ALARM, own_countdown(language, countdown)};
    }
    return (Notice){GOLD, others_countdown(language, countdown, render->seats[side].name.text)};
}

Notice missed_notice(const Language *language, const RoomView *room) {
    static const Msgid MISSED[MISSED_COUNT] = {
        [MISSED_TURN] =
            MSGID("Your turn came while you were away. You are still first in the queue."),
        [MISSED_PLAYED_ON] =
            MSGID("While you were away, the computer played for you, and the points "
                  "counted."),
        [MISSED_COUNTDOWN] =
            MSGID("The countdown ran out while you were away, so you lost your seat."),
        [MISSED_WAIT_ENDED] =
            MSGID("Your opponent stopped waiting for you, so you lost your seat."),
        [MISSED_OPPONENT_LEFT] = MSGID("Your opponent left while you were away."),
        [MISSED_FINALS] =
            MSGID("You were away, so your place in the finals went to someone else.")};
    if (room->cup.stage != CUP_NONE && room->missed == MISSED_COUNTDOWN) {
        return (Notice){GOLD,
                        tr(language, "You were away for too long, so you forfeited a match.")};
    }
    if (room->cup.stage != CUP_NONE && room->missed == MISSED_OPPONENT_LEFT) {
        return (Notice){0}; /* in a cup, everyone moves on after each match */
    }
    return (Notice){GOLD, tr_msgid(language, MISSED[room->missed])};
}

Notice missed_result_notice(const Language *language, const PlayerResult *told) {
    const MatchResult *result = &told->result;
    const Side other = side_other(told->own);
    const char *name = result->names[other].text;
    const int own_points = result->points[told->own];
    if (name[0] == '\0') {
        return (Notice){0};
    }
    if (result->winner == told->own) {
        return (Notice){MINT,
                        result->forfeit
                            ? tr(language, "While you were away, you beat %s by forfeit.", name)
                            : tr(language, "While you were away, you beat %s, %d–%d.", name,
                                 own_points, result->points[other])};
    }
    return (Notice){GOLD,
                    result->forfeit
                        ? tr(language, "While you were away, you lost to %s by forfeit.", name)
                        : tr(language, "While you were away, you lost to %s, %d–%d.", name,
                             own_points, result->points[other])};
}

static Text own_news(const Language *language, const RoomView *room, NewsKind kind) {
    if (kind == NEWS_LOST_SEAT && room->missed == MISSED_NOTHING) {
        return tr(language, "You lost your seat.");
    }
    if (kind == NEWS_SERIES_DROPPED) {
        return tr(language, "Your series is over, since a match began without you.");
    }
    return NO_TEXT;
}

Notice room_news_notice(const Language *language, const RoomView *room, const RoomNews *news) {
    const char *name = news->name.text;
    if (news->id == room->own_id) {
        return (Notice){GOLD, own_news(language, room, news->kind)};
    }
    /* A cup's card lists its people, and news of a whole class would keep moving that card. */
    if (room->cup.stage != CUP_NONE && news->kind != NEWS_REMOVED) {
        return (Notice){0};
    }
    switch (news->kind) {
    case NEWS_JOINED:
        return (Notice){MINT, tr(language, "%s joined.", name)};
    case NEWS_LEFT:
        return (Notice){INK, tr(language, "%s left.", name)};
    case NEWS_REMOVED:
        return (Notice){INK, tr(language, "%s was removed.", name)};
    case NEWS_SAT_OUT:
        return (Notice){INK, tr(language, "%s is sitting out.", name)};
    case NEWS_LOST_SEAT:
        return (Notice){INK, tr(language, "%s lost their seat.", name)};
    case NEWS_SERIES_DROPPED:
        return (Notice){INK, tr(language, "The series with %s is over, unfinished.", name)};
    default:
        return (Notice){0};
    }
}

Notice owner_notice(const Language *language, const RoomView *room) {
    const bool waiting = room->phase == ROOM_IDLE || room->phase == ROOM_WARM_UP;
    if (!waiting || room->cup.stage > CUP_OPEN || !room->owner_away ||
        room->may[MAY_CHANGE_INVITE]) {
        return (Notice){0};
    }
    return (Notice){INK, tr(language, "Whoever invited you is away just now.")};
}
