/* The card that follows a match: the result, what it changed in the records, and what comes next.
 */
#include "client/screens/court/pairing.h"
#include "client/screens/court/summary.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/restart.h"

enum { LEAST_RALLY_TO_REPLAY = 2 };

/* What the next match is waiting for. */
static Notice status_notice(const Language *language, const RenderState *render, float lost_s) {
    const Notice link = link_notice(language, render, lost_s, false);
    if (!text_is_empty(&link.text) || render->own_both) {
        return link;
    }
    if (render->own == SIDE_NONE) {
        return render->prompt == PROMPT_SEAT_OFFERED
                   ? turn_notice(language, render)
                   : (Notice){MUTED, tr(language, "Waiting for the next match…")};
    }
    const SeatRenderState *opponent = &render->seats[side_other(render->own)];
    if (render->room.leaving[render->own]) {
        return (Notice){INK, tr(language, "The next in the queue takes your seat.")};
    }
    if (render->room.opponent_left && opponent->computer) {
        const Name *gone = &render->room.result.names[side_other(render->own)];
        return (Notice){INK, tr(language, "%s has left.", gone->text)};
    }
    if (!opponent->computer && opponent->wants_rematch) {
        return (Notice){MINT, tr(language, "%s is ready for another.", opponent->name.text)};
    }
    if (!opponent->computer && render->seats[render->own].wants_rematch) {
        return (Notice){INK, tr(language, "Waiting for %s to agree…", opponent->name.text)};
    }
    return link;
}

/* Anything that the score alone would not tell. */
static Text small_print(const Language *language, const RenderState *ending) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const char *name = ending->seats[side].name.text;
        if (ending->room.forfeited[side]) {
            return tr(language, "%s forfeited the match.", name);
        }
        if (ending->room.computer_played[side] && name[0] != '\0') {
            return tr(language, "The computer played some of %s's points.", name);
        }
    }
    return NO_TEXT;
}

/* With names, and in the order of the score above it, so that no number is taken for the other's.
 */
static Text wins_text(const Language *language, const RenderState *ending, const int wins[2]) {
    Pairing pairing = pairing_of(ending);
    pairing.score.points[SIDE_LEFT] = wins[SIDE_LEFT];
    pairing.score.points[SIDE_RIGHT] = wins[SIDE_RIGHT];
    return pairing_text(language, &pairing);
}

static Notice series_notice(const Language *language, const RenderState *ending) {
    const RoomView *room = &ending->room;
    const Text series = wins_text(language, ending, room->series);
    if (ending->rules.best_of > 1 && room->series_winner != SIDE_NONE) {
        const SeatRenderState *seat = &ending->seats[room->series_winner];
        /* TRANSLATORS: a name, and the matches won, such as "Ann 2, Bo 0". */
        return (Notice){GOLD,
                        tr(language, "%s takes the series: %s.",
                           seat_title(language, &seat->name, seat->level).chars, series.chars)};
    }
    if (ending->rules.best_of > 1) {
        /* TRANSLATORS: the second is the matches won, such as "Ann 1, Bo 0". */
        return (Notice){INK, tr(language, "Best of %d: %s.", ending->rules.best_of, series.chars)};
    }
    const bool people = !ending->seats[SIDE_LEFT].computer && !ending->seats[SIDE_RIGHT].computer;
    if (people && room->tally[SIDE_LEFT] + room->tally[SIDE_RIGHT] > 1) {
        /* TRANSLATORS: such as "Ann 2, Bo 1". */
        return (Notice){INK, tr(language, "Matches won so far: %s.",
                                wins_text(language, ending, room->tally).chars)};
    }
    return (Notice){0};
}

static Notice best_news(const Language *language, bool best) {
    return (Notice){GOLD, best ? tr(language, "New best") : NO_TEXT};
}

static Notice rating_news(const Language *language, const Progress *progress) {
    const int change = progress->rating_after - progress->rating_before;
    if (progress->rating_before == 0) {
        /* TRANSLATORS: under the player's first rating. */
        return (Notice){MINT, tr(language, "Your first")};
    }
    if (change == 0) {
        return (Notice){MUTED, tr(language, "No change")};
    }
    return (Notice){change > 0 ? MINT : MUTED, verbatim("%+d", change)};
}

