#include "client/screens/court/characters.h"

#define LEVEL_COLOR                                                                                \
    { 255, 138, 92, 255 }
#define LEVEL_TELLS                                                                                \
    { "", "Getting back", "Watching you", "On its way", "Going for it!" }

static const Character CHARACTERS[LEVEL_LAST_RIVAL + 1] = {
    [LEVEL_CLASSIC] = {"Classic", LEVEL_COLOR,
                       "The arcade machine: it chases the ball and never plans.", NULL,
                       LEVEL_TELLS},
    {"Easy", LEVEL_COLOR, "Slow to react, and easy to wrong-foot.", NULL, LEVEL_TELLS},
    {"Normal", LEVEL_COLOR, "A fair game for a casual player.", NULL, LEVEL_TELLS},
    {"Hard", LEVEL_COLOR, "Reads your shots, and aims where you are not.", NULL, LEVEL_TELLS},
    {"Expert", LEVEL_COLOR, "Learns your habits, and hides its own.", NULL, LEVEL_TELLS},
    {"Adaptive", LEVEL_COLOR, "Finds your level, and keeps the match close.", NULL, LEVEL_TELLS},
    {"Pip",
     {168, 230, 107, 255},
     "Switched on for the first time today.",
     "Pip stays where it last hit the ball. Send it towards the other half.",
     {"", "Admiring its shot", "Daydreaming", "Scurrying", "Swinging!"}},
    {"Echo",
     {107, 176, 255, 255},
     "Has followed the ball since 1972.",
     "Echo only follows the ball. A steep one, off the end of your paddle, outruns it.",
     {"", "Following", "Still following", "Locked on", "Beep!"}},
    {"Moth",
     {201, 168, 255, 255},
     "Cannot keep away from the lights.",
     "Moth never looks down. Angle the ball towards the wall that it keeps away from.",
     {"", "Drifting up", "Dazzled", "Fluttering", "Swooping!"}},
    {"Razor",
     {255, 92, 122, 255},
     "Has no use for the middle of a paddle.",
     "Razor gets careless when a ball looks easy. Hit it dead level, off your middle.",
     {"", "Sharpening", "Sneering", "Closing in", "Slicing!"}},
    {"Brick",
     {236, 146, 96, 255},
     "Never attacks. Never needs to.",
     "Brick is bad at corners. Send the ball towards the wall that is nearer to you.",
     {"", "Settling", "Not budging", "Blocking", "Blocking"}},
    {"Owl",
     {222, 196, 140, 255},
     "Remembers every shot that you play.",
     "Owl expects your last shot again. Angle it well one way, then the other.",
     {"", "Taking notes", "Seen this before", "Gliding", "Pouncing!"}},
    {"Jinx",
     {255, 122, 224, 255},
     "Would never lie to you.",
     "Jinx always lines up the opposite shot first. Go the other way.",
     {"", "Giggling", "Whistling", "Strolling", "Trust me!"}},
    {"Apex",
     {176, 190, 255, 255},
     "Knows your shot before you play it.",
     "Apex believes your paddle. Wait with one edge to the ball, and switch at the last moment.",
     {"", "Resetting", "Reading you", "Already there", "Finishing!"}},
};

const Character *character_of(Level level) {
    return &CHARACTERS[level == LEVEL_UNSET ? LEVEL_ADAPTIVE : level];
}

const char *level_title(Level level) {
    return character_of(level)->title;
}

Name seat_title(const Name *name, Level level) {
    Name title = *name;
    if (title.text[0] == '\0') {
        SDL_snprintf(title.text, sizeof title.text, "%s%s", level_title(level),
                     level_rung(level) > 0 ? "" : " computer");
    }
    return title;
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
