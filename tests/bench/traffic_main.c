/* One player's messages each way, by what steers the paddle, over an hour of virtual play. */
#include "shared/cli/cli.h"
#include "tests/sim/world.h"

#include <math.h>

enum { SECONDS = 3600 };

/* The bot's strokes, at the one speed that a key has. */
static Steering with_keys(Player *player, const RenderState *last) {
    Steering steering = bot_steer(&player->bot, last);
    steering.speed = steering.speed > 0 ? 1 : 0;
    return steering;
}

/* The dearest hand there is: it never rests, and its speed differs in every frame. */
static Steering with_a_mouse(Player *player, const RenderState *last) {
    bot_steer(&player->bot, last);
    const double seconds = (double)last->time_us / SECOND;
    const double wander = 20 * sin(7 * seconds) + 4 * sin(41 * seconds);
    return (Steering){player->bot.intended_y + (float)wander, 1};
}

static void measure(const char *name, Steering (*steer)(Player *, const RenderState *)) {
    World *world = world_create((LobbyOptions){.seed = 1});
    const PlayerOptions options = {.link = "city", .skill = BOT_GOOD, .steer = steer};
    const Player *player = world_add(world, options);
    world_add(world, options);
    world_run(world, SECONDS * SECOND);
    cli_print("%s %f %f %f %f", name, (double)player->sent.messages / SECONDS,
              (double)player->sent.bytes / SECONDS, (double)player->received.messages / SECONDS,
              (double)player->received.bytes / SECONDS);
    world_destroy(world);
}

int main(void) {
    measure("keys", with_keys);
    measure("mouse", with_a_mouse);
    return 0;
}
