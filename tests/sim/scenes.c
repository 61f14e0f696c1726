#include "tests/sim/scenes.h"

Player *invite_guest(const Player *member, PlayerOptions options) {
    options.join.wish = WISH_ROOM;
    options.join.code = session_admission(member->session)->code;
    return world_add(member->world, options);
}

Duel duel_start(LobbyOptions lobby, PlayerOptions host, PlayerOptions guest) {
    Duel duel = {.world = world_create(lobby)};
    host.join.wish = WISH_CREATE;
    duel.host = world_add(duel.world, host);
    ASSERT_WITHIN(duel.world, 5 * SECOND, session_admission(duel.host->session) != NULL);
    duel.guest = invite_guest(duel.host, guest);
    ASSERT_WITHIN(duel.world, 20 * SECOND,
                  duel.guest->picture->phase == PHASE_RALLY &&
                      duel.host->picture->phase == PHASE_RALLY);
    return duel;
}

Steering steer_still(Player *player, const Picture *last) {
    (void)player;
    (void)last;
    return (Steering){0};
}

static const SeatPicture *far_seat(const Player *player) {
    return &player->picture->seats[side_other(player->picture->own)];
}

static bool plays(const Player *player) {
    const Picture *picture = player->picture;
    return picture->own != SIDE_NONE && !picture->seats[picture->own].computer;
}

bool faces_player(const Player *player) {
    return plays(player) && !far_seat(player)->computer;
}

bool faces_computer(const Player *player) {
    return plays(player) && far_seat(player)->computer && !far_seat(player)->stand_in;
}

int points_played(const Player *player) {
    return player->picture->score.points[SIDE_LEFT] + player->picture->score.points[SIDE_RIGHT];
}

bool same_score(const Player *a, const Player *b) {
    return points_played(a) == points_played(b) &&
           a->picture->score.points[SIDE_LEFT] == b->picture->score.points[SIDE_LEFT];
}
