/* Somebody's own program, playing in place of the bot. It is shown a frame as one line of JSON, and
 * answers with one number. docs/organising.md describes the lines.
 *
 * Only one line is ever unanswered. A frame that comes before the answer is not shown, so a slow
 * program always works on a fresh frame and never falls behind. */
#pragma once

#include "client/session/session.h"

typedef struct Brain Brain;

typedef enum BrainState { BRAIN_READY, BRAIN_THINKING, BRAIN_FAILED } BrainState;

/* `arguments` ends in NULL. NULL only when memory runs out: a program that cannot be started gives
 * a brain that has failed. */
Brain *brain_start(const char *const *arguments);
/* Closes the program's input, gives it two seconds to finish, and kills it. NULL is harmless. */
void brain_stop(Brain *brain);

/* Sends the frame and returns true, if the brain is ready. */
bool brain_show(Brain *brain, const RenderState *render);
/* Waits up to that long for the answer. Any new one replaces `*steering`. */
BrainState brain_listen(Brain *brain, Micros timeout_us, Steering *steering);

/* Once it has failed, which is final: what the program did wrong, quoting the line. */
const char *brain_problem(const Brain *brain);
