/* One line for each event, as text or JSON. Any thread may log, and logging never waits. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum LogFormat { LOG_TEXT, LOG_JSON } LogFormat;

typedef struct Log Log;

/* NULL if the system gives no memory or thread. */
Log *log_open(LogFormat format);
void log_close(Log *log);

/* An event with its time, to which the caller adds fields. A "message" is a sentence for people. */
cJSON *log_begin(const char *event);
void log_add_text(cJSON *event, const char *field, const char *text);
/* Writes the event, and frees it. */
void log_end(Log *log, cJSON *event);

void log_warning(Log *log, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Counts a line that the caller chose not to write, along with those that found the queue full. */
void log_skip(Log *log);
uint64_t log_lines_skipped(const Log *log);
