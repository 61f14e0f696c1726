#include "server/ai/rivals.h"

typedef struct Rival {
    int rating;
    Traits traits;
} Rival;

/* Against a good player each wins about 10 more points in 100 than the one before. The numbers
 * depend on each other, since one rival's usual shot may lie in another's blind spot.
 * `./run bench rivals` checks the order, the styles and the weaknesses; tune on other seeds than
 * its own. */
static const Rival RIVALS[RIVAL_COUNT] = {
    /* Pip stays where it last hit the ball. */
    {880,
     {280, 52, 0.82F, .recovery = 0, .attack = 0.1F,
      .quirks = {.edge_liking = -15, .blind_spot = BLIND_TO_FAR_END, .blind_misjudgement = 600}}},
    /* Echo follows the ball up and down, like the arcade machine. */
    {1010,
     {200, 6, 1.00F, 0.6F, .attack = 0.3F,
      .quirks = {.horizon_ticks = 26,
                 .edge_liking = -7,
                 .blind_spot = BLIND_TO_STEEP,
                 .blind_misjudgement = 1450}}},
    /* Moth waits near the top. */
    {1190,
     {230, 36, 0.74F, 1, .attack = 1,
      .quirks = {.home = -150,
                 .edge_liking = -3,
                 .blind_spot = BLIND_TO_DOWNWARD,
                 .blind_misjudgement = 1450,
                 .composure = 1}}},
    /* Razor hits with the very edge. */
    {1310,
     {230, 3, 0.82F, 1, .attack = 0.58F,
      .quirks = {.home = 40,
                 .edge_liking = 12,
                 .blind_spot = BLIND_TO_LEVEL,
                 .blind_misjudgement = 1340,
                 .composure = 1}}},
    /* Brick never attacks. */
    {1380,
     {200, 60, 0.90F, 1, .attack = 0,
      .quirks = {.blind_spot = BLIND_TO_NEAR_WALL, .blind_misjudgement = 900, .composure = 2}}},
    /* Owl expects the last shot again. */
    {1500,
     {200, 47, 1.00F, 1, 0.7F, .reading = 0.6F, .deception = 0.3F,
      .quirks = {.edge_liking = -1,
                 .expects_repeat = 0.4F,
                 .blind_spot = BLIND_TO_CHANGE,
                 .blind_misjudgement = 1425,
                 .composure = 2}}},
    /* Jinx always bluffs, and loses its nerve when that is seen through. */
    {1600,
     {200, 12, 0.81F, 1, .attack = 1,
      .quirks = {.home = -45,
                 .edge_liking = -10,
                 .bluff = 1,
                 .blind_spot = BLIND_WHEN_CALLED,
                 .blind_misjudgement = 460,
                 .composure = 1}}},
    /* Apex reads the player's paddle, and believes it. */
    {1720,
     {200, 20, 0.90F, 1, 1, .reading = 1.3F, .deception = 0.15F,
      .quirks = {.edge_liking = -1, .blind_spot = BLIND_TO_FEINT, .blind_misjudgement = 185}}},
};

Traits rival_traits(Level level) {
    return RIVALS[level_rung(level) - 1].traits;
}

int rival_rating(Level level) {
    return RIVALS[level_rung(level) - 1].rating;
}
