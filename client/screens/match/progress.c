#include "client/screens/match/progress.h"

#include "client/screens/court/cue_sounds.h"
#include "client/screens/match/room_notices.h"

/* A new player breaks a record with every hit, so the smallest bests pass without a word. */
enum { LEAST_ANNOUNCED_RALLY = 5, EDGE_LESSON_RETURNS = 3, RING_LESSON_PACE = 3 };
enum { POINTS_BEHIND_FOR_HINT = 2 };

static const float NEWS_S = 2.2F;
static const float LESSON_S = 5;

/* The records are one person's, so two at this machine add nothing to them. */
static bool plays_for_records(const RenderState *render) {
    return render->own != SIDE_NONE && !render->own_both && !render->score.unscored &&
           !render->seats[render->own].computer;
}

/* Replaces any earlier callout. */
static void call_out(Effects *effects, Micros now, float seconds, Text heading, Text line) {
    effects->callout = (Callout){heading, line, GOLD, .since_us = now, .seconds = seconds};
}

static void announce_best(App *app, Effects *effects, Micros now, Text line) {
    call_out(effects, now, NEWS_S, tr(app->ui.language, "New best"), line);
    play_new_best(&app->sound);
}

static void follow_endless(App *app, const Progress *progress, Effects *effects, Micros now) {
    const int score = progress->card.returns[SIDE_LEFT];
    const int before = progress->bests_before.endless_rally;
    if (score > effects->endless_score && score > before) {
        app_record(app, &(RecordEntry){.bests.endless_rally = score});
        if (score == before + 1 && before > 0) {
            announce_best(app, effects, now, tr(app->ui.language, "Past %d. Keep going!", before));
        }
    }
}

static void follow_bests(App *app, Progress *progress, Effects *effects,
                         const RenderState *render) {
    const Bests best = app->records.records.bests;
    const int speed = (int)progress->card.fastest_return[render->own];
    if (render->rally <= best.longest_rally && speed <= best.fastest_return) {
        return;
    }
    app_record(app, &(RecordEntry){.bests = {render->rally, .fastest_return = speed}});
    const int to_beat = SDL_max(progress->card.best.rally, progress->bests_before.longest_rally);
    if (render->rally > best.longest_rally && to_beat >= LEAST_ANNOUNCED_RALLY &&
        !effects->best_rally) {
        effects->best_rally = true;
        announce_best(app, effects, render->time_us, tr(app->ui.language, "Your longest rally"));
    } else if (speed_in_kmh(speed) > speed_in_kmh(best.fastest_return) && !effects->best_rally &&
               progress->bests_before.fastest_return > 0 && !progress->fastest_announced) {
        progress->fastest_announced = true;
        announce_best(app, effects, render->time_us,
                      tr(app->ui.language, "Your fastest return: %d km/h", speed_in_kmh(speed)));
    }
}

static void teach(App *app, const Progress *progress, Effects *effects, const RenderState *render) {
    const int learned = app->records.records.lessons;
    const bool playing = render->phase == PHASE_RALLY || render->phase == PHASE_POINT;
    const int returns = progress->card.returns[render->own];
    const int points = progress->card.point_count;
    effects->marks_edges = playing && !(learned & LESSON_EDGE);
    if (effects->marks_edges) {
        call_out(effects, render->time_us, 0.5F, tr(app->ui.language, "Aim with the edge"),
                 tr(app->ui.language, "The nearer the end, the steeper the ball."));
        if (returns + points >= EDGE_LESSON_RETURNS) {
            app_record(app, &(RecordEntry){.lessons = LESSON_EDGE});
        }
    } else if (playing && !(learned & LESSON_RING) && render->cues & CUE_HIT &&
               render->pace >= RING_LESSON_PACE) {
        call_out(effects, render->time_us, LESSON_S, tr(app->ui.language, "It speeds up"),
                 tr(app->ui.language, "The ring fills as the ball gets faster."));
        app_record(app, &(RecordEntry){.lessons = LESSON_RING});
    }
}

