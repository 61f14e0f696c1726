/* The card that follows a match: the result, what it changed in the records, and what comes next.
 */
#include "client/screens/court/summary.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"

enum { LEAST_RALLY_TO_REPLAY = 2 };

static Notice spectator_notice(const RenderState *render) {
    return render->prompt == PROMPT_SEAT_OFFERED ? turn_notice(render)
                                                 : notice(MUTED, "Waiting for the next match…");
}

/* What the next match is waiting for. */
static Notice status_notice(const RenderState *render) {
    const Notice link = link_notice(render, "");
    if (link.text[0] != '\0' || render->own_both) {
        return link;
    }
    if (render->own == SIDE_NONE) {
        return spectator_notice(render);
    }
    const SeatRenderState *opponent = &render->seats[side_other(render->own)];
    if (render->room.leaving[render->own]) {
        return notice(INK, "The next in the queue takes your seat.");
    }
    if (!opponent->computer && opponent->wants_rematch) {
        return notice(MINT, "%s is ready for another.", opponent->name.text);
    }
    if (!opponent->computer && render->seats[render->own].wants_rematch) {
        return notice(INK, "Waiting for %s to agree…", opponent->name.text);
    }
    return link;
}

/* Anything that the score alone would not tell. */
static Notice small_print(const RenderState *ending) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const char *name = ending->seats[side].name.text;
        if (ending->room.forfeited[side]) {
            return notice(MUTED, "Won by forfeit.");
        }
        if (ending->room.computer_played[side] && name[0] != '\0') {
            return notice(MUTED, "The computer played some of %s's points.", name);
        }
    }
    return notice(MUTED, "%s", "");
}

static Notice series_notice(const RenderState *ending) {
    const RoomView *room = &ending->room;
    const int *wins = room->series;
    if (ending->rules.best_of > 1 && room->series_winner != SIDE_NONE) {
        const SeatRenderState *seat = &ending->seats[room->series_winner];
        return notice(GOLD, "%s takes the series, %d–%d.",
                      seat_title(&seat->name, seat->level).text, wins[room->series_winner],
                      wins[side_other(room->series_winner)]);
    }
    if (ending->rules.best_of > 1) {
        return notice(INK, "The series stands at %d–%d, best of %d.", wins[SIDE_LEFT],
                      wins[SIDE_RIGHT], ending->rules.best_of);
    }
    const bool people = !ending->seats[SIDE_LEFT].computer && !ending->seats[SIDE_RIGHT].computer;
    return people && room->tally[SIDE_LEFT] + room->tally[SIDE_RIGHT] > 1
               ? notice(INK, "Matches so far: %d–%d.", room->tally[SIDE_LEFT],
                        room->tally[SIDE_RIGHT])
               : notice(INK, "%s", "");
}

static void mark_best(Figure *figure, bool best) {
    SDL_strlcpy(figure->news, best ? "New best" : "", sizeof figure->news);
    figure->news_color = GOLD;
}

static Figure rating_figure(const Progress *progress) {
    Figure rating = figure("RATING", "%d", progress->rating_after);
    const int change = progress->rating_after - progress->rating_before;
    SDL_snprintf(rating.news, sizeof rating.news,
                 progress->rating_before == 0 ? "Your first"
                 : change == 0                ? "No change"
                                              : "%+d",
                 change);
    rating.news_color = progress->rating_before == 0 || change > 0 ? MINT : MUTED;
    return rating;
}

static Summary summary_with_records(const App *app, const RenderState *ending,
                                    const Progress *progress) {
    const Records *records = &app->records.records;
    const Bests *before = &progress->bests_before;
    Summary summary = summary_of(ending, &progress->card, progress->ending);
    if (rules_are_endless(ending->rules)) {
        summary.figures[2] = figure("TO BEAT", "%d", records->bests.endless_rally);
    } else if (progress->counted) {
        const Name *name = &ending->seats[side_other(ending->own)].name;
        const WinLoss score = records_against_friend(records, name);
        mark_best(&summary.figures[0], progress->card.best.rally > before->longest_rally);
        mark_best(&summary.figures[1],
                  speed_in_kmh((int)progress->card.fastest_return[ending->own]) >
                      speed_in_kmh(before->fastest_return));
        if (progress->opponent_rating != 0) {
            summary.figures[2] = rating_figure(progress);
        } else if (name->text[0] != '\0') {
            summary.figures[2] = figure("ALL TIME", "%d–%d", score.wins, score.losses);
        }
    }
    return summary;
}

