#include "tests/sim/duel.h"

#include "server/lobby/state.h"

#include <stdlib.h>

static const Micros VISIT_LIMIT_US = 36000 * SECOND;

typedef struct Visit {
    const Duel *duel;
    DuelResult *result;
    int matches, points; /* finished so far */
    Micros last_us;
    float last_y[2];
} Visit;

static bool counts(const Visit *visit, const RenderState *render) {
    return visit->duel->stand_in_after > 0 ? render->seats[side_other(render->own)].stand_in
                                           : visit->matches >= visit->duel->warm_up_matches;
}

static void alter_computer(const Duel *duel, const Player *player) {
    const Member *member =
        player->link < 0 ? NULL : player->world->lobby->links[player->link].member;
    if (member == NULL) {
        return;
    }
    Ai *computer = &member->court->match.seats[side_other(player->render->own)].ai;
    if (duel->sabotage != NULL) {
        duel->sabotage(computer);
    }
    Traits *traits = &computer->traits;
    traits->attack = duel->without == TECHNIQUE_ATTACK ? 0 : traits->attack;
    traits->reading = duel->without == TECHNIQUE_READING ? 0 : traits->reading;
    traits->deception = duel->without == TECHNIQUE_DECEPTION ? 0 : traits->deception;
}

static void follow_tells(TellTrace *trace, const RenderState *render) {
    tell_trace_frame(trace, render->seats[side_other(render->own)].tell, render->time_us);
    if ((render->cues & (CUE_HIT | CUE_MISS)) == 0) {
        return;
    }
    const int returns_before = render->rally - ((render->cues & CUE_HIT) != 0 ? 1 : 0);
    if (render->contact_side != render->own) {
        tell_trace_contact(trace, render->time_us);
    } else if (returns_before > 0) {
        tell_trace_landing(trace, render->ball_y);
    }
}

static void on_frame(Player *player, const RenderState *render) {
    Visit *visit = player->options.context;
    if (render->own == SIDE_NONE) {
        return;
    }
    alter_computer(visit->duel, player);
    for (Side side = 0; side < SIDE_NONE; side++) {
        Tally *tally = side == render->own ? &visit->result->bot : &visit->result->computer;
        const float y = render->seats[side].paddle_y;
        if (counts(visit, render) && render->phase == PHASE_RALLY) {
            tally_motion(tally, y - visit->last_y[side], render->time_us - visit->last_us);
        }
        if (counts(visit, render) && (render->cues & CUE_MISS)) {
            tally_point(tally, render->contact_side != side, render->rally);
        }
        visit->last_y[side] = y;
    }
    follow_tells(&visit->result->tells, render);
    visit->last_us = render->time_us;
    visit->points += (render->cues & CUE_MISS) != 0;
    visit->matches += (render->cues & CUE_MATCH_OVER) != 0;
}

static void must_happen(Micros took_us) {
    if (took_us == NEVER) {
        abort();
    }
}

static void play_computer(World *world, PlayerOptions options, const Visit *visit) {
    options.join = (Join){.mode = JOIN_COMPUTER, .level = visit->duel->level};
    Player *player = world_add(world, options);
    teach_trick(&player->bot, visit->duel->trick);
    must_happen(WORLD_RUN_UNTIL(world, VISIT_LIMIT_US, player->render->phase == PHASE_COUNTDOWN));
    const int64_t matches = visit->duel->warm_up_matches + max64(visit->duel->matches, 1);
    must_happen(WORLD_RUN_UNTIL(world, VISIT_LIMIT_US, visit->matches == matches));
}

static void play_stand_in(World *world, PlayerOptions options, const Visit *visit) {
    Player *leaver = world_add(world, (PlayerOptions){.skill = options.skill});
    world_add(world, options);
    must_happen(
        WORLD_RUN_UNTIL(world, VISIT_LIMIT_US, visit->points >= visit->duel->stand_in_after));
    world_remove(leaver, false);
    world_run(world, SEAT_HOLD_SECONDS * SECOND);
}

DuelResult duel_run(Duel duel) {
    DuelResult result = {0};
    Random seeds = {duel.seed};
    while (result.computer.points < duel.points) {
        const bool stand_in = duel.stand_in_after > 0;
        World *world = world_create((LobbyOptions){
            .seed = random_next(&seeds), .max_players = 2, .points = stand_in ? POINTS_LIMIT : 0});
        Visit visit = {.duel = &duel, .result = &result};
        const PlayerOptions options = {.link = duel.link,
                                       .frames_per_s = duel.frames_per_s,
                                       .skill = duel.skill,
                                       .context = &visit,
                                       .steer = duel.steer,
                                       .on_frame = on_frame};
        (stand_in ? play_stand_in : play_computer)(world, options, &visit);
        world_destroy(world);
    }
    return result;
}
