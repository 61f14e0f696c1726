#include "tests/sim/traffic.h"

#include <math.h>

Steering steer_with_keys(Player *player, const RenderState *last) {
    Steering steering = bot_steer(&player->bot, last);
    steering.speed = steering.speed > 0 ? 1 : 0;
    return steering;
}

Steering steer_with_a_mouse(Player *player, const RenderState *last) {
    bot_steer(&player->bot, last);
    const double seconds = (double)last->time_us / SECOND;
    const double wander = 20 * sin(7 * seconds) + 4 * sin(41 * seconds);
    return (Steering){player->bot.intended_y + (float)wander, 1};
}

PlayerTraffic traffic_measure(PlayerOptions options, int seconds) {
    World *world = world_create((LobbyOptions){.seed = 1});
    options.link = "city";
    options.skill = BOT_GOOD;
    const Player *player = world_add(world, options);
    world_add(world, options);
    world_run(world, seconds * SECOND);
    const PlayerTraffic traffic = {
        (double)player->sent.messages / seconds, (double)player->sent.bytes / seconds,
        (double)player->received.messages / seconds, (double)player->received.bytes / seconds};
    world_destroy(world);
    return traffic;
}