/* After a loss to a rival, its weakness. After a first win, who is next. */
static void draw_opponents_word(Ui *ui, const Progress *progress, Level level) {
    const int rung = level_rung(level);
    if (rung > 0 && progress->ending == ENDING_LOSS) {
        draw_quote(ui, face_of(level, MOOD_CALM), notice(GOLD, "TRY THIS"),
                   character_of(level)->hint);
    } else if (rung == RIVAL_COUNT && progress->ending == ENDING_TRIUMPH) {
        draw_quote(ui, face_of(level, MOOD_UPSET), notice(GOLD, "THE LADDER IS YOURS"),
                   "You have beaten all eight rivals.");
    } else if (rung > 0 && progress->ending == ENDING_TRIUMPH) {
        const Character *next = character_of(level + 1);
        draw_quote(ui, face_of(level + 1, MOOD_FIERCE), notice(next->color, "A NEW RIVAL"),
                   notice(INK, "%s. %s", next->title, next->introduction).text);
    } else if (level == LEVEL_ADAPTIVE && progress->opponent_rating != 0) {
        ui_text(ui, SIZE_NOTE, MUTED,
                notice(MUTED, "To keep up with you, the computer played at %d: %s.",
                       progress->opponent_rating, rating_in_words(progress->opponent_rating).text)
                    .text);
    }
}

static void watch_best_rally(App *app, const char *path) {
    FileProblem problem;
    Replay *replay = replay_open(path, &problem);
    if (replay == NULL) {
        app_toast(app, notice(ALARM, "%s", problem.text));
    } else {
        replay_seek_best_rally(replay);
        navigation_push(&app->navigation, &(Destination){SCREEN_VIEWER, .replay = replay});
    }
}

static void play_rival(App *app, int rung) {
    Destination destination = {SCREEN_MATCH, .request = app->visit.request};
    destination.request.rival = rung;
    navigation_replace(&app->navigation, &destination);
}

static const char *again_label(const RenderState *render, const RenderState *ending) {
    if (render->own == SIDE_NONE) {
        return "Take the seat";
    }
    if (render->prompt == PROMPT_WARM_UP) {
        return "Warm up";
    }
    if (render->seats[render->own].wants_rematch && !render->own_both) {
        return "Asked";
    }
    const bool series_goes_on =
        ending->rules.best_of > 1 && ending->room.series_winner == SIDE_NONE;
    return rules_are_endless(ending->rules)                                  ? "Go again"
           : series_goes_on || render->room.leaving[side_other(render->own)] ? "Next match"
                                                                             : "Rematch";
}

static void next_steps(App *app, const RenderState *ending, const Progress *progress) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const int rung = app->visit.request.rival;
    if (rung > 0 && rung < RIVAL_COUNT && ending->winner == ending->own &&
        rung < records_open_rung(&app->records.records) &&
        ui_button(ui, notice(INK, "Play %s", level_title(rival_level(rung + 1))).text)) {
        play_rival(app, rung + 1);
    }
    const bool asked = render->own != SIDE_NONE && render->seats[render->own].wants_rematch;
    if ((render->prompt != PROMPT_NONE || asked) && ui_button(ui, again_label(render, ending))) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
    const char *path = "";
    if (app->outputs.recorder != NULL &&
        recorder_state(app->outputs.recorder, &path) == SAVE_DONE &&
        progress->card.best.rally >= LEAST_RALLY_TO_REPLAY && ui_button(ui, "Best rally")) {
        watch_best_rally(app, path);
    }
}

static void draw_notice(Ui *ui, Notice line) {
    ui_text(ui, SIZE_NOTE, line.color, line.text);
}

void result_card(App *app, MatchState *match) {
    const RenderState *ending = &match->ending;
    const Progress *progress = &match->progress;
    Ui *ui = &app->ui;
    const Container card = ui_card(ui, ui->bounds.h < SUMMARY_LOW_WINDOW ? 820 : SUMMARY_WIDTH);
    ui->title = "Result";
    const Summary summary = summary_with_records(app, ending, progress);
    draw_summary(ui, &summary);
    if (progress->counted) {
        draw_opponents_word(ui, progress, ending->seats[side_other(ending->own)].level);
    }
    draw_notice(ui, series_notice(ending));
    draw_notice(ui, small_print(ending));
    draw_notice(ui, status_notice(&app->visit.render));
    next_steps(app, ending, progress);
    social_buttons(app, match, false);
    if (ui_button(ui, "Leave")) {
        leave_match(app, match);
    }
    ui_end_card(ui, card);
}
