#include "client/screens/court/characters.h"

#define LEVEL_COLOR                                                                                \
    { 255, 138, 92, 255 }
#define LEVEL_TELLS                                                                                \
    {                                                                                              \
        {0}, MSGID("Getting back"), MSGID("Watching you"), MSGID("On its way"),                    \
            MSGID("Going for it!")                                                                 \
    }

static const Character CHARACTERS[LEVEL_LAST_RIVAL + 1] = {
    [LEVEL_CLASSIC] = {MSGID_IN("level", "Classic"),
                       LEVEL_COLOR,
                       MSGID("The arcade machine: it chases the ball and never plans."),
                       {0},
                       LEVEL_TELLS},
    {MSGID_IN("level", "Easy"),
     LEVEL_COLOR,
     MSGID("Slow to react, and easy to wrong-foot."),
     {0},
     LEVEL_TELLS},
    {MSGID_IN("level", "Normal"),
     LEVEL_COLOR,
     MSGID("A fair game for a casual player."),
     {0},
     LEVEL_TELLS},
    {MSGID_IN("level", "Hard"),
     LEVEL_COLOR,
     MSGID("Reads your shots, and aims where you are not."),
     {0},
     LEVEL_TELLS},
    {MSGID_IN("level", "Expert"),
     LEVEL_COLOR,
     MSGID("Learns your habits, and hides its own."),
     {0},
     LEVEL_TELLS},
    {MSGID_IN("level", "Adaptive"),
     LEVEL_COLOR,
     MSGID("Finds your level, and keeps the match close."),
     {0},
     LEVEL_TELLS},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Pip"),
     {168, 230, 107, 255},
     MSGID("Switched on for the first time today."),
     MSGID("Pip stays where it last hit the ball. Send it towards the other half."),
     {{0},
      MSGID("Admiring its shot"),
      MSGID("Daydreaming"),
      MSGID("Scurrying"),
      MSGID("Swinging!")}},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Echo"),
     {107, 176, 255, 255},
     MSGID("Has followed the ball since 1972."),
     MSGID("Echo only follows the ball. A steep one, off the end of your paddle, outruns it."),
     {{0}, MSGID("Following"), MSGID("Still following"), MSGID("Locked on"), MSGID("Beep!")}},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Moth"),
     {201, 168, 255, 255},
     MSGID("Cannot keep away from the lights."),
     MSGID("Moth never looks down. Angle the ball towards the wall that it keeps away from."),
     {{0}, MSGID("Drifting up"), MSGID("Dazzled"), MSGID("Fluttering"), MSGID("Swooping!")}},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Razor"),
     {255, 92, 122, 255},
     MSGID("Has no use for the middle of a paddle."),
     MSGID("Razor gets careless when a ball looks easy. Hit it dead level, off your middle."),
     {{0}, MSGID("Sharpening"), MSGID("Sneering"), MSGID("Closing in"), MSGID("Slicing!")}},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Brick"),
     {236, 146, 96, 255},
     MSGID("Never attacks. Never needs to."),
     MSGID("Brick is bad at corners. Send the ball towards the wall that is nearer to you."),
     {{0}, MSGID("Settling"), MSGID("Not budging"), MSGID("Blocking"), MSGID("Blocking")}},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Owl"),
     {222, 196, 140, 255},
     MSGID("Remembers every shot that you play."),
     MSGID("Owl expects your last shot again. Angle it well one way, then the other."),
     {{0}, MSGID("Taking notes"), MSGID("Seen this before"), MSGID("Gliding"), MSGID("Pouncing!")}},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Jinx"),
     {255, 122, 224, 255},
     MSGID("Would never lie to you."),
     MSGID("Jinx always lines up the opposite shot first. Go the other way."),
     {{0}, MSGID("Giggling"), MSGID("Whistling"), MSGID("Strolling"), MSGID("Trust me!")}},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Apex"),
     {176, 190, 255, 255},
     MSGID("Knows your shot before you play it."),
     MSGID("Apex believes your paddle. Wait with one edge to the ball, and switch at the last "
           "moment."),
     {{0}, MSGID("Resetting"), MSGID("Reading you"), MSGID("Already there"), MSGID("Finishing!")}},
};

const Character *character_of(Level level) {
    return &CHARACTERS[level == LEVEL_UNSET ? LEVEL_ADAPTIVE : level];
}

Text level_title(const Language *language, Level level) {
    return tr_msgid(language, character_of(level)->title);
}

Text seat_title(const Language *language, const Name *name, Level level) {
    static const Msgid COMPUTERS[LEVEL_COUNT] = {[LEVEL_CLASSIC] = MSGID("Classic computer"),
                                                 MSGID("Easy computer"),
                                                 MSGID("Normal computer"),
                                                 MSGID("Hard computer"),
                                                 MSGID("Expert computer"),
                                                 MSGID("Adaptive computer")};
    if (name->text[0] != '\0') {
        return verbatim("%s", name->text);
    }
    if (level_rung(level) > 0) {
        return level_title(language, level);
    }
    return tr_msgid(language, COMPUTERS[level == LEVEL_UNSET ? LEVEL_ADAPTIVE : level]);
}

Color seat_color(const RenderState *render, Side side) {
    const Level level = render->seats[side].level;
    return level_rung(level) > 0 ? character_of(level)->color : side_color(side);
}

Level level_after(Level level, int step) {
    const int levels = LEVEL_COUNT - LEVEL_CLASSIC;
    const int place = (int)(level == LEVEL_UNSET ? LEVEL_ADAPTIVE : level) - LEVEL_CLASSIC;
    return (Level)(LEVEL_CLASSIC + (place + step + levels) % levels);
}
