#include "tests/tools/bare_match.h"

enum { FRAME_TICKS = 2, GONE_TICKS = 70, SERVE_WAIT_TICKS = 70 };

void play_with_traits(Ai *computer, Traits traits) {
    computer->traits = traits;
    computer->delay = (Tick)ceilf(traits.delay_ms * TICKS_PER_SECOND / 1000);
}

void play_as_normal(Ai *computer) {
    play_with_traits(computer, traits_at(SKILL_NORMAL));
}

BarePlayer bare_computer(Side side, Level level, uint64_t seed) {
    BarePlayer player = {.paddle.y = PADDLE_START_Y};
    ai_start(&player.ai, side, level, seed);
    return player;
}

BarePlayer bare_bot(BotSkill skill, BotTrick trick, uint64_t seed) {
    BarePlayer player = {.is_bot = true, .paddle.y = PADDLE_START_Y};
    bot_start(&player.bot, skill, seed);
    teach_trick(&player.bot, trick);
    return player;
}

BareMatch bare_match(BarePlayer left, BarePlayer right, uint64_t seed) {
    return (BareMatch){.players = {left, right},
                       .score.target = POINTS_DEFAULT,
                       .serve_to = seed % 2 ? SIDE_LEFT : SIDE_RIGHT,
                       .serves = {~seed}};
}

void bare_set_rules(BareMatch *match, Rules rules) {
    match->rules = rules_resolve(rules, 0);
    match->score.target = match->rules.points;
    match->players[SIDE_LEFT].paddle.size = rules.paddles[SIDE_LEFT];
    match->players[SIDE_RIGHT].paddle.size = rules.paddles[SIDE_RIGHT];
}

static int bot_move(BareMatch *match, Side side, const Sight *now, Phase phase) {
    BarePlayer *player = &match->players[side];
    if (match->clock % FRAME_TICKS == 0) {
        RenderState render = {.time_us = ticks_to_us(match->clock),
                              .phase = phase,
                              .own = side,
                              .rules = match->rules,
                              .seats = {{.paddle_y = to_units(now->paddle_y[SIDE_LEFT])},
                                        {.paddle_y = to_units(now->paddle_y[SIDE_RIGHT])}},
                              .ball_visible = now->in_play,
                              .ball_x = to_units(now->ball.x),
                              .ball_y = to_units(now->ball.y)};
        const Ai *opponent = &match->players[side_other(side)].ai;
        render.seats[side_other(side)].level = opponent->level;
        render.seats[side_other(side)].tell = ai_tell(opponent);
        player->steering = bot_steer(&player->bot, &render);
    }
    const int limit = (int)(player->steering.speed * MOVE_LIMIT + 0.5F);
    const Fixed gap = (Fixed)(player->steering.target_y * UNIT) - player->paddle.y;
    return (int)clamp64(gap / PADDLE_STEP, -limit, limit);
}

int bare_computer_move(BarePlayer *player, const Sight *now) {
    if (player->sabotage != NULL) {
        player->sabotage(&player->ai);
    }
    const Sight *seen = eyes_look(&player->eyes, *now, ai_sight_delay(&player->ai));
    return ai_step(&player->ai, seen, player->paddle.y);
}

static void play_tick(BareMatch *match, Point ball, bool in_play, Phase phase) {
    BarePlayer *players = match->players;
    const Sight now = {
        .ball = ball,
        .paddle_y = {players[SIDE_LEFT].paddle.y, players[SIDE_RIGHT].paddle.y},
        .paddle_size = {match->rules.paddles[SIDE_LEFT], match->rules.paddles[SIDE_RIGHT]},
        .in_play = in_play};
    match->clock++;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        BarePlayer *player = &players[side];
        const int move =
            player->is_bot ? bot_move(match, side, &now, phase) : bare_computer_move(player, &now);
        player->paddle = paddle_step(player->paddle, move);
    }
    if (phase == PHASE_RALLY) {
        habit_trace_tick(&match->habits, ball.y, players[SIDE_LEFT].paddle.y);
        tell_trace_frame(&match->tells, ai_tell(&players[SIDE_LEFT].ai), ticks_to_us(match->clock));
        tally_motion(&match->tally, players[SIDE_LEFT].paddle.motion, SECOND / TICKS_PER_SECOND);
    }
}

/* True if it was returned, and then `flight` is the return. */
static bool play_flight(BareMatch *match, Flight *flight) {
    const Flight coming = *flight;
    for (Tick tick = 0; tick < flight_ticks(&coming); tick++) {
        play_tick(match, flight_position(&coming, tick * SUBTICKS), true, PHASE_RALLY);
    }
    BarePlayer *player = &match->players[coming.to];
    const bool hit = flight_return(&coming, player->paddle, flight);
    form_note_contact(&player->form, &coming, player->paddle, hit);
    if (coming.to == SIDE_LEFT) {
        tell_trace_contact(&match->tells, ticks_to_us(match->clock));
    } else if (!coming.serve) {
        tell_trace_landing(&match->tells, to_units(flight_end(&coming).y));
    }
    return hit;
}

Side bare_play_point(BareMatch *match) {
    if (score_winner(match->score) != SIDE_NONE) {
        match->score = (Score){.target = match->score.target};
        ai_match_started(&match->players[SIDE_LEFT].ai);
        ai_match_started(&match->players[SIDE_RIGHT].ai);
    }
    for (int tick = 0; tick < GONE_TICKS + SERVE_WAIT_TICKS; tick++) {
        play_tick(match, (Point){COURT_WIDTH / 2, COURT_HEIGHT / 2}, tick >= GONE_TICKS,
                  PHASE_POINT);
    }
    const int played = match->score.points[SIDE_LEFT] + match->score.points[SIDE_RIGHT];
    Flight flight = flight_serve(match->serve_to, played, &match->serves);
    flight.speed = match->rules.speed;
    int returns = 0;
    while (returns < TALLY_LONGEST && play_flight(match, &flight)) {
        habit_trace_return(&match->habits, &flight, match->players[SIDE_LEFT].paddle.y);
        returns++;
    }
    const Side winner = side_other(flight.to);
    match->serve_to = flight.to;
    match->score = score_after_point(match->score, winner);
    tally_point(&match->tally, winner == SIDE_LEFT, returns);
    ai_point_ended(&match->players[winner].ai, true);
    ai_point_ended(&match->players[flight.to].ai, false);
    return winner;
}

void bare_play_match(BareMatch *match) {
    do {
        bare_play_point(match);
    } while (score_winner(match->score) == SIDE_NONE);
}

Tally bare_levels_play(Level level, Level rival, int points, uint64_t seed, Sabotage *sabotage) {
    Tally sum = {0};
    Random seeds = {seed};
    while (sum.points < points) {
        const uint64_t next = random_next(&seeds);
        BareMatch match = bare_match(bare_computer(SIDE_LEFT, level, next + 1),
                                     bare_computer(SIDE_RIGHT, rival, next + 2), next);
        match.players[SIDE_LEFT].sabotage = sabotage;
        bare_play_match(&match);
        tally_add(&sum, &match.tally);
    }
    return sum;
}
