/* The two lines that pass between pong-bot and a brain. */
#pragma once

#include "client/session/session.h"

enum { BRAIN_LINE_SIZE = 320 };

/* Writes the frame as a line of JSON, turned so that the brain is on the left. Returns its size. */
size_t brain_line_write(const RenderState *render, Micros elapsed_us, char line[BRAIN_LINE_SIZE]);

/* Reads an answer, which ends at the first newline. False unless it is one finite number. */
bool brain_line_read(const char *line, Steering *steering);
