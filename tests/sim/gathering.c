#include "tests/sim/gathering.h"

#include "server/lobby/state.h"

#include <stdio.h>
#include <string.h>

int gathering_pick(Gathering *gathering, int count) {
    return random_between(&gathering->random, 0, count - 1);
}

/* As the game does. Now and then it is as if the page died before it could confirm. */
static void keep_records(Player *player, const RenderState *render) {
    Attendee *attendee = player->options.context;
    const PlayerResult *owed = &render->room.owed;
    if (owed->result.id != 0) {
        const RecordEntry entry = record_entry_of(&owed->result, owed->own, &(Fingerprint){0});
        records_add(&attendee->records, &entry);
        if (gathering_pick(attendee->gathering, 40) == 0) {
            session_confirm_result(player->session);
        }
    }
}

static void open_game(Attendee *attendee) {
    Gathering *gathering = attendee->gathering;
    PlayerOptions options = {.join = gathering->invite,
                             .has_secret = true,
                             .secret = attendee->secret,
                             .address = ip_v4(192, 0, 2, 1), /* a classroom shares one */
                             .link = "city",
                             .frames_per_s = 20,
                             .ignores_prompts = true,
                             .context = attendee,
                             .on_frame = keep_records};
    options.join.name = attendee->name;
    options.join.confirms_results = true;
    attendee->player = world_add(gathering->world, options);
}

static void close_game(Attendee *attendee, bool says_goodbye, Micros for_us) {
    const Micros now = attendee->gathering->world->now;
    world_remove(attendee->player, says_goodbye);
    attendee->player = NULL;
    attendee->away_since_us = min64(attendee->away_since_us, now);
    attendee->back_us = now + for_us;
}

void gathering_open(Gathering *gathering, void **state, uint64_t seed) {
    *gathering = (Gathering){.random = {seed}};
    restartable_open(&gathering->server, state, (LobbyOptions){.seed = seed});
    World *world = gathering->world = gathering->server.world;
    gathering->invite = (Join){.mode = JOIN_CREATE, .rules = {2, 3, .speed = BALL_FAST}};
    for (int i = 0; i < ATTENDEES; i++) {
        Attendee *attendee = &gathering->attendees[i];
        *attendee = (Attendee){.gathering = gathering,
                               .secret = {{(uint8_t)i}},
                               .name = {{(char)('A' + i)}},
                               .away_since_us = NEVER};
        records_start(&attendee->records);
        open_game(attendee);
        ASSERT_WITHIN(world, 2 * SECOND, session_admission(attendee->player->session) != NULL);
        const Admission *admission = session_admission(attendee->player->session);
        gathering->invite =
            (Join){.mode = JOIN_ROOM, .code = admission->code, .key = admission->key};
        /* Some evenings begin with no queue. */
        if (i >= 2 && seed % 2 == 0) {
            close_game(attendee, true, gathering_pick(gathering, 400) * SECOND);
        }
    }
}

void gathering_close(Gathering *gathering) {
    restartable_close(&gathering->server);
    assert_int_equal(remove(gathering->server.path.path), 0);
}

bool attendee_looks(const Attendee *attendee) {
    return attendee->away_since_us == NEVER;
}

static void look_away(Attendee *attendee, Micros for_us) {
    const Micros now = attendee->gathering->world->now;
    attendee->away_since_us = min64(attendee->away_since_us, now);
    attendee->back_us = max64(attendee->back_us, now + for_us);
}

void attendee_sleep(Attendee *attendee, Micros for_us) {
    look_away(attendee, for_us);
    world_sleep(attendee->player, for_us);
}

static Attendee *named(Gathering *gathering, const Name *name) {
    return &gathering->attendees[name->text[0] - 'A'];
}

static void give_up_on_opponent(Attendee *attendee, RequestKind kind) {
    const RenderState *render = attendee->player->render;
    if (!request(attendee->player, kind)) {
        return;
    }
    Attendee *opponent = named(attendee->gathering, &render->seats[side_other(render->own)].name);
    if (kind == REQUEST_PLAY_ON) {
        opponent->played_on = true;
    } else {
        opponent->ruled_out_us = attendee->gathering->world->now;
    }
}

static void remove_someone(Attendee *attendee) {
    Gathering *gathering = attendee->gathering;
    const RoomView *room = &attendee->player->render->room;
    const RoomPerson *person = &room->people[gathering_pick(gathering, ATTENDEES)];
    if (person < room->people + room->people_count &&
        session_request(attendee->player->session,
                        (Request){.kind = REQUEST_REMOVE, .person = person->id})) {
        named(gathering, &person->name)->gave_up_us = gathering->world->now;
    }
}

