/* A replay as the bytes of a replay file, which docs/files.md describes. */
#pragma once

#include "client/storage/file_problem.h"
#include "client/storage/replay_data.h"

enum {
    REPLAY_VERSION = 2,
    /* The info is within this many bytes of the start. */
    REPLAY_INFO_BYTES = 256,
    /* A key takes at most 8 bytes. */
    REPLAY_BYTES = 2 * REPLAY_INFO_BYTES + 8 * REPLAY_KEYS,
};

/* The caller frees the bytes. NULL when memory runs out. */
uint8_t *replay_data_encode(const ReplayData *data, size_t *size);

/* The caller frees the replay in every case. */
FileFault replay_data_decode(const uint8_t *bytes, size_t size, ReplayData *data);
FileFault replay_data_decode_info(const uint8_t *bytes, size_t size, ReplayInfo *info);

/* CRC-32, as in zip and PNG. */
uint32_t replay_data_checksum(const uint8_t *bytes, size_t size);
