#include "client/storage/replay_data.h"

#include "shared/game/flight.h"

#include <math.h>

/* Files hold these numbers. Renumbering any of them needs a new format version that translates. */
_Static_assert(PHASE_COUNTDOWN == 2 && PHASE_OVER == 6 && SIDE_NONE == 2, "stored in replays");
_Static_assert(LEVEL_CLASSIC == 1 && LEVEL_ADAPTIVE == 6 && LEVEL_LAST_RIVAL == 14,
               "stored in replays");
_Static_assert(STANCE_RECOVERING == 1 && STANCE_ATTACKING == 4, "stored in replays");
_Static_assert(BALL_SLOW == 1 && BALL_ENDLESS == 3, "stored in replays");
_Static_assert(PADDLE_SMALL == 1 && PADDLE_WALL == 3, "stored in replays");
_Static_assert(CUE_SERVE == 1 << 1 && CUE_ATTACK == 1 << 7, "stored in replays");

enum {
    /* Leaves out the cues that called for the player's attention. */
    MATCH_CUES = 2 * CUE_ATTACK - 1,
    /* Steps in a court unit, and in a second of the countdown. */
    PLACE = 8,
    COUNTDOWN = 1024,
    /* In court units a second. Anything faster is the ball being put back on the centre line. */
    JUMP_SPEED = 8000,
};

typedef enum Kind {
    KIND_BALL,      /* a float that moves in lines, and jumps when the ball is put back */
    KIND_COUNTDOWN, /* a float that falls in a line, and jumps when it starts again */
    KIND_LINE,      /* a float that moves in lines */
    KIND_FLOAT,     /* this and the rest keep their value until it changes */
    KIND_NUMBER,    /* an int or an enum */
    KIND_FLAG,
    KIND_NAME, /* whether the seat shows its name, which is in the replay's info */
    KIND_CUES,
} Kind;

typedef struct Part {
    size_t offset;
    Kind kind;
    TrackRange range;
    int scale;
} Part;

#define AT(field) offsetof(RenderState, field)
#define ANY_PLACE {-4096 * PLACE, 4096 * PLACE}, PLACE
#define ANY_SPEED {0, 16384 * PLACE}, PLACE
#define UP_TO(high) {0, (high)}, 1

/* In the order of the file. */
static const Part PARTS[REPLAY_TRACKS] = {
    {AT(ball_x), KIND_BALL, ANY_PLACE},
    {AT(ball_y), KIND_BALL, ANY_PLACE},
    {AT(seats[0].paddle_y), KIND_LINE, ANY_PLACE},
    {AT(seats[1].paddle_y), KIND_LINE, ANY_PLACE},
    {AT(countdown_s), KIND_COUNTDOWN, {0, 60 * COUNTDOWN}, COUNTDOWN},
    {AT(phase), KIND_NUMBER, {PHASE_COUNTDOWN, PHASE_OVER}, 1},
    {AT(score.points[0]), KIND_NUMBER, UP_TO(REPLAY_COUNT_LIMIT)},
    {AT(score.points[1]), KIND_NUMBER, UP_TO(REPLAY_COUNT_LIMIT)},
    {AT(winner), KIND_NUMBER, UP_TO(SIDE_NONE)},
    {AT(ball_visible), KIND_FLAG, UP_TO(1)},
    {AT(ball_speed), KIND_FLOAT, ANY_SPEED},
    {AT(top_speed), KIND_FLOAT, ANY_SPEED},
    {AT(pace), KIND_NUMBER, UP_TO(255)},
    {AT(rally), KIND_NUMBER, UP_TO(REPLAY_COUNT_LIMIT)},
    {AT(longest_rally), KIND_NUMBER, UP_TO(REPLAY_COUNT_LIMIT)},
    {AT(contact_side), KIND_NUMBER, UP_TO(SIDE_NONE)},
    {AT(seats[0].name), KIND_NAME, UP_TO(1)},
    {AT(seats[1].name), KIND_NAME, UP_TO(1)},
    {AT(seats[0].computer), KIND_FLAG, UP_TO(1)},
    {AT(seats[1].computer), KIND_FLAG, UP_TO(1)},
    {AT(seats[0].stand_in), KIND_FLAG, UP_TO(1)},
    {AT(seats[1].stand_in), KIND_FLAG, UP_TO(1)},
    {AT(seats[0].stance), KIND_NUMBER, UP_TO(STANCE_ATTACKING)},
    {AT(seats[1].stance), KIND_NUMBER, UP_TO(STANCE_ATTACKING)},
    {AT(own), KIND_NUMBER, UP_TO(SIDE_NONE)},
    {AT(cues), KIND_CUES, UP_TO(MATCH_CUES)},
};

