#include "client/storage/replay_format.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t MAGIC[] = "PONGPLAY";

/* The end of the year 9999. */
#define LAST_SECOND INT64_C(253402300799)

/* One description of the format serves both ways: each call takes the value to write, and returns
 * the value that is in the file. After a failure, every value is the lowest allowed. */
typedef struct Codec {
    const uint8_t *bytes;
    uint8_t *output; /* the same bytes when writing; NULL when reading */
    size_t size, at;
    bool failed;
} Codec;

uint32_t replay_data_checksum(const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1) * UINT32_C(0xEDB88320);
        }
    }
    return ~crc;
}

static uint8_t code_byte(Codec *codec, uint8_t byte) {
    codec->failed |= codec->at == codec->size;
    if (codec->failed) {
        return 0;
    }
    if (codec->output != NULL) {
        codec->output[codec->at] = byte;
    }
    return codec->bytes[codec->at++];
}

/* Seven bits to a byte, lowest first; the top bit says that more follow. */
static int64_t code_number(Codec *codec, int64_t value, int64_t high) {
    uint64_t rest = (uint64_t)clamp64(value, 0, high);
    uint64_t found = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; shift < 56 && byte >= 0x80; shift += 7, rest >>= 7) {
        byte = code_byte(codec, (uint8_t)((rest & 0x7F) | (rest > 0x7F ? 0x80 : 0)));
        found |= (uint64_t)(byte & 0x7F) << shift;
    }
    codec->failed |= byte >= 0x80 || found > (uint64_t)high;
    return codec->failed ? 0 : (int64_t)found;
}

/* As 0, -1, 1, -2, 2 and so on, so that a small change is short either way. */
static int32_t code_change(Codec *codec, int32_t from, int32_t to, TrackRange range) {
    const int64_t change = clamp64(to, range.low, range.high) - from;
    const int64_t found = code_number(codec, change < 0 ? -2 * change - 1 : 2 * change, INT32_MAX);
    const int64_t value = from + (found % 2 == 1 ? -(found + 1) / 2 : found / 2);
    codec->failed |= value < range.low || value > range.high;
    return codec->failed ? range.low : (int32_t)value;
}

static void code_checksum(Codec *codec) {
    const uint32_t crc = replay_data_checksum(codec->bytes, codec->at);
    for (int shift = 0; shift < 32; shift += 8) {
        const uint8_t byte = (uint8_t)(crc >> shift);
        const bool same = code_byte(codec, byte) == byte;
        codec->failed |= !same;
    }
}

static void code_name(Codec *codec, Name *name) {
    const int64_t length = code_number(codec, (int64_t)strlen(name->text), NAME_SIZE - 1);
    for (int64_t i = 0; i < length; i++) {
        name->text[i] = (char)code_byte(codec, (uint8_t)name->text[i]);
    }
    *name = name_clean(name->text);
}

static void code_rules(Codec *codec, Rules *rules) {
    rules->best_of = (uint8_t)code_number(codec, rules->best_of, BEST_OF_LIMIT);
    rules->speed = (uint8_t)code_number(codec, rules->speed, BALL_SPEED_COUNT - 1);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        rules->paddles[side] =
            (uint8_t)code_number(codec, rules->paddles[side], PADDLE_SIZE_COUNT - 1);
    }
}

static FileFault code_info(Codec *codec, ReplayInfo *info) {
    for (const uint8_t *letter = MAGIC; *letter != '\0'; letter++) {
        if (code_byte(codec, *letter) != *letter) {
            return codec->failed ? FILE_REPLAY_DAMAGED : FILE_REPLAY_FOREIGN;
        }
    }
    const uint8_t version = code_byte(codec, REPLAY_VERSION);
    if (version > REPLAY_VERSION) {
        return FILE_REPLAY_NEWER;
    }
    info->ended_s = code_number(codec, info->ended_s, LAST_SECOND);
    info->length_us = code_number(codec, info->length_us, REPLAY_LENGTH_US);
    info->own = (Side)code_number(codec, info->own, SIDE_NONE);
    info->score.target = (int)code_number(codec, info->score.target, REPLAY_COUNT_LIMIT);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        int *points = &info->score.points[side];
        *points = (int)code_number(codec, *points, REPLAY_COUNT_LIMIT);
        info->levels[side] = (Level)code_number(codec, info->levels[side], LEVEL_LAST_RIVAL);
        code_name(codec, &info->names[side]);
    }
    if (version >= 2) {
        code_rules(codec, &info->rules);
        info->own_both = code_number(codec, info->own_both, 1) != 0;
    }
    info->rules.points = (uint8_t)min64(info->score.target, POINTS_LIMIT);
    info->rules = rules_resolve(info->rules, 0);
    code_checksum(codec);
    return codec->failed ? FILE_REPLAY_DAMAGED : FILE_FINE;
}

/* Writes the track, or reads it into one that is empty. False when memory runs out. */
static bool code_track(Codec *codec, Track *track, TrackRange range, Micros length_us,
                       size_t *keys_left) {
    const bool reading = codec->output == NULL;
    const size_t count = (size_t)code_number(codec, (int64_t)track->count, (int64_t)*keys_left);
    *keys_left -= count;
    codec->failed |= count == 0;
    Keyframe key = {0};
    for (size_t i = 0; i < count && !codec->failed; i++) {
        const Keyframe next = reading ? key : track->keys[i];
        const int64_t time_left = i == 0 ? 0 : length_us / TRACK_STEP_US - key.time;
        key.time += (int32_t)code_number(codec, next.time - key.time, time_left);
        key.value = code_change(codec, key.value, next.value, range);
        if (reading && !track_add(track, key)) {
            return false;
        }
    }
    return true;
}

static FileFault code_replay(Codec *codec, ReplayData *data) {
    const FileFault fault = code_info(codec, &data->info);
    if (fault != FILE_FINE) {
        return fault;
    }
    size_t keys_left = REPLAY_KEYS;
    for (int i = 0; i < REPLAY_TRACKS; i++) {
        if (!code_track(codec, &data->tracks[i], replay_track_range(i), data->info.length_us,
                        &keys_left)) {
            return FILE_UNREADABLE;
        }
    }
    code_checksum(codec);
    return codec->failed ? FILE_REPLAY_DAMAGED : FILE_FINE;
}

uint8_t *replay_data_encode(const ReplayData *data, size_t *size) {
    size_t room = 2 * REPLAY_INFO_BYTES;
    for (int i = 0; i < REPLAY_TRACKS; i++) {
        room += 8 * data->tracks[i].count;
    }
    uint8_t *bytes = calloc(room, 1);
    if (bytes != NULL) {
        Codec codec = {.bytes = bytes, .output = bytes, .size = room};
        ReplayData same = *data;
        code_replay(&codec, &same);
        *size = codec.at;
    }
    return bytes;
}

FileFault replay_data_decode_info(const uint8_t *bytes, size_t size, ReplayInfo *info) {
    *info = (ReplayInfo){0};
    return code_info(&(Codec){.bytes = bytes, .size = size}, info);
}

FileFault replay_data_decode(const uint8_t *bytes, size_t size, ReplayData *data) {
    *data = (ReplayData){0};
    Codec codec = {.bytes = bytes, .size = size};
    const FileFault fault = code_replay(&codec, data);
    return fault == FILE_FINE && codec.at != size ? FILE_REPLAY_DAMAGED : fault;
}
