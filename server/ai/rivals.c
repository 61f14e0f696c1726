#include "server/ai/rivals.h"

typedef struct Rival {
    int rating;
    Traits traits;
} Rival;

/* Each reads most balls well, so that its quirks decide the points. `./run bench rivals` checks the
 * order, the styles and the weaknesses; tune on other seeds than its own. */
static const Rival RIVALS[RIVAL_COUNT] = {
    /* Pip stays where it last hit the ball. */
    {820,
     {280, 4, 0.95F, .recovery = 0,
      .quirks = {.blind_spot = BLIND_TO_FAR_END, .blind_misjudgement = 430}}},
    /* Echo follows the ball up and down, like the arcade machine. */
    {1010,
     {210, 6, 1.00F, 0.5F,
      .quirks = {.horizon_ticks = 26, .blind_spot = BLIND_TO_STEEP, .blind_misjudgement = 1300}}},
    /* Moth waits near the top. */
    {1080,
     {220, 5, 1.00F, 1, .attack = 1,
      .quirks = {.home = -150,
                 .edge_liking = -1.5F,
                 .blind_spot = BLIND_TO_DOWNWARD,
                 .blind_misjudgement = 430}}},
    /* Razor hits with the very edge. */
    {1260,
     {230, 10, 0.84F, 1, .attack = 1,
      .quirks = {.home = 60,
                 .edge_liking = 12,
                 .blind_spot = BLIND_TO_LEVEL,
                 .blind_misjudgement = 1000}}},
    /* Brick never attacks. */
    {1290,
     {200, 4, 1.00F, 1, .attack = 0,
      .quirks = {.blind_spot = BLIND_TO_NEAR_WALL, .blind_misjudgement = 138}}},
    /* Owl expects the last shot again. */
    {1350,
     {200, 3, 1.00F, 1, 0.9F, .reading = 0.6F, .deception = 0.3F,
      .quirks = {.edge_liking = -1,
                 .expects_repeat = 0.35F,
                 .blind_spot = BLIND_TO_CHANGE,
                 .blind_misjudgement = 250}}},
    /* Jinx always bluffs, which is itself a tell. */
    {1680,
     {200, 3, 0.80F, 1, .attack = 1, .quirks = {.home = -45, .edge_liking = -10, .bluff = 1}}},
    /* Apex reads the player's paddle, and believes it. */
    {1800,
     {200, 3, 1.00F, 1, 0.8F, .reading = 1.3F, .deception = 0.6F,
      .quirks = {.edge_liking = -1, .blind_spot = BLIND_TO_FEINT, .blind_misjudgement = 200}}},
};

Traits rival_traits(Level level) {
    return RIVALS[level_rung(level) - 1].traits;
}

int rival_rating(Level level) {
    return RIVALS[level_rung(level) - 1].rating;
}
