#include "server/daemon/log.h"

#include "server/daemon/spool.h"
#include "shared/cli/cli.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

enum { LINE_SIZE = 4 * CLI_LINE_SIZE };

struct Log {
    LogFormat format;
    Spool *spool;
    _Atomic uint64_t skipped;
};

Log *log_open(LogFormat format) {
    Log *log = calloc(1, sizeof *log);
    Spool *spool = log == NULL ? NULL : spool_open();
    if (spool == NULL) {
        free(log);
        return NULL;
    }
    log->format = format;
    log->spool = spool;
    return log;
}

void log_close(Log *log) {
    spool_close(log->spool);
    free(log);
}

static cJSON *begin(const char *level, const char *name) {
    struct timeval now;
    gettimeofday(&now, NULL);
    struct tm utc;
    char timestamp[48];
    const size_t length = strftime(timestamp, sizeof timestamp, "%Y-%m-%dT%H:%M:%S",
                                   gmtime_r(&(time_t){now.tv_sec}, &utc));
    snprintf(timestamp + length, sizeof timestamp - length, ".%03dZ", (int)(now.tv_usec / 1000));

    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "time", timestamp);
    cJSON_AddStringToObject(event, "level", level);
    cJSON_AddStringToObject(event, "event", name);
    return event;
}

cJSON *log_begin(const char *event) {
    return begin("info", event);
}

void log_add_text(cJSON *event, const char *field, const char *text) {
    const cJSON *added = cJSON_AddStringToObject(event, field, text);
    if (added != NULL) {
        cli_make_printable(added->valuestring);
    }
}

static bool is_heading(const cJSON *field) {
    return strcmp(field->string, "time") == 0 || strcmp(field->string, "level") == 0 ||
           strcmp(field->string, "event") == 0 || strcmp(field->string, "message") == 0;
}

/* The headings as they are, then field=value. Values are JSON, so a name cannot pose as a field. */
static bool format_text(cJSON *event, char line[LINE_SIZE]) {
    int used = 0;
    for (cJSON *field = event->child; field != NULL; field = field->next) {
        char value[CLI_LINE_SIZE];
        const size_t room = LINE_SIZE - (size_t)used;
        if (is_heading(field)) {
            used += snprintf(line + used, room, "%s%s", used == 0 ? "" : " ", field->valuestring);
        } else if (cJSON_PrintPreallocated(field, value, sizeof value, false)) {
            used += snprintf(line + used, room, " %s=%s", field->string, value);
        }
        if (used >= LINE_SIZE) {
            return false;
        }
    }
    return used > 0;
}

void log_end(Log *log, cJSON *event) {
    char line[LINE_SIZE];
    const bool formatted =
        event != NULL &&
        (log->format == LOG_JSON ? cJSON_PrintPreallocated(event, line, sizeof line, false)
                                 : format_text(event, line));
    if (!formatted || !spool_add(log->spool, line)) {
        log_skip(log);
    }
    cJSON_Delete(event);
}

void log_warning(Log *log, const char *format, ...) {
    char message[CLI_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cJSON *event = begin("warn", "warning");
    log_add_text(event, "message", message);
    log_end(log, event);
}

void log_skip(Log *log) {
    log->skipped++;
}

uint64_t log_lines_skipped(const Log *log) {
    return log->skipped;
}
