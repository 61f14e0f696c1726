/* The stops of the tour. The table is at the end. */
#include "client/screens/court/lesson.h"
#include "client/screens/match/table_state.h"
#include "client/screens/screens.h"
#include "client/storage/replay.h"
#include "tests/window/tour.h"

#define ANN "Wilhelmina Featherby"
#define BO "WWWWWWWWWWMMMMMMMMMM"
#define CY "Maximilian Oberhause"
#define CLUB "The Wednesday League"
#define HOST "pong.wednesday-league.example"
#define FIXTURES TESTS_FOLDER "/fixtures"

enum { CROWD = 12 };

const char *const VERBATIM[] = {ANN,   BO,          CY,        CLUB,      HOST,  "Pong",
                                "Bot", "127.0.0.1", "pong://", "http://", "AAA", NULL};

static void open_screen(App *app, Destination destination) {
    navigation_push(&app->navigation, &destination);
    shell_draw(rig_shell(app));
}

static void press(App *app, const char *id) {
    shell_draw(rig_shell(app));
    shell_press(rig_shell(app), (Press){ACTION_CLICK, .target = rig_node(app, id)->key});
}

static void stay(App *app) {
    (void)app;
}

static void fill_records(App *app) {
    for (int i = 0; i < 60; i++) {
        RecordEntry entry = {{128, 2400, 1234}, .finished = true, .won = i % 3 != 0};
        if (i % 2 == 0) {
            entry.level = (Level)(LEVEL_CLASSIC + i / 2 % 10);
            entry.opponent_rating = 1000 + 10 * i;
        } else {
            entry.friend_name = name_clean(verbatim("%s", i % 4 == 1 ? BO : CY).chars);
        }
        records_add(&app->records.records, &entry);
    }
}

static void remember_club(App *app) {
    const Invite server = {HOST, .port = 7665};
    settings_remember_server(&app->settings, &server);
    settings_name_server(&app->settings, &server, &(Name){CLUB});
}

static void menu_with_toast(App *app) {
    fill_records(app);
    app_toast(app, (Notice){ALARM, fallback_text(app->ui.language)});
}

static void more(App *app) {
    remember_club(app);
    fill_records(app);
    app->rules = (Rules){21, 7, BALL_FAST, {PADDLE_LARGE, PADDLE_SMALL}};
    app_show(app, SCREEN_MORE);
}

static void settings(App *app) {
    app->settings.name = (Name){BO};
    app_show(app, SCREEN_SETTINGS);
}

static void languages(App *app) {
    app_show(app, SCREEN_LANGUAGES);
}

static void menu_by_ear(App *app) {
    app->settings.play_by_ear = true;
}

static EarLesson *open_lesson(App *app) {
    open_screen(app, (Destination){.screen = SCREEN_LESSON});
    return rig_shell(app)->screens[1].state;
}

static void lesson(App *app) {
    open_lesson(app)->part = LESSON_LINED_UP;
}

static void lesson_over(App *app) {
    open_lesson(app)->part = LESSON_OVER;
}

static void two_players(App *app) {
    app_show(app, SCREEN_TWO_PLAYERS);
}

static void rules(App *app) {
    app->rules = (Rules){7, 3, BALL_FAST, {PADDLE_LARGE, PADDLE_SMALL}};
    app_show(app, SCREEN_RULES);
}

/* Opened without its `open`, which would broadcast in search of games. */
static void join(App *app) {
    remember_club(app);
    open_screen(app, (Destination){.screen = SCREEN_TWO_PLAYERS});
    Shell *shell = rig_shell(app);
    SDL_free(shell->screens[1].state);
    shell->screens[1].state = SDL_calloc(1, JOIN_SCREEN.state_size);
    app->navigation.stack[1] = SCREEN_JOIN;
    press(app, "join");
}

/* Nothing listens on loopback's discard port. */
static const VisitRequest NOWHERE = {VISIT_SERVER, .server = {"127.0.0.1", .port = 9}};

static void server(App *app) {
    open_screen(app, (Destination){SCREEN_SERVER, .request = NOWHERE});
}

static void arrival(App *app) {
    app->settings.name = (Name){ANN};
    open_screen(app, (Destination){SCREEN_ARRIVAL, .request = NOWHERE});
}

