/* pong-replay FOLDER: records real matches in virtual time into an empty folder, and times
 * recording, opening, seeking and listing them. */
#include "client/storage/replay_list.h"
#include "shared/game/random.h"
#include "tests/sim/recording.h"

#include <stdlib.h>
#include <time.h>

enum { SEEKS = 100000, ROWS_IN_VIEW = 12, REPEATS = 9 };

typedef struct Timing {
    double total_us, last_us;
    int64_t frames;
} Timing;

static void *must(void *result) {
    if (result == NULL) {
        perror("pong-replay");
        exit(EXIT_FAILURE);
    }
    return result;
}

/* Finer than os_now_us, as a frame's share is well under a microsecond. */
static double now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double times[REPEATS]) {
    qsort(times, REPEATS, sizeof *times, ascending);
    return times[REPEATS / 2];
}

static void record_frame(Recording *recording, const RenderState *render) {
    Timing *timing = recording->context;
    const double began_us = now_us();
    recorder_frame(recording->recorder, render);
    timing->last_us = now_us() - began_us;
    timing->total_us += timing->last_us;
    timing->frames++;
}

static double time_seek_us(Replay *replay) {
    Random random = {1};
    const double began_us = now_us();
    for (int i = 0; i < SEEKS; i++) {
        replay_seek(replay,
                    (Micros)(random_next(&random) % (uint64_t)replay_info(replay)->length_us));
        replay_advance(replay, 16 * MILLISECOND);
    }
    return (now_us() - began_us) / SEEKS;
}

/* Gives the file's bytes. */
static uint8_t *time_match(const char *folder, int points, double frames_per_s, size_t *size) {
    Timing timing = {0};
    Recording recording = {.recorder = must(recorder_create(folder)),
                           .points = points,
                           .frames_per_s = frames_per_s,
                           .record = record_frame,
                           .context = &timing};
    const char *path = recording_make(&recording);
    uint8_t *bytes = must(file_read(path, 100000000, size));
    Replay *replay = NULL;
    double open_us[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        replay_close(replay);
        const double began_us = now_us();
        replay = must(replay_open(path, &(FileProblem){0}));
        open_us[i] = now_us() - began_us;
    }
    printf("| To %d, %.0f frames a second | %.1f | %.0f | %.2f | %.2f | %.2f | %.2f |\n", points,
           frames_per_s, (double)replay_info(replay)->length_us / SECOND / 60, (double)*size / 1000,
           timing.total_us / (double)timing.frames, timing.last_us / 1000, median(open_us) / 1000,
           time_seek_us(replay));
    fflush(stdout);
    replay_close(replay);
    recorder_destroy(recording.recorder);
    return bytes;
}

static void add_files(const char *folder, int from, int to, const uint8_t *bytes, size_t size) {
    for (int i = from; i < to; i++) {
        char path[OS_PATH_SIZE];
        file_path(path, "%s/2027-01-01T%06dZ-00000000" REPLAY_EXTENSION, folder, i);
        FILE *file = must(fopen(path, "wb"));
        fwrite(bytes, 1, size, file);
        fclose(file);
    }
}

static void time_list(const char *folder) {
    double times_us[REPEATS];
    size_t count = 0;
    for (int i = 0; i < REPEATS; i++) {
        const double began_us = now_us();
        ReplayList *list = must(replay_list_open(folder, &(FileProblem){0}));
        for (size_t row = 0; row < ROWS_IN_VIEW; row++) {
            must(replay_list_row(list, row)->fault == FILE_FINE ? list : NULL);
        }
        times_us[i] = now_us() - began_us;
        count = replay_list_count(list);
        replay_list_close(list);
    }
    printf("| %zu | %.2f |\n", count, median(times_us) / 1000);
}

int main(int argc, char **argv) {
    char folder[OS_PATH_SIZE];
    if (argc != 2 || !file_path(folder, "%s/list", argv[1]) || !os_make_folder(folder)) {
        fputs("Usage: pong-replay FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    puts(
        "| Match | Minutes | File, kB | Recording a frame, µs | The frame that starts the save, ms "
        "| Opening, ms | A seek and its picture, µs |\n|---|---|---|---|---|---|---|");
    size_t size = 0;
    uint8_t *bytes = time_match(argv[1], POINTS_DEFAULT, 60, &size);
    free(time_match(argv[1], POINTS_LIMIT, 60, &(size_t){0}));
    free(time_match(argv[1], POINTS_LIMIT, 240, &(size_t){0}));

    printf("\n| Replays in the folder | Opening the list and its first %d rows, ms |\n|---|---|\n",
           ROWS_IN_VIEW);
    for (int made = 0, count = 100; count <= 10000; made = count, count *= 10) {
        add_files(folder, made, count, bytes, size);
        time_list(folder);
    }
    free(bytes);
    return EXIT_SUCCESS;
}
