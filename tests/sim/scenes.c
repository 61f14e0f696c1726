#include "tests/sim/scenes.h"

#include <string.h>

Player *invite_guest(const Player *member, PlayerOptions options) {
    options.join.mode = JOIN_ROOM;
    options.join.code = session_admission(member->session)->code;
    return world_add(member->world, options);
}

Player *open_room(World *world, Rules rules, PlayerOptions options) {
    options.join.mode = JOIN_CREATE;
    options.join.rules = rules;
    Player *host = world_add(world, options);
    ASSERT_WITHIN(world, 5 * SECOND, session_admission(host->session) != NULL);
    return host;
}

Duel duel_start(LobbyOptions lobby, PlayerOptions host, PlayerOptions guest) {
    Duel duel = {.world = world_create(lobby)};
    duel.host = open_room(duel.world, host.join.rules, host);
    duel.guest = invite_guest(duel.host, guest);
    ASSERT_WITHIN(duel.world, 20 * SECOND,
                  duel.guest->render->phase == PHASE_RALLY &&
                      duel.host->render->phase == PHASE_RALLY);
    return duel;
}

Duel quick_duel_start(LobbyOptions lobby, PlayerOptions host, PlayerOptions guest) {
    Duel duel = {.world = world_create(lobby)};
    duel.host = world_add(duel.world, host);
    ASSERT_WITHIN(duel.world, 5 * SECOND, session_admission(duel.host->session) != NULL);
    duel.guest = world_add(duel.world, guest);
    ASSERT_WITHIN(duel.world, 20 * SECOND,
                  faces_player(duel.host) && duel.guest->render->phase == PHASE_RALLY &&
                      duel.host->render->phase == PHASE_RALLY);
    return duel;
}

Steering steer_still(Player *player, const RenderState *last) {
    (void)player;
    (void)last;
    return (Steering){0};
}

bool request(const Player *player, RequestKind kind) {
    return session_request(player->session, (Request){.kind = kind});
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

bool same_people(const Player *a, const Player *b) {
    bool same = a->render->room.people_count == b->render->room.people_count;
    for (int i = 0; same && i < a->render->room.people_count; i++) {
        const RoomPerson *first = &a->render->room.people[i];
        const RoomPerson *second = &b->render->room.people[i];
        same = first->id == second->id && first->place == second->place &&
               first->wins == second->wins && strcmp(first->name.text, second->name.text) == 0;
    }
    return same;
}