static void ask(App *app) {
    open_screen(app, (Destination){SCREEN_ASK, NOWHERE, .question = QUESTION_CODE});
    press(app, "done");
}

static void ask_by_controller(App *app) {
    app->controls.device = DEVICE_CONTROLLER;
    open_screen(app, (Destination){SCREEN_ASK, .question = QUESTION_PUBLIC_ADDRESS});
}

static void problem(App *app) {
    open_screen(app,
                (Destination){SCREEN_PROBLEM, NOWHERE, .failure = {.kind = FAILURE_OTHER_SERVER}});
}

static void already_here(App *app) {
    open_screen(app, (Destination){SCREEN_PROBLEM, NOWHERE,
                                   .failure = failure_refused(REFUSAL_SEAT_IN_USE)});
}

static void dead_url(App *app) {
    open_screen(app, (Destination){SCREEN_PROBLEM, .request.server.key = {{1}},
                                   .failure = failure_refused(REFUSAL_NO_SUCH_ROOM)});
}

static void wrong_code(App *app) {
    open_screen(app, (Destination){SCREEN_PROBLEM, .request.server.has_code = true,
                                   .failure = failure_refused(REFUSAL_NO_SUCH_ROOM)});
}

static void cut_url(App *app) {
    open_screen(app, (Destination){SCREEN_PROBLEM,
                                   .failure = {FAILURE_BAD_URL, .url_fault = INVITE_INCOMPLETE}});
}

static void other_site(App *app) {
    open_screen(app, (Destination){SCREEN_PROBLEM,
                                   .failure = {FAILURE_OTHER_SITE, .server = {.host = HOST}}});
}

static void move(App *app) {
    app->settings.name = (Name){BO};
    app->outputs.folder = FIXTURES "/player-1";
    open_screen(app, (Destination){.screen = SCREEN_MOVE});
    app->outputs.folder = NULL;
}

static void url_warning(App *app) {
    move(app);
    press(app, "show-link");
}

static void own_url(App *app) {
    url_warning(app);
    app->outputs.folder = FIXTURES "/player-1";
    press(app, "show-it");
    app->outputs.folder = NULL;
}

static void bring_player(App *app) {
    app->settings.name = (Name){BO};
    open_screen(app, (Destination){SCREEN_BRING_PLAYER,
                                   .moving = {.player.name = {ANN}, .standing = {{1312, 47}, 3}}});
}

static void bad_player_url(App *app) {
    open_screen(app, (Destination){SCREEN_BRING_PLAYER, .url_fault = PLAYER_URL_FOR_APP});
}

static void held_seat(App *app) {
    open_screen(app, (Destination){SCREEN_HELD_SEAT, .request.server = {HOST, .port = 7665}});
}

static void unfinished(App *app) {
    open_screen(app, (Destination){SCREEN_UNFINISHED, .request.unfinished = {LEVEL_ADAPTIVE,
                                                                             {11, .best_of = 7},
                                                                             {{3, 3}, {10, 9}}}});
}

static void rivals(App *app) {
    fill_records(app);
    app_show(app, SCREEN_RIVALS);
}

static void locked_rival(App *app) {
    app_show(app, SCREEN_RIVALS);
    shell_draw(rig_shell(app));
    shell_press(rig_shell(app), (Press){ACTION_CLICK, app->controls.device,
                                        .target = rig_node(app, "rival.2")->key});
}

static void no_records(App *app) {
    app_show(app, SCREEN_RECORDS);
}

static void records(App *app) {
    open_screen(app, (Destination){.screen = SCREEN_RECORDS});
    fill_records(app);
}

static void replays(App *app) {
    SDL_strlcpy(app->replay_folder, FIXTURES, sizeof app->replay_folder);
    app_show(app, SCREEN_REPLAYS);
}

static void replay_card(App *app) {
    replays(app);
    press(app, "version-1.pongreplay/more");
}

static void delete_card(App *app) {
    replay_card(app);
    press(app, "delete");
}

static Replay *view(App *app) {
    Replay *replay = replay_open(FIXTURES "/version-1.pongreplay", &(FileProblem){0});
    open_screen(app, (Destination){SCREEN_VIEWER, .replay = replay});
    return replay;
}

