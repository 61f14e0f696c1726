#include "client/online/probe.h"

#include "client/online/dialler.h"
#include "shared/os/async_task.h"
#include "shared/os/os.h"
#include "shared/protocol/timing.h"

#include <stdlib.h>

static const Micros TIMEOUT_US = 4 * SECOND;

typedef struct Dialling {
    Dialler dialler;
    Micros deadline_us;
    bool done;
    ProbeResult result;
} Dialling;

struct Probe {
    AsyncTask *task; /* works on a copy of `dialling`; NULL without a thread */
    Dialling dialling;
};

static void advance(Dialling *dialling, Micros now) {
    ProbeResult *result = &dialling->result;
    Link *link =
        dialler_poll(&dialling->dialler, ROUND_TRIP_LIMIT_US, false, now, &result->failure);
    if (link != NULL) {
        result->server = *link_server(link);
        result->ping_ms = (int)max64(1, link_round_trip_us(link) / MILLISECOND);
    } else if (now >= dialling->deadline_us) {
        dialler_explain_silence(&dialling->dialler, &result->failure);
    }
    dialling->done = link != NULL || result->failure.kind != FAILURE_NONE;
    link_close(link);
    if (dialling->done) {
        dialler_hang_up(&dialling->dialler);
    }
}

static void advance_until_done(void *data) {
    Dialling *dialling = data;
    while (!dialling->done && async_task_sleep(data, MILLISECOND)) {
        advance(dialling, os_now_us());
    }
    dialler_hang_up(&dialling->dialler);
}

Probe *probe_open(const Invite *server, bool on_a_thread) {
    Probe *probe = calloc(1, sizeof *probe);
    if (probe == NULL) {
        return NULL;
    }
    dialler_start(&probe->dialling.dialler, server, NULL, (TransportDialler){0});
    probe->dialling.deadline_us = os_now_us() + TIMEOUT_US;
    if (on_a_thread) {
        probe->task = async_task_start(advance_until_done, &probe->dialling, sizeof(Dialling));
    }
    return probe;
}

void probe_close(Probe *probe) {
    if (probe != NULL) {
        async_task_drop(&probe->task);
        dialler_hang_up(&probe->dialling.dialler);
        free(probe);
    }
}

const ProbeResult *probe_poll(Probe *probe, Micros now) {
    if (probe == NULL) {
        return NULL;
    }
    if (probe->task == NULL && !probe->dialling.done) {
        advance(&probe->dialling, now);
    }
    const Dialling *dialling = probe->task ? async_task_result(probe->task) : &probe->dialling;
    return dialling != NULL && dialling->done ? &dialling->result : NULL;
}
