#include "client/platform/sound.h"

#include "shared/os/os.h"

enum { BUFFER_SAMPLES = 512 /* 11 ms, less than a frame */ };

static const Micros LATEST_TONE_US = 250 * MILLISECOND;
static const Micros CHECK_EVERY_US = 100 * MILLISECOND;
static const Micros RETRY_AFTER_US = 2 * SECOND;
static const Micros CLOSE_TIMEOUT_US = 500 * MILLISECOND;

/* The task's data. While a device is open, its callback owns the synth and reads the queue. */
typedef struct Output {
    ToneQueue queue;
    Synth synth;
    SDL_AudioDeviceID device;
    int device_count; /* of the system, when it was opened */
    Micros retry_at_us;
} Output;

static void mix(void *context, Uint8 *stream, int size) {
    Output *output = context;
    ToneQueue *queue = &output->queue;
    for (; queue->read != queue->written; queue->read++) {
        const QueuedTone *next = &queue->tones[queue->read % SOUND_QUEUE_SIZE];
        if (os_now_us() - next->queued_us < LATEST_TONE_US) {
            synth_start(&output->synth, next->tone);
        }
    }
    synth_mix(&output->synth, (float *)stream, (size_t)size / sizeof(float));
}

static void open_device(Output *output) {
    const SDL_AudioSpec wanted = {.freq = SYNTH_RATE_HZ,
                                  .format = AUDIO_F32SYS,
                                  .channels = 2,
                                  .samples = BUFFER_SAMPLES,
                                  .callback = mix,
                                  .userdata = output};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return;
    }
    output->synth = (Synth){0};
    output->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (output->device != 0) {
        output->device_count = SDL_GetNumAudioDevices(0);
        SDL_PauseAudioDevice(output->device, 0);
    } else {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

/* The subsystem goes too: it holds the connection to a sound server, which may have restarted. */
static void close_device(Output *output) {
    if (output->device != 0) {
        SDL_CloseAudioDevice(output->device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        output->device = 0;
    }
}

/* Where SDL2 runs on top of SDL3, a default device that is gone still reports that it plays. */
static bool device_is_gone(const Output *output) {
    return SDL_GetAudioDeviceStatus(output->device) == SDL_AUDIO_STOPPED ||
           SDL_GetNumAudioDevices(0) < output->device_count;
}

/* Closes a device that has gone, and opens one when there is something to play. */
static void check_device(Output *output) {
    if (output->device != 0 && device_is_gone(output)) {
        close_device(output);
    }
    ToneQueue *queue = &output->queue;
    if (output->device == 0 && queue->read != queue->written &&
        os_now_us() >= output->retry_at_us) {
        open_device(output);
        output->retry_at_us = os_now_us() + RETRY_AFTER_US;
    }
    if (output->device == 0) {
        queue->read = queue->written;
    }
}

static void ignore_error(const char *file, int line, const char *function, int error,
                         const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* With no sound card, ALSA writes many lines to standard error. Returns the library, if any. */
static void *silence_alsa(void) {
    void *alsa = SDL_LoadObject("libasound.so.2");
    int (*set_handler)(__typeof__(ignore_error) *) =
        alsa != NULL ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
    if (set_handler != NULL) {
        set_handler(ignore_error);
    }
    return alsa;
}

static void run_output(void *data) {
    void *alsa = silence_alsa();
    do {
        check_device(data);
    } while (async_task_sleep(data, CHECK_EVERY_US));
    close_device(data);
    SDL_UnloadObject(alsa);
    SDL_TLSCleanup(); /* SDL does this only for threads that it started */
}

static void enqueue(ToneQueue *queue, Tone tone) {
    if (queue->written - queue->read < SOUND_QUEUE_SIZE) {
        queue->tones[queue->written % SOUND_QUEUE_SIZE] = (QueuedTone){tone, os_now_us()};
        queue->written++;
    }
}

void sound_play(Sound *sound, Tone tone) {
    if (sound->volume <= 0) {
        return;
    }
    tone.gain *= sound_loudness(sound);
    if (sound->task != NULL) {
        enqueue(sound->queue, tone);
    } else {
        Output first = {0};
        enqueue(&first.queue, tone);
        sound->task = async_task_start(run_output, &first, sizeof first);
    }
    if (sound->task != NULL) {
        Output *output = async_task_shared(sound->task);
        sound->queue = &output->queue;
    }
}

void sound_close(Sound *sound) {
    if (sound->task != NULL) {
        async_task_cancel(sound->task);
        async_task_wait(sound->task, CLOSE_TIMEOUT_US);
        async_task_drop(&sound->task);
    }
}