static void viewer(App *app) {
    view(app);
}

static void viewer_end(App *app) {
    Replay *replay = view(app);
    replay_seek(replay, replay_info(replay)->length_us);
    VIEWER_SCREEN.step(app, rig_shell(app)->screens[1].state, app->pacer.frame_us);
}

/* A real match is opened, and is never stepped. A rally in a private room replaces its frame. */
static MatchState *match(App *app) {
    open_screen(app, (Destination){SCREEN_MATCH, .request.kind = VISIT_ALONE});
    app->visit.request = NOWHERE;
    app->visit.joined = app->visit.has_invite = true;
    app->visit.invitation = (Invitation){
        {HOST, .port = 7665, .has_code = true}, .settled = true, .reach = REACH_INTERNET};
    RenderState *render = &app->visit.render;
    *render = (RenderState){
        .time_us = 100 * SECOND,
        .phase = PHASE_RALLY,
        .seats = {{.name = {ANN}, .paddle_y = 250}, {.name = {BO}, .paddle_y = 420}},
        .rules = {21, 3, BALL_FAST, {PADDLE_LARGE, PADDLE_SMALL}},
        .score = {.target = 21, .points = {18, 10}},
        .winner = SIDE_NONE,
        .ball_visible = true,
        .ball_x = 800,
        .ball_y = 300,
        .rally = 12,
        .pace = 5,
        .longest_rally = 128,
        .ping_ms = 40,
        .room = {ROOM_PRIVATE, ROOM_MATCH, .series_winner = SIDE_NONE, .series = {1, 0},
                 .time_outs_left = 2, .people_count = CROWD, .own_id = 1}};
    render->room.next_rules = render->rules;
    for (int i = 0; i < CROWD; i++) {
        render->room.people[i] = (RoomPerson){.id = (uint32_t)i + 1,
                                              .wins = 12 - i,
                                              .name = {CY},
                                              .owner = i == 1,
                                              .place = (uint8_t)SDL_min(i, PLACE_QUEUE)};
    }
    const Permission allowed[] = {MAY_SAY,       MAY_TIME_OUT,      MAY_SIT_OUT,
                                  MAY_SET_RULES, MAY_CHANGE_INVITE, MAY_REMOVE};
    for (size_t i = 0; i < SDL_arraysize(allowed); i++) {
        render->room.may[allowed[i]] = true;
    }
    return rig_shell(app)->screens[1].state;
}

static void rally(App *app) {
    match(app);
    app->visit.render.poor_link = true;
}

static void countdown(App *app) {
    match(app);
    RenderState *render = &app->visit.render;
    render->phase = PHASE_COUNTDOWN;
    render->countdown_s = 2.5F;
    render->ball_visible = false;
    render->score.points[SIDE_LEFT] = 20;
}

static void lose_opponent(RenderState *render) {
    render->seats[SIDE_RIGHT].stand_in = render->seats[SIDE_RIGHT].computer = true;
    render->seats[SIDE_RIGHT].stance = STANCE_ATTACKING;
    render->room.may[MAY_END_MATCH] = render->room.may[MAY_PLAY_ON] = true;
    render->score.unscored = true;
    render->room.countdowns[SIDE_RIGHT] = (CountdownView){COUNTDOWN_RETURN, 42};
}

/* Everything that can be said at once. */
static void all_notices(App *app) {
    countdown(app);
    RenderState *render = &app->visit.render;
    lose_opponent(render);
    render->poor_link = render->seeking = render->room.time_out[SIDE_LEFT] = true;
    SDL_strlcpy(render->announcement, CLUB " " CLUB, sizeof render->announcement);
    for (int i = 0; i < CROWD; i++) {
        render->room.people[i].phrase = PHRASE_COUNT - 1;
    }
    app_toast(app, (Notice){GOLD, fallback_text(app->ui.language)});
}

