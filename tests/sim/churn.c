#include "tests/sim/churn.h"

#include "server/lobby/state.h"

#include <string.h>

/* Fewer than the visitors, so that the server is sometimes full. */
enum { MAX_PLAYERS = 12 };

/* Longer than a seat is held, or an empty room kept. */
static const Micros FORGOTTEN_US = 72 * SECOND;
/* Longer than a rejoin, a wait for a seat, a countdown and a serve, on the worst link. */
static const Micros STUCK_US = 25 * SECOND;

static int pick(Churn *churn, int count) {
    return random_between(&churn->random, 0, count - 1);
}

/* Mostly short, and now and then about as long as the limit. */
static Micros pick_duration(Churn *churn, int limit_s) {
    const Micros share = 1 + pick(churn, 1000);
    return limit_s * share * share;
}

static void require(Churn *churn, bool holds, const char *fault) {
    if (!holds && churn->fault == NULL) {
        churn->fault = fault;
    }
}

static void note_frame(Player *player, const RenderState *render) {
    if ((render->cues & (CUE_HIT | CUE_MISS)) != 0) {
        ((Visitor *)player->options.context)->saw_play_us = player->world->now;
    }
}

static Join pick_join(Churn *churn, const Visitor *visitor) {
    static const JoinMode MODES[] = {JOIN_QUICK, JOIN_QUICK, JOIN_QUICK, JOIN_COMPUTER,
                                     JOIN_CREATE};
    Join join = {.mode = MODES[pick(churn, sizeof MODES / sizeof *MODES)],
                 .name = {"Visitor"},
                 .level = (Level)pick(churn, LEVEL_COUNT)};
    for (int tries = 0; tries < 3; tries++) {
        const Player *friend = churn->visitors[pick(churn, CHURN_VISITORS)].player;
        const Admission *theirs = friend == NULL ? NULL : session_admission(friend->session);
        if (theirs != NULL && theirs->has_code && friend->render->room.people_count < 4) {
            join.mode = JOIN_ROOM;
            join.code = theirs->code;
        }
    }
    if (visitor->crashed && pick(churn, 2) == 0) {
        join = (Join){JOIN_REJOIN, .token = visitor->left_behind.token, .only_if_vacant = true};
    }
    return join;
}

static void arrive(Churn *churn, Visitor *visitor) {
    const PlayerOptions options = {.join = pick_join(churn, visitor),
                                   .has_secret = true,
                                   .secret = {{(uint8_t)(visitor - churn->visitors)}},
                                   .link = LINK_MODELS[pick(churn, (int)LINK_MODEL_COUNT)].name,
                                   .frames_per_s = pick(churn, 2) == 0 ? 30 : 60,
                                   .drift_ppm = pick(churn, 401) - 200,
                                   .skill = (BotSkill)pick(churn, BOT_SKILL_COUNT),
                                   .context = visitor,
                                   .on_frame = note_frame};
    const Micros now = churn->world->now;
    *visitor = (Visitor){world_add(churn->world, options), .saw_play_us = now, .had_paddle_us = now,
                         .not_seeking_us = now};
}

static void depart(Visitor *visitor, bool says_goodbye) {
    const Admission *admission = session_admission(visitor->player->session);
    visitor->crashed = !says_goodbye && admission != NULL;
    if (visitor->crashed) {
        visitor->left_behind = *admission;
    }
    world_remove(visitor->player, says_goodbye);
    visitor->player = NULL;
}

static void look_away(Churn *churn, Visitor *visitor, Command command) {
    churn->pauses += command == COMMAND_PAUSE && visitor->player->render->can_pause;
    session_command(visitor->player->session, command);
    visitor->player->options.ignores_prompts = true;
    visitor->busy_until_us = churn->world->now + pick_duration(churn, 120);
}

