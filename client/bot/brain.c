#include "client/bot/brain.h"

#include "client/bot/brain_line.h"
#include "shared/os/child.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BRAIN_PATIENCE_S = 10, ANSWER_SIZE = 512, PROBLEM_SIZE = 768, QUOTED_BYTES = 120 };

static const Micros ENDING_US = 2 * SECOND;

struct Brain {
    Child *child; /* NULL if it could not be started */
    BrainState state;
    Micros first_frame_us; /* NEVER until a frame has been shown */
    Micros asked_us;       /* by the real clock, even when the frames are in virtual time */
    char question[BRAIN_LINE_SIZE];
    char answer[ANSWER_SIZE]; /* what has been printed and not yet taken */
    size_t answer_size;
    char problem[PROBLEM_SIZE];
};

__attribute__((format(printf, 2, 3))) static void fail(Brain *brain, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(brain->problem, sizeof brain->problem, format, arguments);
    va_end(arguments);
    brain->state = BRAIN_FAILED;
}

/* How much of a line to put in a message. */
static int quoted(const char *line) {
    return (int)min64((int64_t)strcspn(line, "\r\n"), QUOTED_BYTES);
}

static int question_length(const Brain *brain) {
    return (int)strcspn(brain->question, "\n");
}

Brain *brain_start(const char *const *arguments) {
    Brain *brain = calloc(1, sizeof *brain);
    if (brain == NULL) {
        return NULL;
    }
    brain->first_frame_us = NEVER;
    /* The server's password may be in PONG_PASSWORD. */
    brain->child =
        child_start(&(ChildOptions){.arguments = arguments, .hidden_variables = "PONG_"});
    if (brain->child == NULL) {
        fail(brain,
             "Cannot start the brain \"%.*s\": %s. For a script, name its interpreter too, as in: "
             "--brain \"python3 brain.py\"",
             quoted(arguments[0]), arguments[0], strerror(errno));
    }
    return brain;
}

static bool ends_soon(Brain *brain, int *status) {
    const Micros deadline = os_now_us() + ENDING_US;
    while (!child_ended(brain->child, status)) {
        if (os_now_us() >= deadline) {
            return false;
        }
        os_sleep_until(os_now_us() + 2 * MILLISECOND);
    }
    return true;
}

void brain_stop(Brain *brain) {
    if (brain == NULL) {
        return;
    }
    if (brain->state != BRAIN_FAILED) {
        int status = 0;
        child_close_input(brain->child);
        ends_soon(brain, &status);
    }
    child_stop(&brain->child);
    free(brain);
}

static void fail_as_closed(Brain *brain) {
    int status = 0;
    if (ends_soon(brain, &status)) {
        fail(brain, "The brain ended with status %d. The last line for it was: %.*s", status,
             question_length(brain), brain->question);
    } else {
        fail(brain, "The brain closed its input or its output. The last line for it was: %.*s",
             question_length(brain), brain->question);
    }
}

bool brain_show(Brain *brain, const RenderState *render) {
    if (brain->state != BRAIN_READY) {
        return false;
    }
    brain->first_frame_us = min64(brain->first_frame_us, render->time_us);
    const size_t size =
        brain_line_write(render, render->time_us - brain->first_frame_us, brain->question);
    if (child_write(brain->child, brain->question, size) == CHILD_PIPE_NOT_READY) {
        fail(brain, "The brain answers without reading its input, and has left no room for: %.*s",
             question_length(brain), brain->question);
        return false;
    }
    /* A program that has ended is left for brain_listen to find, after whatever it printed last. */
    brain->state = BRAIN_THINKING;
    brain->asked_us = os_now_us();
    return true;
}

static void fail_as_flooding(Brain *brain, const char *line) {
    fail(brain,
         "The brain printed a line that nothing asked for: \"%.*s\". Print one number for each "
         "line that you read, and anything else to standard error.",
         quoted(line), line);
}

static void take_answer(Brain *brain, Steering *steering) {
    const char *line = brain->answer;
    const char *end = strchr(line, '\n');
    if (brain->state == BRAIN_READY) {
        fail_as_flooding(brain, line);
    } else if (end == NULL) {
        if (brain->answer_size == ANSWER_SIZE - 1) {
            fail(brain, "The brain printed a line that does not end: \"%.*s\"...", quoted(line),
                 line);
        }
    } else if (!brain_line_read(line, steering)) {
        fail(brain,
             "The brain printed \"%.*s\", which is not one number such as 360.5. Print anything "
             "else to standard error. It was answering: %.*s",
             quoted(line), line, question_length(brain), brain->question);
    } else if (end[1] != '\0') {
        fail_as_flooding(brain, end + 1);
    } else {
        brain->answer_size = 0;
        brain->state = BRAIN_READY;
    }
}

/* Keeps the answer a C string, whatever bytes came. */
static void note_printed(Brain *brain, size_t size) {
    for (; size > 0; size--, brain->answer_size++) {
        if (brain->answer[brain->answer_size] == '\0') {
            brain->answer[brain->answer_size] = '?';
        }
    }
    brain->answer[brain->answer_size] = '\0';
}

BrainState brain_listen(Brain *brain, Micros timeout_us, Steering *steering) {
    if (brain->state == BRAIN_FAILED) {
        return BRAIN_FAILED;
    }
    size_t size = 0;
    const ChildPipe pipe = child_read(brain->child, brain->answer + brain->answer_size,
                                      ANSWER_SIZE - 1 - brain->answer_size, &size,
                                      brain->state == BRAIN_THINKING ? timeout_us : 0);
    if (pipe == CHILD_PIPE_OK) {
        note_printed(brain, size);
        take_answer(brain, steering);
    } else if (pipe == CHILD_PIPE_CLOSED) {
        fail_as_closed(brain);
    }
    if (brain->state == BRAIN_THINKING &&
        os_now_us() - brain->asked_us > BRAIN_PATIENCE_S * SECOND) {
        fail(brain,
             "The brain has not answered for %d s. End each answer with a newline, and flush it. "
             "It was asked: %.*s",
             BRAIN_PATIENCE_S, question_length(brain), brain->question);
    }
    return brain->state;
}

const char *brain_problem(const Brain *brain) {
    return brain->problem;
}