static MatchState *alone(App *app, Level level) {
    MatchState *state = match(app);
    RenderState *render = &app->visit.render;
    app->visit.request.kind = VISIT_ALONE;
    app->visit.has_invite = false;
    render->rules = (Rules){0};
    render->room = (RoomView){ROOM_SOLO, ROOM_MATCH, .series_winner = SIDE_NONE};
    render->seats[SIDE_RIGHT] = (SeatRenderState){
        .computer = true, .level = level, .stance = STANCE_DEFENDING, .paddle_y = 300};
    return state;
}

static void seeking(App *app) {
    alone(app, LEVEL_ADAPTIVE);
    app->visit.render.seeking = true;
    app->visit.render.ping_ms = 240;
}

static void rival_introduced(App *app) {
    alone(app, rival_level(4));
    app->visit.render.phase = PHASE_COUNTDOWN;
    app->visit.render.countdown_s = 2.5F;
    app->visit.render.score = (Score){.target = 11};
}

static void rival_aims(App *app) {
    alone(app, rival_level(7));
    app->visit.render.seats[SIDE_RIGHT].stance = STANCE_ATTACKING;
    app->visit.render.seats[SIDE_RIGHT].tell = TELL_TOP;
}

static void rival_rattled(App *app) {
    alone(app, rival_level(7))->effects.gives_hint = true;
    app->visit.render.seats[SIDE_RIGHT].tell = TELL_RATTLED;
}

static void rival_hint(App *app) {
    alone(app, rival_level(5))->effects.gives_hint = true;
    app->visit.render.phase = PHASE_POINT;
    app->visit.render.score = (Score){.target = 11, .points = {1, 3}};
}

static void against_bot(App *app) {
    match(app);
    RoomPerson *bot = &app->visit.render.room.people[SIDE_RIGHT];
    bot->name = app->visit.render.seats[SIDE_RIGHT].name;
    bot->bot = true;
    app->visit.render.own = SIDE_NONE;
}

static void endless(App *app) {
    alone(app, LEVEL_ADAPTIVE)->effects = (Effects){.endless_score = 128, .endless_best = 1234};
    app->visit.render.rules = rules_endless();
    app->visit.render.score = (Score){.target = ENDLESS_LIVES, .points = {0, 2}};
}

static void paused(App *app) {
    alone(app, LEVEL_ADAPTIVE);
    app->visit.render.phase = PHASE_PAUSED;
    app->visit.render.prompt = PROMPT_RESUME;
}

static void match_menu(App *app) {
    match(app)->opened = CARD_MENU;
    lose_opponent(&app->visit.render);
}

static void prompt(App *app, Prompt kind) {
    match(app);
    app->visit.render.phase = PHASE_PAUSED;
    app->visit.render.prompt = kind;
    app->visit.render.room.timer_s = 25;
}

static void ready(App *app) {
    prompt(app, PROMPT_READY);
    app->visit.render.room.phase = ROOM_IDLE;
}

static void play_or_watch(App *app) {
    prompt(app, PROMPT_PLAY_OR_WATCH);
    app->visit.render.phase = PHASE_RALLY;
    app->visit.render.own = SIDE_NONE;
}

static void your_turn(App *app) {
    prompt(app, PROMPT_SEAT_OFFERED);
    app->visit.render.own = SIDE_NONE;
}

static void time_out(App *app) {
    prompt(app, PROMPT_END_TIME_OUT);
    app->visit.render.room.phase = ROOM_TIME_OUT;
}

static void invite(App *app) {
    prompt(app, PROMPT_WARM_UP);
    remember_club(app);
    app->visit.render.room.phase = ROOM_IDLE;
    app->visit.render.room.people_count = 1;
    app->visit.request.kind = VISIT_HOST;
    app->visit.invitation.reach = REACH_NETWORK;
    app->visit.invitation.tunnel_would_help = true;
}

static void invite_without_cloudflared(App *app) {
    invite(app);
    app->visit.invitation.tunnel = TUNNEL_MISSING;
}

static void room(App *app) {
    match(app)->opened = CARD_ROOM;
    app->visit.render.room.people[3].phrase = PHRASE_NICE_SHOT;
    app->visit.render.room.people[1].bot = app->visit.render.room.people[2].bot = true;
}

static void room_rules(App *app) {
    match(app);
    app_show(app, SCREEN_RULES);
}

