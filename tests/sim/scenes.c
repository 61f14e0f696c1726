#include "tests/sim/scenes.h"

Player *invite_guest(const Player *member, PlayerOptions options) {
    options.join.mode = JOIN_ROOM;
    options.join.code = session_admission(member->session)->code;
    return world_add(member->world, options);
}

Duel duel_start(LobbyOptions lobby, PlayerOptions host, PlayerOptions guest) {
    Duel duel = {.world = world_create(lobby)};
    host.join.mode = JOIN_CREATE;
    duel.host = world_add(duel.world, host);
    ASSERT_WITHIN(duel.world, 5 * SECOND, session_admission(duel.host->session) != NULL);
    duel.guest = invite_guest(duel.host, guest);
    ASSERT_WITHIN(duel.world, 20 * SECOND,
                  duel.guest->render->phase == PHASE_RALLY &&
                      duel.host->render->phase == PHASE_RALLY);
    return duel;
}

Steering steer_still(Player *player, const RenderState *last) {
    (void)player;
    (void)last;
    return (Steering){0};
}

static const SeatRenderState *remote_seat(const Player *player) {
    return &player->render->seats[side_other(player->render->own)];
}

static bool plays(const Player *player) {
    const RenderState *render = player->render;
    return render->own != SIDE_NONE && !render->seats[render->own].computer;
}

bool faces_player(const Player *player) {
    return plays(player) && !remote_seat(player)->computer;
}

bool faces_computer(const Player *player) {
    return plays(player) && remote_seat(player)->computer && !remote_seat(player)->stand_in;
}

int points_played(const Player *player) {
    return player->render->score.points[SIDE_LEFT] + player->render->score.points[SIDE_RIGHT];
}

bool same_score(const Player *a, const Player *b) {
    return points_played(a) == points_played(b) &&
           a->render->score.points[SIDE_LEFT] == b->render->score.points[SIDE_LEFT];
}