/* Anything that the room allows, except sitting out, which would leave screens with no play. */
static void ask_something(Churn *churn, const Player *player) {
    const RoomView *room = &player->render->room;
    const bool removes = room->may[MAY_REMOVE] && room->people_count > 2;
    const Request request = {.kind = removes ? REQUEST_REMOVE
                                             : (RequestKind)pick(churn, REQUEST_KIND_COUNT),
                             .phrase = PHRASE_GOOD_GAME,
                             .name = {"Renamed"},
                             .rules.best_of = (uint8_t)(1 + 2 * pick(churn, 2)),
                             .person = room->people[max64(room->people_count - 1, 0)].id};
    if (request.kind != REQUEST_SIT_OUT) {
        session_request(player->session, request);
    }
}

static void act(Churn *churn, Visitor *visitor) {
    Player *player = visitor->player;
    const Micros now = churn->world->now;
    switch (pick(churn, 18)) {
    case 0:
    case 1:
        depart(visitor, true);
        break;
    case 2:
        depart(visitor, false);
        break;
    case 3:
    case 4:
        world_cut(player, pick_duration(churn, 80));
        break;
    case 5:
        *(pick(churn, 2) == 0 ? &player->up_cut_until : &player->down_cut_until) =
            now + pick_duration(churn, 80);
        break;
    case 6:
        world_change_port(player);
        break;
    case 7:
        player->stalled_until = now + pick_duration(churn, 20);
        break;
    case 8:
    case 9:
        look_away(churn, visitor, COMMAND_PAUSE);
        break;
    case 10:
        look_away(churn, visitor, COMMAND_FOCUS_LOST);
        break;
    case 11:
        session_request(player->session, (Request){.kind = REQUEST_END_MATCH});
        break;
    default:
        ask_something(churn, player);
    }
}

static void live(Churn *churn, Visitor *visitor) {
    const Micros now = churn->world->now;
    Player *player = visitor->player;
    if (player != NULL && player->options.ignores_prompts && now >= visitor->busy_until_us) {
        player->options.ignores_prompts = false;
        session_command(player->session, COMMAND_FOCUS_GAINED);
    }
    if (player != NULL && connection_failure(player->connection) != NULL) {
        depart(visitor, true);
    }
    if (now >= visitor->next_act_us) {
        (visitor->player == NULL ? arrive : act)(churn, visitor);
        visitor->next_act_us = now + pick_duration(churn, visitor->player == NULL ? 90 : 240);
    }
}

static bool is_hindered(const Player *player) {
    const Micros cut_until = max64(player->up_cut_until, player->down_cut_until);
    return player->options.ignores_prompts ||
           player->world->now < max64(cut_until, player->stalled_until);
}

static bool is_member(const Visitor *visitor, const Member *member) {
    const Admission *admission =
        visitor->player == NULL ? NULL : session_admission(visitor->player->session);
    return admission != NULL && memcmp(&admission->token, &member->token, sizeof(Token)) == 0;
}

static Visitor *visitor_of(Churn *churn, const Member *member) {
    for (int i = 0; i < CHURN_VISITORS; i++) {
        if (is_member(&churn->visitors[i], member)) {
            return &churn->visitors[i];
        }
    }
    return NULL;
}

/* `awaited` says that the room has a reason to stand still. */
static void check_member(Churn *churn, const Member *member, bool awaited) {
    const Micros now = churn->world->now;
    require(churn, member->client == NULL || now - member->client->last_received_us < FORGOTTEN_US,
            "a silent member was never let go");
    Visitor *visitor = visitor_of(churn, member);
    if (visitor != NULL && awaited) {
        visitor->saw_play_us = now;
    }
}

static int check_room(Churn *churn, const Room *room) {
    int members = 0;
    bool awaited = false;
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Member *member = room->courts->seats[side];
        require(churn,
                member_has_paddle(member) ==
                    (room->courts->match.seats[side].occupant != OCCUPANT_COMPUTER),
                "a seat and its paddle disagree on who is playing");
        if (member != NULL) {
            const Visitor *visitor = visitor_of(churn, member);
            awaited |= visitor == NULL || is_hindered(visitor->player);
        }
    }
    const Micros empty_us = room->client_count > 0 ? 0 : churn->world->now - room->emptied_us;
    require(churn, empty_us < FORGOTTEN_US, "an empty room was never closed");
    awaited |= court_players(room->courts) == 0;
    for (const Member *member = room->members; member != NULL; member = member->next) {
        if (member->state == MEMBER_CALLED) {
            const Visitor *visitor = visitor_of(churn, member);
            awaited |= visitor == NULL || is_hindered(visitor->player);
            require(churn, churn->world->now - member->state_us <= ANSWER_WITHIN_US,
                    "someone who did not answer was never passed over");
        }
    }
    for (const Member *member = room->members; member != NULL; member = member->next) {
        check_member(churn, member, awaited);
        churn->spectator_seconds += member->client != NULL && member->side == SIDE_NONE;
        members += member->client != NULL;
    }
    return members;
}