/* The player's own row is far down the list. */
static TableState *table_of(App *app, int count) {
    match(app);
    RoomView *view = &app->visit.render.room;
    view->own_person = 400;
    view->may[MAY_EDIT_TABLE] = view->table_lasts = true;
    view->table_revision = 1;
    open_screen(app, (Destination){.screen = SCREEN_TABLE});
    TableState *table = rig_shell(app)->screens[2].state;
    *table = (TableState){.revision = 1, .count = count, .chosen = {1, 2}};
    for (int i = 0; i < count; i++) {
        table->rows[i] = (TableRow){(PersonId)i + 1,
                                    1400 - 2 * i,
                                    500 - i,
                                    100 + i,
                                    12,
                                    1798891200,
                                    name_clean(i % 2 == 0 ? BO : ANN),
                                    .bot = i == 3};
    }
    return table;
}

static void full_table(App *app) {
    table_of(app, TABLE_ROW_LIMIT);
}

static void table_of_one_evening(App *app) {
    table_of(app, 0);
    app->visit.render.room.table_lasts = false;
}

static void table_through_tunnel(App *app) {
    table_of(app, 3);
    app->visit.invitation.tunnel = TUNNEL_OPEN;
}

static void table_row(App *app) {
    table_of(app, 3)->step = TABLE_ROW_CARD;
}

static void table_merging(App *app) {
    table_of(app, 3)->step = TABLE_CHOOSING_SECOND;
}

static void table_merge(App *app) {
    table_of(app, 3)->step = TABLE_CONFIRM_MERGE;
}

static void table_remove(App *app) {
    table_of(app, 3)->step = TABLE_CONFIRM_REMOVE;
}

static void table_new_season(App *app) {
    table_of(app, 3)->step = TABLE_CONFIRM_NEW_SEASON;
}

static void phrases(App *app) {
    match(app)->opened = CARD_PHRASES;
}

static void confirm(App *app) {
    MatchState *state = match(app);
    state->opened = CARD_CONFIRM;
    state->confirming = CONFIRM_REMOVE;
    state->person.name = (Name){BO};
}

static void finish(App *app, MatchState *state, Side winner, Ending ending) {
    RenderState *render = &app->visit.render;
    render->phase = PHASE_OVER;
    render->prompt = PROMPT_REMATCH;
    render->room.phase = ROOM_RESULT;
    render->winner = winner;
    render->score.points[winner] = 21;
    state->ending = *render;
    render->time_us += 10 * SECOND;
    state->progress = (Progress){.over = true, .ending = ending, .counted = true};
    Scorecard *card = &state->progress.card;
    for (; card->point_count < 31; card->point_count++) {
        const int i = card->point_count;
        card->points[i] =
            (PlayedPoint){i % 3 == 0 ? side_other(winner) : winner, i * 7 % 13, .end_us = i};
    }
    card->best = card->points[11];
    card->fastest_return[SIDE_LEFT] = 2400;
}

static void result(App *app) {
    MatchState *state = match(app);
    app->visit.render.room.computer_played[SIDE_RIGHT] = true;
    app->visit.render.seats[SIDE_RIGHT].wants_rematch = true;
    finish(app, state, SIDE_RIGHT, ENDING_LOSS);
}

static void result_with_deadline(App *app) {
    result(app);
    app->visit.render.room.countdowns[SIDE_LEFT] = (CountdownView){COUNTDOWN_ANSWER, 25};
    app->visit.render.room.missed = MISSED_PLAYED_ON;
}

static void rival_beaten(App *app) {
    MatchState *state = alone(app, rival_level(1));
    records_add(&app->records.records,
                &(RecordEntry){.finished = true, .won = true, .level = rival_level(1)});
    app->visit.request.rival = 1;
    finish(app, state, SIDE_LEFT, ENDING_TRIUMPH);
    state->progress.opponent_rating = 900;
    state->progress.rating_after = 1020;
}

static void lost_to_rival(App *app) {
    MatchState *state = alone(app, rival_level(6));
    app->visit.render.score.points[SIDE_LEFT] = 12;
    finish(app, state, SIDE_RIGHT, ENDING_LOSS);
    state->progress.opponent_rating = 1500;
    state->progress.rating_before = 1250;
    state->progress.rating_after = 1301;
}