void replay_data_free(ReplayData *data) {
    for (int i = 0; i < REPLAY_TRACKS; i++) {
        track_free(&data->tracks[i]);
    }
    *data = (ReplayData){0};
}

TrackRange replay_track_range(int track) {
    return PARTS[track].range;
}

static int64_t value_of(const Part *part, const RenderState *render) {
    const void *field = (const char *)render + part->offset;
    switch (part->kind) {
    case KIND_NUMBER:
        return *(const int *)field;
    case KIND_FLAG:
        return *(const bool *)field;
    case KIND_NAME:
        return ((const Name *)field)->text[0] != '\0';
    case KIND_CUES:
        return render->cues & MATCH_CUES;
    default:
        return lroundf(*(const float *)field * (float)part->scale);
    }
}

static bool record(Track *track, Kind kind, Keyframe key, bool ball_jumped) {
    if (track->count == 0) {
        return track_add(track, key);
    }
    const bool rose = key.value > track->keys[track->count - 1].value;
    if ((kind == KIND_BALL && ball_jumped) || (kind == KIND_COUNTDOWN && rose)) {
        return track_add_jump(track, key);
    }
    if (kind == KIND_BALL || kind == KIND_COUNTDOWN || kind == KIND_LINE) {
        return track_add_line(track, key);
    }
    const int32_t unchanged = kind == KIND_CUES ? 0 : track->keys[track->count - 1].value;
    return key.value == unchanged || track_add(track, key);
}

static void update_info(ReplayInfo *info, const RenderState *render) {
    info->score = render->score;
    info->own = render->own;
    info->own_both = render->own_both;
    info->rules = render->rules;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const SeatRenderState *seat = &render->seats[side];
        info->levels[side] = seat->level;
        if (seat->name.text[0] != '\0') {
            info->names[side] = seat->name;
        }
    }
}

bool replay_data_add(ReplayData *data, const RenderState *render, Micros elapsed_us) {
    if (data->tracks[0].count > 0) {
        data->info.length_us += max64(elapsed_us, TRACK_STEP_US);
    }
    if (data->info.length_us > REPLAY_LENGTH_US) {
        return false;
    }
    const float moved = fabsf(render->ball_x - data->latest.ball_x);
    const bool jumped = render->ball_visible != data->latest.ball_visible ||
                        moved * SECOND > (float)(JUMP_SPEED * elapsed_us);
    size_t keys = 0;
    for (int i = 0; i < REPLAY_TRACKS; i++) {
        const Part *part = &PARTS[i];
        const Keyframe key = {
            (int32_t)(data->info.length_us / TRACK_STEP_US),
            (int32_t)clamp64(value_of(part, render), part->range.low, part->range.high)};
        if (!record(&data->tracks[i], part->kind, key, jumped)) {
            return false;
        }
        keys += data->tracks[i].count;
    }
    update_info(&data->info, render);
    data->latest = *render;
    return keys <= REPLAY_KEYS;
}

/* Every scale is a power of two, so each float is the same on any machine. */
static void show(const Part *part, const Track *track, Micros time_us, RenderState *render) {
    void *field = (char *)render + part->offset;
    switch (part->kind) {
    case KIND_BALL:
    case KIND_COUNTDOWN:
    case KIND_LINE:
        *(float *)field =
            (float)track_line_at(track, time_us) / (float)(part->scale * TRACK_FRACTION);
        break;
    case KIND_FLOAT:
        *(float *)field = (float)track_step_at(track, time_us) / (float)part->scale;
        break;
    case KIND_NUMBER:
        *(int *)field = track_step_at(track, time_us);
        break;
    case KIND_FLAG:
        *(bool *)field = track_step_at(track, time_us) != 0;
        break;
    case KIND_NAME:
        if (track_step_at(track, time_us) == 0) {
            *(Name *)field = (Name){0};
        }
        break;
    case KIND_CUES:
        break;
    }
}

RenderState replay_data_state_at(const ReplayData *data, Micros time_us) {
    RenderState render = {.time_us = time_us,
                          .own_both = data->info.own_both,
                          .rules = data->info.rules,
                          .score.target = data->info.score.target};
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        render.seats[side].name = data->info.names[side];
        render.seats[side].level = data->info.levels[side];
    }
    for (int i = 0; i < REPLAY_TRACKS; i++) {
        show(&PARTS[i], &data->tracks[i], time_us, &render);
    }
    render.pace = (int)min64(render.pace, pace_limit(render.rules.speed));
    return render;
}