static Text rating_reason(const Language *language, const RenderState *ending,
                          const Progress *progress) {
    const int *points = ending->score.points;
    const int played = SDL_max(points[SIDE_LEFT] + points[SIDE_RIGHT], 1);
    const int won = (int)lround(100.0 * points[ending->own] / played);
    if (progress->rating_before == 0) {
        return tr(language, "You won %d%% of the points against a rating of %d.", won,
                  progress->opponent_rating);
    }
    const int expected =
        rating_expected_percent(progress->rating_before, progress->opponent_rating);
    if (ending->winner == ending->own && won < expected) {
        return tr(language, "Your rating expected a bigger win, but a win never lowers it.");
    }
    return tr(language, "You won %d%% of the points, and your rating expected %d%%.", won,
              expected);
}

static Summary summary_with_records(const App *app, const RenderState *ending,
                                    const Progress *progress) {
    const Language *language = app->ui.language;
    const Records *records = &app->records.records;
    const Bests *before = &progress->bests_before;
    Summary summary = summary_of(language, ending, &progress->card, progress->ending);
    if (rules_are_endless(ending->rules)) {
        summary.figures[2] = (Figure){"to-beat", tr(language, "To beat"),
                                      .value = verbatim("%d", records->bests.endless_rally)};
    } else if (progress->counted && ending->own != SIDE_NONE) {
        const WinLoss score = progress->all_time;
        const int fastest = speed_in_kmh((int)progress->card.fastest_return[ending->own]);
        summary.figures[0].news =
            best_news(language, progress->card.best.rally > before->longest_rally);
        summary.figures[1].news =
            best_news(language, fastest > speed_in_kmh(before->fastest_return));
        if (progress->opponent_rating != 0) {
            summary.figures[2] =
                (Figure){"rating", tr(language, "Rating"), verbatim("%d", progress->rating_after),
                         rating_news(language, progress)};
        } else if (score.wins + score.losses > 0) {
            /* TRANSLATORS: over the player's wins and losses against this opponent. */
            summary.figures[2] = (Figure){"all-time",
                                          tr(language, "All time"),
                                          tr(language, "Won %d", score.wins),
                                          {MUTED, tr(language, "Lost %d", score.losses)}};
        }
    }
    return summary;
}

/* After a loss to a rival, its weakness. After a first win, who is next. */
static void draw_opponents_word(Ui *ui, const Progress *progress, Level level) {
    const Language *language = ui->language;
    const int rung = level_rung(level);
    if (rung > 0 && progress->ending == ENDING_LOSS) {
        draw_quote(ui, face_of(level, MOOD_CALM), (Notice){GOLD, tr(language, "Try this")},
                   tr_msgid(language, character_of(level)->hint));
    } else if (rung == RIVAL_COUNT && progress->ending == ENDING_TRIUMPH) {
        draw_quote(ui, face_of(level, MOOD_UPSET),
                   (Notice){GOLD, tr(language, "The ladder is yours")},
                   tr(language, "You have beaten all eight rivals."));
    } else if (rung > 0 && progress->ending == ENDING_TRIUMPH) {
        const Character *next = character_of(level + 1);
        const Text heading =
            tr(language, "A new rival: %s", level_title(language, level + 1).chars);
        draw_quote(ui, face_of(level + 1, MOOD_FIERCE), (Notice){next->color, heading},
                   tr_msgid(language, next->introduction));
    } else if (level == LEVEL_ADAPTIVE && progress->opponent_rating != 0) {
        ui_text(ui, "adapted", SIZE_NOTE, MUTED,
                tr(language, "To keep the match close, the computer played at a rating of %d.",
                   progress->opponent_rating));
    }
}