static RoomView *big_screen(App *app) {
    match(app);
    RenderState *render = &app->visit.render;
    app->visit.request.big_screen = true;
    render->own = SIDE_NONE;
    render->room.own_id = 0;
    SDL_memset(render->room.may, 0, sizeof render->room.may);
    for (int i = CROWD; i < 40; i++) {
        render->room.people[render->room.people_count++] =
            (RoomPerson){.id = (uint32_t)i + 1, .name = {ANN}, .place = PLACE_QUEUE};
    }
    return &render->room;
}

static void big_screen_in_play(App *app) {
    big_screen(app);
}

static void big_screen_waiting(App *app) {
    RoomView *room = big_screen(app);
    room->phase = ROOM_IDLE;
    room->people_count = 1;
}

static CupView *big_cup(App *app, CupStage stage, CupClock clock) {
    RoomView *room = big_screen(app);
    room->may[MAY_START_CUP] = stage == CUP_OPEN;
    room->may[MAY_END_CUP] = true;
    room->court = 1;
    room->cup = (CupView){
        stage, {12, .points = 5}, clock, clock == CUP_CLOCK_HEATS ? 7199 : 9, .count = 28};
    for (int i = 0; i < room->cup.count; i++) {
        room->cup.standings[i] = (CupRow){.wins = 14 - i / 2, .losses = i / 2, .name = {CY}};
        room->cup.standings[i].number = (uint8_t)(i + 1);
        room->cup.standings[i].opponent = (uint8_t)(i < 4 ? 4 - i : 0);
    }
    room->cup.standings[0].name = (Name){ANN};
    room->cup.standings[1].name = (Name){BO};
    return &room->cup;
}

static void big_cup_open(App *app) {
    big_cup(app, CUP_OPEN, CUP_CLOCK_NONE);
}

static void big_cup_heats(App *app) {
    CupView *cup = big_cup(app, CUP_HEATS, CUP_CLOCK_HEATS);
    cup->standings[0].court = cup->standings[1].court = 1;
}

static void big_cup_break(App *app) {
    big_cup(app, CUP_SEMI_FINALS, CUP_CLOCK_BREAK);
}

static void big_cup_podium(App *app) {
    big_cup(app, CUP_PODIUM, CUP_CLOCK_PODIUM)->standings[0].round = ROUND_CHAMPION;
}

static void big_cup_ending(App *app) {
    big_cup_heats(app);
    app->visit.render.phase = PHASE_PAUSED;
    app->visit.render.room.may[MAY_END_HEATS] = true;
    press(app, "end-cup");
}

/* The heats of a cup of 40, in which this player is seventh. */
static MatchState *cup(App *app) {
    MatchState *state = match(app);
    RenderState *render = &app->visit.render;
    RoomView *room = &render->room;
    render->rules = room->next_rules = (Rules){.points = 5, .best_of = 1};
    render->score = (Score){.target = 5, .points = {4, 3}};
    room->may[MAY_TIME_OUT] = room->may[MAY_SET_RULES] = false;
    room->may[MAY_END_CUP] = room->may[MAY_END_HEATS] = true;
    room->countdowns[SIDE_NONE] = (CountdownView){COUNTDOWN_MATCH, 25};
    room->cup = (CupView){CUP_HEATS,       {.minutes = 12, .points = 5},
                          CUP_CLOCK_HEATS, .seconds = 425,
                          .count = 40,     .own_place = 7};
    for (int i = 0; i < room->cup.count; i++) {
        room->cup.standings[i] =
            (CupRow){.wins = 12 - i / 4,
                     .losses = i / 3,
                     .points_won = 120 - i,
                     .points_lost = 5 * i,
                     .name = name_clean(verbatim("%s", i % 2 == 0 ? CY : BO).chars),
                     .number = (uint8_t)(i + 1),
                     .status = (uint8_t)(i % 4),
                     .bot = i % 5 == 1};
    }
    return state;
}

static void cup_match(App *app) {
    cup(app);
}

static void cup_overtime(App *app) {
    cup(app);
    RoomView *room = &app->visit.render.room;
    room->cup.stage = CUP_FINAL;
    room->cup.clock = CUP_CLOCK_NONE;
    room->countdowns[SIDE_NONE] = (CountdownView){COUNTDOWN_OVERTIME, 18};
    app->visit.render.own = SIDE_NONE;
}