static void check_screens(Churn *churn) {
    const Micros now = churn->world->now;
    int seekers = 0;
    for (Visitor *visitor = churn->visitors; visitor < churn->visitors + CHURN_VISITORS;
         visitor++) {
        if (visitor->player == NULL) {
            continue;
        }
        const RenderState *render = visitor->player->render;
        const bool hindered = is_hindered(visitor->player);
        const bool stood_in_for = render->own != SIDE_NONE && render->seats[render->own].stand_in;
        visitor->saw_play_us = hindered ? now : visitor->saw_play_us;
        visitor->had_paddle_us = hindered || !stood_in_for ? now : visitor->had_paddle_us;
        visitor->not_seeking_us = hindered || !render->seeking ? now : visitor->not_seeking_us;
        require(churn, now - visitor->saw_play_us < STUCK_US, "a screen showed no play");
        require(churn, now - visitor->had_paddle_us < STUCK_US, "a seat was never handed back");
        seekers += now - visitor->not_seeking_us > STUCK_US;
    }
    require(churn, seekers < 2, "two who wanted a quick match were never paired");
}

static void check(Churn *churn) {
    const Lobby *lobby = churn->world->lobby;
    int members = 0;
    for (int i = 0; i < lobby->rooms.count; i++) {
        members += check_room(churn, room_at(lobby, i));
    }
    require(churn, members == lobby_players(lobby), "a member is in no room");
    require(churn, churn->world->events[LOBBY_BAD_MESSAGE] == 0, "a client sent a bad message");
    check_screens(churn);
}

void churn_start(Churn *churn, uint64_t seed) {
    const LobbyOptions options = {.max_players = MAX_PLAYERS, .points = 3, .seed = seed};
    *churn = (Churn){.world = world_create(options), .random = {seed}};
}

void churn_run(Churn *churn, Micros for_us) {
    const Micros end_us = churn->world->now + for_us;
    while (churn->world->now < end_us && churn->fault == NULL) {
        for (int i = 0; i < CHURN_VISITORS; i++) {
            live(churn, &churn->visitors[i]);
        }
        if (churn->sabotage != NULL) {
            churn->sabotage(churn);
        }
        world_run(churn->world, SECOND);
        check(churn);
    }
}

void churn_drain(Churn *churn) {
    World *world = churn->world;
    for (int i = 0; i < CHURN_VISITORS; i++) {
        if (churn->visitors[i].player != NULL) {
            depart(&churn->visitors[i], false);
        }
    }
    world_run(world, FORGOTTEN_US);
    const Lobby *lobby = world->lobby;
    require(churn, lobby_players(lobby) == 0 && lobby_rooms(lobby) == 0,
            "a room outlived them all");
    require(churn, lobby->pending.count == 0, "an empty server stayed awake");
    /* By then it has forgotten everyone, and every result that it owed them. */
    if (churn->fault == NULL) {
        world_run(world, 31 * DAY);
        lobby_advance(world->lobby, world->now);
    }
    require(churn,
            lobby->by_code == NULL && lobby->by_token == NULL && lobby->by_person == NULL &&
                lobby->addresses.index == NULL,
            "an index outlived what it held");
    require(churn, lobby->dismissals.each == NULL, "a dismissal was never forgotten");
    require(churn, lobby_advance(world->lobby, world->now) == NEVER,
            "an empty server stayed awake");
    for (LinkId link = 0; link < server_core_link_count(world->server); link++) {
        require(churn, !lobby->links[link].open, "a link was never closed");
    }
}
