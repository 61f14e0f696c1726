/* Judged play over one kind of link, for the lag tests and the lag table alike. */
#pragma once

#include "tests/sim/judge.h"

typedef struct Trial {
    const char *link;
    uint64_t seed;
    int64_t contacts; /* to play for */
    double frames_per_s;
    double drift_ppm; /* one player's clock gains this, and the other's loses it */
    BotSkill skill;
    BotSkill other_skill;
    Level level; /* of the computer */
    bool against_computer;
    bool has_other_skill; /* the second player's differs */
    Rules rules;          /* the first player sits on the left */
    /* One player's link is cut for this long, at a random moment about every ten seconds. */
    Micros outage_us;
    /* These break the first player's client; see PlayerOptions. */
    Steering (*steer)(Player *player, const RenderState *last);
    bool (*tamper)(Player *player, Message *message);
} Trial;

typedef struct TrialResult {
    int64_t faults[FAULT_COUNT]; /* on both screens; stand-ins are the server's count */
    int64_t all_faults;
    int64_t contacts, outages;
    int64_t points[2]; /* won by the first player and by the other */
    /* These are of the outgoing ball, each on the screen where it is worse. */
    double lateness_ms, allowed_ms; /* the mean, and its target */
    double lateness_error_ms;       /* the mean's standard error */
    double p99_lateness_ms;
    double waiting_share; /* of its flights */
    double longest_wait_ms;
    double messages_per_s[2], bytes_per_s[2]; /* the first player's: up, then down */
} TrialResult;

TrialResult trial_run(Trial trial);

/* Every pairing of ball speed, both paddles' sizes and series length. The points vary too. */
enum { TRIAL_RULES_COUNT = 3 * 3 * 3 * 4 };
Rules trial_rules(int index);
