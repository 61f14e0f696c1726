/* Situations that several tests begin from, and plain ways to play. */
#pragma once

#include "tests/sim/world.h"
#include "tests/tools/testing.h"

/* Fails unless the condition comes to hold within the time. */
#define ASSERT_WITHIN(world, limit_us, condition)                                                  \
    do {                                                                                           \
        if (WORLD_RUN_UNTIL(world, limit_us, condition) > (limit_us)) {                            \
            fail_msg("seed %d: not within %s: %s", (int)(world)->seed, #limit_us, #condition);     \
        }                                                                                          \
    } while (0)

typedef struct Duel {
    World *world;
    Player *host, *guest;
} Duel;

/* Two players in a private room, run until their first rally. */
Duel duel_start(LobbyOptions lobby, PlayerOptions host, PlayerOptions guest);
/* The same in a quick match, where the host has the left seat. */
Duel quick_duel_start(LobbyOptions lobby, PlayerOptions host, PlayerOptions guest);
/* Adds a client that opens a private room, and runs until it has been let in. */
Player *open_room(World *world, Rules rules, PlayerOptions options);
/* Adds a client by the invite of the room that `member` is in. */
Player *invite_guest(const Player *member, PlayerOptions options);

Steering steer_still(Player *player, const RenderState *last);

/* A request that needs no values. */
bool request(const Player *player, RequestKind kind);

bool faces_player(const Player *player);
bool faces_computer(const Player *player);
int points_played(const Player *player);
bool same_score(const Player *a, const Player *b);
/* Both screens list the same people in the same order, with the same places and wins. */
bool same_people(const Player *a, const Player *b);