static MatchState *between_cup_matches(App *app, RoomPhase phase) {
    MatchState *state = cup(app);
    app->visit.render.room.phase = phase;
    app->visit.render.room.countdowns[SIDE_NONE] = (CountdownView){0};
    return state;
}

static void cup_warm_up(App *app) {
    between_cup_matches(app, ROOM_WARM_UP);
    app->visit.render.score = (Score){.target = 5, .unscored = true};
    app->visit.render.seats[SIDE_RIGHT] =
        (SeatRenderState){.computer = true, .level = LEVEL_ADAPTIVE, .paddle_y = 300};
}

static void cup_result(App *app) {
    MatchState *state = between_cup_matches(app, ROOM_RESULT);
    finish(app, state, SIDE_RIGHT, ENDING_LOSS);
    state->ending.score.points[SIDE_RIGHT] = 5;
    app->visit.render.prompt = PROMPT_NONE;
    app->visit.render.room.cup.standings[6].opponent = 2;
}

static CupView *cup_at_rest(App *app, CupStage stage, CupClock clock) {
    between_cup_matches(app, ROOM_IDLE);
    RenderState *render = &app->visit.render;
    render->phase = PHASE_PAUSED;
    render->own = SIDE_NONE;
    render->room.cup.stage = stage;
    render->room.cup.clock = clock;
    render->room.cup.seconds = 18;
    return &render->room.cup;
}

static void cup_open(App *app) {
    CupView *view = cup_at_rest(app, CUP_OPEN, CUP_CLOCK_NONE);
    app->visit.render.room.may[MAY_START_CUP] = true;
    view->standings[6].wins = view->standings[6].losses = 0;
}

static void cup_semi_finals(App *app) {
    CupView *view = cup_at_rest(app, CUP_SEMI_FINALS, CUP_CLOCK_FINALIST);
    for (int i = 0; i < 4; i++) {
        view->standings[i].round = ROUND_SEMI_FINAL;
        view->standings[i].opponent = (uint8_t)(4 - i);
        view->standings[i].status = i == 1 ? ENTRANT_AWAY : ENTRANT_FREE;
    }
}

static void cup_podium(App *app) {
    cup_at_rest(app, CUP_PODIUM, CUP_CLOCK_PODIUM)->standings[0].round = ROUND_CHAMPION;
}

static void cup_plan(App *app) {
    MatchState *state = match(app);
    state->opened = CARD_CUP_PLAN;
    state->cup_plan = cup_plan_resolve((CupPlan){0});
    app->visit.render.room.may[MAY_START_CUP] = true;
}

static void cup_end(App *app) {
    cup(app)->opened = CARD_CUP_END;
}

static void cup_still_there(App *app) {
    cup(app);
    app->visit.render.own = SIDE_NONE;
    app->visit.render.prompt = PROMPT_PLAY_OR_WATCH;
}

static void dialling(App *app) {
    match(app)->began_us -= SECOND;
    app->visit.render.phase = PHASE_CONNECTING;
}