static void watch_best_rally(App *app, const char *path) {
    FileProblem problem;
    Replay *replay = replay_open(path, &problem);
    if (replay == NULL) {
        app_report_problem(app, &problem);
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

static bool series_goes_on(const RenderState *ending) {
    return ending->rules.best_of > 1 && ending->room.series_winner == SIDE_NONE;
}

static bool again_button(Ui *ui, const RenderState *render, const RenderState *ending) {
    const Language *language = ui->language;
    if (render->own == SIDE_NONE) {
        return ui_button(ui, "take-the-seat", tr(ui->language, "Take the seat"));
    }
    if (render->prompt == PROMPT_WARM_UP) {
        return ui_button(ui, "warm-up", tr(ui->language, "Warm up"));
    }
    if (render->room.opponent_left && render->seats[side_other(render->own)].computer &&
        !render->room.leaving[side_other(render->own)] && render->room.kind == ROOM_QUICK) {
        return ui_button(ui, "play-computer", tr(language, "Play the computer"));
    }
    if (render->seats[render->own].wants_rematch && !render->own_both) {
        /* TRANSLATORS: the Rematch button, once it has been pressed. */
        return ui_button(ui, "again", tr(language, "Asked"));
    }
    if (rules_are_endless(ending->rules)) {
        return ui_button(ui, "again", tr(language, "Go again"));
    }
    const bool new_opponent =
        render->room.leaving[side_other(render->own)] || render->room.opponent_left;
    return ui_button(ui, "again",
                     series_goes_on(ending) || new_opponent ? tr(language, "Next match")
                                                            : tr(language, "Rematch"));
}

static void next_steps(App *app, const RenderState *ending, const Progress *progress) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const int rung = app->visit.request.rival;
    if (rung > 0 && rung < RIVAL_COUNT && ending->winner == ending->own &&
        !series_goes_on(ending) && rung < records_open_rung(&app->records.records) &&
        /* TRANSLATORS: a rival's name. */
        ui_button(
            ui, "next-rival",
            tr(ui->language, "Play %s", level_title(ui->language, rival_level(rung + 1)).chars))) {
        play_rival(app, rung + 1);
    }
    const bool asked = render->own != SIDE_NONE && render->seats[render->own].wants_rematch;
    if ((render->prompt != PROMPT_NONE || asked) && again_button(ui, render, ending)) {
        if (level_has_changed(app) && !series_goes_on(ending)) {
            restart_match(app);
        } else {
            visit_command(&app->visit, COMMAND_ACCEPT);
        }
    }
    const char *path = "";
    if (app->outputs.recorder != NULL &&
        recorder_state(app->outputs.recorder, &path) == SAVE_DONE &&
        progress->card.best.rally >= LEAST_RALLY_TO_REPLAY &&
        ui_button(ui, "best-rally", tr(ui->language, "Best rally"))) {
        watch_best_rally(app, path);
    }
}

void result_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const RenderState *ending = &match->ending;
    const Progress *progress = &match->progress;
    /* An offer of a seat makes it a new card, so that the focus starts on taking it. */
    const char *id = render->prompt == PROMPT_SEAT_OFFERED ? "result-and-seat" : "result";
    const Container card = ui_card(ui, id, summary_width(ui));
    ui_set_title(ui, tr(ui->language, "Result"));
    const Summary summary = summary_with_records(app, ending, progress);
    draw_summary(ui, &summary);
    if (progress->opponent_rating != 0 && ending->own != SIDE_NONE) {
        ui_text(ui, "rating-reason", SIZE_NOTE, MUTED,
                rating_reason(ui->language, ending, progress));
    }
    if (progress->counted && ending->own != SIDE_NONE) {
        draw_opponents_word(ui, progress, ending->seats[side_other(ending->own)].level);
    }
    ui_notice(ui, ROLE_TEXT, "series", series_notice(ui->language, ending));
    ui_text(ui, "small-print", SIZE_NOTE, MUTED, small_print(ui->language, ending));
    ui_notice(ui, ROLE_TIMER, "waiting", status_notice(ui->language, render, seconds_lost(match)));
    next_steps(app, ending, progress);
    social_buttons(app, match, false);
    if (app->visit.request.kind != VISIT_ALONE) {
        menu_button(app, match);
    }
    if (ui_button(ui, "leave", tr(ui->language, "Leave"))) {
        leave_match(app, match);
    }
    ui_end_card(ui, card);
}
