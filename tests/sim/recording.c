#include "tests/sim/recording.h"

#include "tests/sim/world.h"

static void on_frame(Player *player, const RenderState *render) {
    Recording *recording = player->options.context;
    if (!recording->over) {
        recording->record(recording, render);
        recording->over = render->phase == PHASE_OVER;
    }
}

const char *recording_make(Recording *recording) {
    World *world = world_create((LobbyOptions){.points = recording->points, .seed = 7});
    world_add(world, (PlayerOptions){.join.name = {"Bot"}, .link = "city", .skill = BOT_ACE});
    world_add(world, (PlayerOptions){.join.name = {"Бот №2"},
                                     .link = "city",
                                     .frames_per_s = recording->frames_per_s,
                                     .skill = BOT_ACE,
                                     .context = recording,
                                     .on_frame = on_frame});
    while (!recording->over) {
        world_run(world, SECOND);
    }
    world_destroy(world);
    const char *path = NULL;
    while (recorder_state(recording->recorder, &path) == SAVE_BUSY) {
        os_sleep_until(os_now_us() + MILLISECOND);
    }
    return path;
}