const Stop STOPS[] = {
    {"menu", stay, "play invite settings"},
    {"menu-toast", menu_with_toast, "toast"},
    {"more", more, "two-players server level"},
    {"settings", settings, "name"},
    {"languages", languages, "language.auto language.en"},
    {"menu-by-ear", menu_by_ear, "play-by-ear lesson"},
    {"lesson", lesson, "instruction"},
    {"lesson-over", lesson_over, "play again"},
    {"two-players", two_players, "start"},
    {"rules", rules, "preview done"},
    {"room-rules", room_rules, "winner-stays"},
    {"table", full_table, "table row.1 own-row save my-row new-season"},
    {"table-of-one-evening", table_of_one_evening, "life none"},
    {"table-through-tunnel", table_through_tunnel, "life table"},
    {"table-row", table_row, "played merge remove"},
    {"table-merging", table_merging, "merging table"},
    {"table-merge", table_merge, "agree"},
    {"table-remove", table_remove, "agree"},
    {"table-new-season", table_new_season, "agree save"},
    {"join", join, "address problem"},
    {"server", server, "quick-match"},
    {"arrival", arrival, "company name play"},
    {"ask", ask, "answer problem"},
    {"ask-by-controller", ask_by_controller, "key.0"},
    {"problem", problem, "warning retry"},
    {"already-here", already_here, "carry-on second-player"},
    {"dead-link", dead_url, "new-room"},
    {"wrong-code", wrong_code, "answer problem"},
    {"cut-link", cut_url, "back"},
    {"other-site", other_site, "open-site"},
    {"move", move, "show-link bring-player go-back.0"},
    {"link-warning", url_warning, "show-it"},
    {"own-link", own_url, "warning copy qr-code"},
    {"bring-player", bring_player, "replace rating rivals"},
    {"bad-player-link", bad_player_url, "back"},
    {"held-seat", held_seat, "take-it-back"},
    {"unfinished", unfinished, "carry-on give-it-up"},
    {"rivals", rivals, "rival.8"},
    {"locked-rival", locked_rival, "help"},
    {"no-records", no_records, "bests"},
    {"records", records, "chart scores"},
    {"replays", replays, "version-1.pongreplay"},
    {"replay-card", replay_card, "export"},
    {"delete-card", delete_card, "delete-it"},
    {"viewer", viewer, "timeline pause"},
    {"viewer-end", viewer_end, "again"},
    {"big-screen-waiting", big_screen_waiting, "qr-code address code arrived"},
    {"big-screen-in-play", big_screen_in_play, "score standings qr-code status"},
    {"big-cup-open", big_cup_open, "qr-code start-cup"},
    {"big-cup-heats", big_cup_heats, "score clock standings end-cup"},
    {"big-cup-break", big_cup_break, "pairing.1 pairing.2"},
    {"big-cup-podium", big_cup_podium, "champion step.3"},
    {"big-cup-ending", big_cup_ending, "end-heats agree"},
    {"cup-plan", cup_plan, "cup-minutes start-cup open-cup stops match-rules"},
    {"cup-open", cup_open, "plan cup-clock start-cup invite standings"},
    {"cup-match", cup_match, "deadline company"},
    {"cup-overtime", cup_overtime, "deadline"},
    {"cup-warm-up", cup_warm_up, "seat cup-clock"},
    {"cup-result", cup_result, "score own-place next cup-clock standings"},
    {"cup-still-there", cup_still_there, "keep-playing"},
    {"cup-semi-finals", cup_semi_finals, "tie.1 tie.2 cup-clock"},
    {"cup-podium", cup_podium, "podium.1 podium.3 standings"},
    {"cup-end", cup_end, "end-heats agree"},
    {"dialling", dialling, "cancel"},
    {"rally", rally, "name tag count company delay"},
    {"countdown", countdown, "countdown callout"},
    {"all-notices", all_notices, "name deadline.right"},
    {"seeking", seeking, "face company delay"},
    {"rival-introduced", rival_introduced, "callout"},
    {"rival-aims", rival_aims, "state tell count"},
    {"rival-rattled", rival_rattled, "tell callout"},
    {"rival-hint", rival_hint, "callout"},
    {"against-bot", against_bot, "tag"},
    {"endless", endless, "lives"},
    {"paused", paused, "score level"},
    {"match-menu", match_menu, "score time-outs end-match deadline.right"},
    {"ready", ready, "ready"},
    {"play-or-watch", play_or_watch, "play-next menu"},
    {"your-turn", your_turn, "take-the-seat menu"},
    {"time-out", time_out, "score time-outs menu"},
    {"invite", invite, "qr-code warm-up open-a-tunnel menu"},
    {"invite-without-cloudflared", invite_without_cloudflared, "tunnel get-cloudflared"},
    {"room", room, "person.12"},
    {"phrases", phrases, "phrase.1"},
    {"confirm", confirm, "agree"},
    {"result", result, "chart again say menu leave"},
    {"lost-to-rival", lost_to_rival, "rating-reason quote"},
    {"result-with-deadline", result_with_deadline, "deadline.left"},
    {"rival-beaten", rival_beaten, "quote next-rival"},
};
const size_t STOP_COUNT = SDL_arraysize(STOPS);
