#include "client/storage/film.h"

#include "shared/game/flight.h"

#include <math.h>

/* Files hold these numbers. Renumbering any of them needs a new format version that translates. */
_Static_assert(PHASE_COUNTDOWN == 2 && PHASE_OVER == 6 && SIDE_NONE == 2, "stored in replays");
_Static_assert(LEVEL_CLASSIC == 1 && LEVEL_ADAPTIVE == 6, "stored in replays");
_Static_assert(STANCE_RECOVERING == 1 && STANCE_ATTACKING == 4, "stored in replays");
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
    KIND_BALL,   /* a float that moves in lines, and jumps when the ball is put back */
    KIND_LINE,   /* a float that moves in lines */
    KIND_FLOAT,  /* this and the rest keep their value until it changes */
    KIND_NUMBER, /* an int or an enum */
    KIND_FLAG,
    KIND_NAME, /* whether the seat shows its name, which is in the film's info */
    KIND_CUES,
} Kind;

typedef struct Part {
    size_t offset;
    Kind kind;
    FilmRange range;
    int scale;
} Part;

#define AT(field) offsetof(Picture, field)
#define ANY_PLACE {-4096 * PLACE, 4096 * PLACE}, PLACE
#define ANY_SPEED {0, 16384 * PLACE}, PLACE
#define UP_TO(high) {0, (high)}, 1

/* In the order of the file. */
static const Part PARTS[FILM_CURVES] = {
    {AT(ball_x), KIND_BALL, ANY_PLACE},
    {AT(ball_y), KIND_BALL, ANY_PLACE},
    {AT(seats[0].paddle_y), KIND_LINE, ANY_PLACE},
    {AT(seats[1].paddle_y), KIND_LINE, ANY_PLACE},
    {AT(countdown_s), KIND_LINE, {0, 60 * COUNTDOWN}, COUNTDOWN},
    {AT(phase), KIND_NUMBER, {PHASE_COUNTDOWN, PHASE_OVER}, 1},
    {AT(score.points[0]), KIND_NUMBER, UP_TO(FILM_COUNT_LIMIT)},
    {AT(score.points[1]), KIND_NUMBER, UP_TO(FILM_COUNT_LIMIT)},
    {AT(winner), KIND_NUMBER, UP_TO(SIDE_NONE)},
    {AT(ball_visible), KIND_FLAG, UP_TO(1)},
    {AT(ball_speed), KIND_FLOAT, ANY_SPEED},
    {AT(top_speed), KIND_FLOAT, ANY_SPEED},
    {AT(pace), KIND_NUMBER, UP_TO(255)},
    {AT(rally), KIND_NUMBER, UP_TO(FILM_COUNT_LIMIT)},
    {AT(longest_rally), KIND_NUMBER, UP_TO(FILM_COUNT_LIMIT)},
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

void film_free(Film *film) {
    for (int i = 0; i < FILM_CURVES; i++) {
        curve_free(&film->curves[i]);
    }
    *film = (Film){0};
}

FilmRange film_range(int curve) {
    return PARTS[curve].range;
}

static int64_t value_of(const Part *part, const Picture *picture) {
    const void *field = (const char *)picture + part->offset;
    switch (part->kind) {
    case KIND_NUMBER:
        return *(const int *)field;
    case KIND_FLAG:
        return *(const bool *)field;
    case KIND_NAME:
        return ((const Name *)field)->text[0] != '\0';
    case KIND_CUES:
        return picture->cues & MATCH_CUES;
    default:
        return lroundf(*(const float *)field * (float)part->scale);
    }
}

static bool record(Curve *curve, Kind kind, CurveKey key, bool ball_jumped) {
    if (curve->count == 0) {
        return curve_add(curve, key);
    }
    if (kind == KIND_BALL && ball_jumped) {
        return curve_add_jump(curve, key);
    }
    if (kind == KIND_BALL || kind == KIND_LINE) {
        return curve_add_line(curve, key);
    }
    const int32_t unchanged = kind == KIND_CUES ? 0 : curve->keys[curve->count - 1].value;
    return key.value == unchanged || curve_add(curve, key);
}

static void update_info(ReplayInfo *info, const Picture *picture) {
    info->score = picture->score;
    info->own = picture->own;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const SeatPicture *seat = &picture->seats[side];
        info->levels[side] = seat->level;
        if (seat->name.text[0] != '\0') {
            info->names[side] = seat->name;
        }
    }
}

bool film_add(Film *film, const Picture *picture, Micros elapsed_us) {
    if (film->curves[0].count > 0) {
        film->info.length_us += max64(elapsed_us, CURVE_STEP_US);
    }
    if (film->info.length_us > FILM_LENGTH_US) {
        return false;
    }
    const float moved = fabsf(picture->ball_x - film->latest.ball_x);
    const bool jumped = picture->ball_visible != film->latest.ball_visible ||
                        moved * SECOND > (float)(JUMP_SPEED * elapsed_us);
    size_t keys = 0;
    for (int i = 0; i < FILM_CURVES; i++) {
        const Part *part = &PARTS[i];
        const CurveKey key = {
            (int32_t)(film->info.length_us / CURVE_STEP_US),
            (int32_t)clamp64(value_of(part, picture), part->range.low, part->range.high)};
        if (!record(&film->curves[i], part->kind, key, jumped)) {
            return false;
        }
        keys += film->curves[i].count;
    }
    update_info(&film->info, picture);
    film->latest = *picture;
    return keys <= FILM_KEYS;
}

/* Every scale is a power of two, so each float is the same on any machine. */
static void show(const Part *part, const Curve *curve, Micros time_us, Picture *picture) {
    void *field = (char *)picture + part->offset;
    switch (part->kind) {
    case KIND_BALL:
    case KIND_LINE:
        *(float *)field =
            (float)curve_line_at(curve, time_us) / (float)(part->scale * CURVE_FRACTION);
        break;
    case KIND_FLOAT:
        *(float *)field = (float)curve_step_at(curve, time_us) / (float)part->scale;
        break;
    case KIND_NUMBER:
        *(int *)field = curve_step_at(curve, time_us);
        break;
    case KIND_FLAG:
        *(bool *)field = curve_step_at(curve, time_us) != 0;
        break;
    case KIND_NAME:
        if (curve_step_at(curve, time_us) == 0) {
            *(Name *)field = (Name){0};
        }
        break;
    case KIND_CUES:
        break;
    }
}

Picture film_picture(const Film *film, Micros time_us) {
    Picture picture = {.time_us = time_us, .score.target = film->info.score.target};
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        picture.seats[side].name = film->info.names[side];
        picture.seats[side].level = film->info.levels[side];
    }
    for (int i = 0; i < FILM_CURVES; i++) {
        show(&PARTS[i], &film->curves[i], time_us, &picture);
    }
    picture.pace = (int)min64(picture.pace, PACE_LIMIT);
    return picture;
}
