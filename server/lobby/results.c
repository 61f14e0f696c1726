#include "server/lobby/parts.h"
#include "shared/net/player_key.h"

static int computer_rating(const Court *court, Side computer) {
    const int played = court_points_played(court);
    if (played == 0 || court->match.computer_played[side_other(computer)]) {
        return 0;
    }
    return court->match.rating_sum / played;
}

MatchResult result_of(const Court *court) {
    const Match *match = &court->match;
    const Score *score = &match_last_event(match)->score;
    const bool forfeit = court->forfeited != SIDE_NONE;
    MatchResult result = {.id = court->match_id,
                          .winner = forfeit ? side_other(court->forfeited) : score_leader(*score),
                          .forfeit = forfeit,
                          .series_over = court_series_is_over(court),
                          .even_paddles =
                              match->rules.paddles[SIDE_LEFT] == match->rules.paddles[SIDE_RIGHT],
                          .longest_rally = match->longest_rally,
                          .order = match->order};
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Contestant *contestant = &court->contestants[side];
        result.names[side] = contestant->name;
        result.bots[side] = contestant->bot;
        result.points[side] = score->points[side];
        result.computer_played[side] = match->computer_played[side];
        if (key_hash_is_set(&contestant->person)) {
            result.people[side] = person_id(&contestant->person);
        } else if (!match->two_players) {
            result.level = match->level;
            result.computer_rating = computer_rating(court, side);
        }
    }
    return result;
}

static void report(Lobby *lobby, const Court *court, const MatchResult *result) {
    LobbyEvent event = {.kind = LOBBY_MATCH_ENDED,
                        .room = court->room->id,
                        .result = result,
                        .score = match_last_event(&court->match)->score,
                        .winner = result->winner,
                        .forfeit = result->forfeit};
    for (Side side = 0; side < SIDE_NONE; side++) {
        event.players[side] = result->people[side] != 0 ? result->names[side].text : NULL;
        event.computer_played |= result->computer_played[side];
    }
    lobby_report(lobby, event);
}

static void owe_to_player(Lobby *lobby, const Court *court, const MatchResult *result, Side side,
                          Micros now) {
    const Member *member = court->seats[side];
    const bool saw_it = member_has_paddle(member) && member_looking(member, now);
    const SavedRecord record = {
        .kind = RECORD_RESULT,
        .id = ++lobby->records_made,
        .is_new = true,
        .time_us = now,
        .result = {court->contestants[side].person, {*result, side, .missed = !saw_it}}};
    unsaved_add(lobby, &record);
    person_owe_result(lobby, &record);
}

/* The win goes to whoever began the match, even if they have since left their seat. */
static void count_win(const Court *court, Side winner) {
    for (Member *member = court->room->members; member != NULL; member = member->next) {
        if (!member->onlooker &&
            key_hash_equal(&member->person->hash, &court->contestants[winner].person)) {
            member->wins = (int)min64(member->wins + 1, WINS_LIMIT);
        }
    }
}

void result_take(Lobby *lobby, Court *court, Micros now) {
    const MatchResult result = result_of(court);
    report(lobby, court, &result);
    count_win(court, result.winner);
    table_take_result(lobby, court->room, &result);
    /* Records are one person's, of matches that can be won. */
    const bool for_records = !court->match.two_players && !rules_are_endless(court->match.rules);
    for (Side side = 0; side < SIDE_NONE && for_records; side++) {
        if (result.people[side] != 0) {
            owe_to_player(lobby, court, &result, side, now);
        }
    }
    if (court->room->format->take_result != NULL) {
        court->room->format->take_result(lobby, court, &result, now);
    }
}