static bool needs_hint(const RenderState *render) {
    const int *points = render->score.points;
    return plays_for_records(render) && render->own == SIDE_LEFT &&
           level_rung(render->seats[SIDE_RIGHT].level) > 0 &&
           points[SIDE_RIGHT] - points[SIDE_LEFT] >= POINTS_BEHIND_FOR_HINT;
}

/* The server says what counts, and goes on saying so until the result is safely in the records. It
 * may be this match's result, which can arrive just before or after the last ball is drawn, or one
 * from an earlier visit. */
static void enter_owed_result(App *app, Progress *progress, const RenderState *render) {
    const PlayerResult *owed = &render->room.owed;
    const Records *records = &app->records.records;
    const RecordEntry entry = record_entry_of(&owed->result, owed->own, &app->visit.fingerprint);
    if (records_have_result(records, entry.result)) {
        if (!app->records_changed) {
            visit_confirm_result(&app->visit);
        }
        return;
    }
    app_refresh_records(app);
    const Standing before = records_standing(records);
    app_record(app, &entry);
    if (owed->missed && render->phase != PHASE_OVER) {
        app_toast(app, missed_result_notice(app->ui.language, owed));
        return;
    }
    progress->entered = owed->result.id;
    progress->wins_rung = records_rivals_beaten(records) > before.rivals_beaten;
    progress->all_time = records_against(records, entry.friend_id, &entry.friend_name);
    progress->opponent_rating = entry.opponent_rating;
    progress->rating_before = before.rating.value;
    progress->rating_after = records->rating.value;
}

/* Whether a win over a rival is a triumph depends on its result, so that ending waits for it. */
static bool can_conclude(const RenderState *render) {
    return render->phase == PHASE_OVER &&
           (render->room.result.id != 0 || level_rung(render->seats[SIDE_RIGHT].level) == 0);
}

static Ending ending_for(const Progress *progress, const RenderState *render) {
    if (render->own != SIDE_NONE && rules_are_endless(render->rules)) {
        const bool best = progress->card.returns[SIDE_LEFT] > progress->bests_before.endless_rally;
        return best ? ENDING_TRIUMPH : ENDING_LOSS;
    }
    return progress->counted && progress->wins_rung ? ENDING_TRIUMPH : ending_of(render);
}

void progress_frame(App *app, Progress *progress, Effects *effects, const RenderState *render) {
    const bool live = render->phase >= PHASE_COUNTDOWN && render->phase < PHASE_PAUSED;
    if (live && (begins_match(render) || !progress->begun || progress->over)) {
        *progress = (Progress){.begun = true, .bests_before = app->records.records.bests};
    }
    if (render->room.owed.result.id != 0) {
        enter_owed_result(app, progress, render);
    }
    progress->counted |=
        progress->begun && progress->entered != 0 && progress->entered == render->room.result.id;
    /* Someone who arrives at a result did not play for it. */
    if (!progress->begun || progress->over) {
        return;
    }
    scorecard_frame(&progress->card, render);
    if (render->phase == PHASE_POINT || render->phase == PHASE_COUNTDOWN) {
        effects->best_rally = progress->fastest_announced = false;
    }
    effects->marks_edges = false;
    effects->gives_hint = needs_hint(render);
    if (plays_for_records(render) && rules_are_endless(render->rules)) {
        follow_endless(app, progress, effects, render->time_us);
    } else if (plays_for_records(render)) {
        if (render->cues & CUE_HIT) {
            follow_bests(app, progress, effects, render);
        }
        teach(app, progress, effects, render);
    }
    effects->endless_score = progress->card.returns[SIDE_LEFT];
    effects->endless_best = progress->bests_before.endless_rally;
    if (can_conclude(render)) {
        progress->over = true;
        progress->ending = ending_for(progress, render);
        play_ending(&app->sound, progress->ending);
    }
}
