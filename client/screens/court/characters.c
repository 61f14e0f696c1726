#include "client/screens/court/characters.h"

#define LEVEL_COLOR                                                                                \
    { 255, 138, 92, 255 }

static const Character CHARACTERS[LEVEL_LAST_RIVAL + 1] = {
    [LEVEL_CLASSIC] = {MSGID_IN("level", "Classic"), LEVEL_COLOR,
                       .introduction =
                           MSGID("The arcade machine: it chases the ball and never plans.")},
    {MSGID_IN("level", "Easy"), LEVEL_COLOR,
     .introduction = MSGID("Slow to react, and easy to wrong-foot.")},
    {MSGID_IN("level", "Normal"), LEVEL_COLOR,
     .introduction = MSGID("A fair game for a casual player.")},
    {MSGID_IN("level", "Hard"), LEVEL_COLOR,
     .introduction = MSGID("Reads your shots, and aims where you are not.")},
    {MSGID_IN("level", "Expert"), LEVEL_COLOR,
     .introduction = MSGID("Learns your habits, and hides its own.")},
    {MSGID_IN("level", "Adaptive"), LEVEL_COLOR,
     .introduction = MSGID("Finds your level, and keeps the match close.")},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Pip"),
     {168, 230, 107, 255},
     MSGID("Switched on for the first time today."),
     MSGID("Pip stays where it last hit the ball. Send it towards the other half."),
     MSGID("Rattled by the far ball")},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Echo"),
     {107, 176, 255, 255},
     MSGID("Has followed the ball since 1972."),
     MSGID("Echo only follows the ball. A steep one, off the end of your paddle, outruns it."),
     MSGID("Rattled by the steep ball")},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Moth"),
     {201, 168, 255, 255},
     MSGID("Cannot keep away from the lights."),
     MSGID("Moth keeps to one wall. Angle ball after ball towards the other."),
     MSGID("Rattled by the far wall")},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Razor"),
     {255, 92, 122, 255},
     MSGID("Has no use for the middle of a paddle."),
     MSGID("Razor gets careless when it looks easy. Keep hitting level, off your middle."),
     MSGID("Rattled by the level ball")},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Brick"),
     {236, 146, 96, 255},
     MSGID("Never attacks. Never needs to."),
     MSGID("Brick is bad at corners. Keep angling the ball at the wall nearer to you."),
     MSGID("Rattled by the near wall")},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Owl"),
     {222, 196, 140, 255},
     MSGID("Remembers every shot that you play."),
     MSGID("Owl expects your last shot again. Angle it one way, then the other, every time."),
     MSGID("Rattled by the change")},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Jinx"),
     {255, 122, 224, 255},
     MSGID("Would never lie to you."),
     MSGID("Jinx lines up the opposite shot. Go the other way early, and it loses its nerve."),
     MSGID("Rattled by your early move")},
    {/* TRANSLATORS: a rival's name, of at most 10 letters. */
     MSGID_IN("rival", "Apex"),
     {176, 190, 255, 255},
     MSGID("Knows your shot before you play it."),
     MSGID("Apex believes your paddle. Wait with one edge to the ball, and switch late."),
     MSGID("Rattled by the late switch")},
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