static void act(Attendee *attendee) {
    Gathering *gathering = attendee->gathering;
    Player *player = attendee->player;
    const Micros now = gathering->world->now;
    /* Mostly short, and now and then for well over a minute. */
    const Micros for_us =
        (1 + gathering_pick(gathering, 14) * gathering_pick(gathering, 14)) * SECOND;
    const int choice = gathering_pick(gathering, 40);
    if (choice < 4) {
        session_set_looking(player->session, false);
        look_away(attendee, for_us);
    } else if (choice < 8) {
        attendee_sleep(attendee, for_us);
    } else if (choice < 11) {
        close_game(attendee, false, SECOND);
    } else if (choice < 12) {
        attendee->gave_up_us = now;
        close_game(attendee, true, for_us);
    } else if (choice < 13 && request(player, REQUEST_SIT_OUT)) {
        attendee->gave_up_us = now;
    } else if (choice < 14 && gathering_pick(gathering, 2) == 0) {
        remove_someone(attendee);
    } else if (choice < 16) {
        const Rules rules = {2, (uint8_t)(1 + 2 * gathering_pick(gathering, 2)), BALL_FAST, {0}};
        session_request(player->session,
                        (Request){.kind = REQUEST_RULES,
                                  .rules = rules,
                                  .rotation = (Rotation)gathering_pick(gathering, 2)});
    } else if (choice < 18) {
        attendee->answers_us = now + for_us;
    } else if (choice < 24) {
        request(player, REQUEST_TIME_OUT);
    } else if (choice < 28) {
        give_up_on_opponent(attendee, choice < 26 ? REQUEST_PLAY_ON : REQUEST_END_MATCH);
    } else {
        request(player, REQUEST_PLAY);
    }
}

static void live(Attendee *attendee) {
    Gathering *gathering = attendee->gathering;
    const Micros now = gathering->world->now;
    if (attendee->player != NULL && connection_failure(attendee->player->connection) != NULL) {
        close_game(attendee, false, gathering->calm ? 5 * SECOND : 60 * SECOND);
    }
    if (now < attendee->back_us) {
        return;
    }
    if (attendee->player == NULL) {
        open_game(attendee);
    }
    Player *player = attendee->player;
    session_set_looking(player->session, true);
    if (session_admission(player->session) == NULL || player->render->link_lost) {
        return;
    }
    attendee->away_since_us = NEVER;
    const bool lingers = player->render->prompt == PROMPT_END_TIME_OUT && !gathering->calm;
    if (now >= attendee->answers_us && gathering_pick(gathering, lingers ? 300 : 10) == 0) {
        session_command(player->session, COMMAND_ACCEPT);
    }
    if (!gathering->calm && gathering_pick(gathering, 150) == 0) {
        act(attendee);
    }
}

void gathering_step(Gathering *gathering) {
    for (int i = 0; i < ATTENDEES; i++) {
        live(&gathering->attendees[i]);
    }
    world_run(gathering->world, GATHERING_STEP_US);
}

/* NULL if it has left memory. */
static const Room *room_of(const Gathering *gathering) {
    const Lobby *lobby = gathering->world->lobby;
    if (lobby->rooms.count > 0) {
        return room_at(lobby, 0);
    }
    return lobby->remembered.count > 0 ? remembered_at(lobby, 0)->room : NULL;
}

static bool is_queued(const Member *member) {
    return member->state == MEMBER_QUEUED || member->state == MEMBER_CALLED;
}

static Holding holding_of(const Member *member) {
    Holding holding = {member->side, is_queued(member) ? 0 : -1, member->wins};
    for (const Member *other = member->room->members; other != NULL; other = other->next) {
        holding.ahead_in_queue +=
            is_queued(member) && is_queued(other) && other->turn < member->turn;
    }
    return holding;
}

Holdings gathering_holdings(const Gathering *gathering) {
    Holdings holdings = {0};
    for (int i = 0; i < ATTENDEES; i++) {
        holdings.of[i] = (Holding){SIDE_NONE, -1, 0};
    }
    const Room *room = room_of(gathering);
    if (room == NULL || room->members == NULL) {
        return holdings;
    }
    for (const Member *member = room->members; member != NULL; member = member->next) {
        assert_int_equal(strlen(member->name.text), 1); /* nobody is ever "A 2" */
        holdings.of[member->name.text[0] - 'A'] = holding_of(member);
    }
    const Court *court = room->courts;
    for (Side side = 0; side < SIDE_NONE; side++) {
        holdings.points[side] = match_last_event(&court->match)->score.points[side];
        holdings.series[side] = court->series[side];
        holdings.tally[side] = court->tally[side];
        holdings.time_outs_used[side] = court_has_match(court) ? court->time_out.used[side] : 0;
    }
    holdings.phase = court->phase == ROOM_WARM_UP ? ROOM_IDLE : (int)court->phase;
    holdings.leaving = (int)court->leaving;
    holdings.seated_first =
        court_players(court) == 2 && court->seats[SIDE_RIGHT]->turn < court->seats[SIDE_LEFT]->turn;
    holdings.best_of = court->match.rules.best_of;
    return holdings;
}

Micros gathering_served_us(const Gathering *gathering) {
    const Room *room = room_of(gathering);
    const Match *match = room == NULL ? NULL : &room->courts->match;
    if (match == NULL || match->frozen || !match_last_event(match)->flight.serve) {
        return NEVER;
    }
    return match->launch_us <= gathering->world->now ? match->launch_us : NEVER;
}
