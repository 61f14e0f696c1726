/* The identity and invite of a game that hosts, kept so that yesterday's link works today. There is
 * one private file for each port, since only one copy of the game can host on it. */
#pragma once

#include "shared/protocol/room_code.h"

typedef struct HostSecrets {
    uint8_t identity_seed[32];
    RoomCode code;
    RoomKey key;
} HostSecrets;

/* `folder` is the user's data folder. False, leaving `secrets` alone, if no whole file is there. */
bool host_secrets_load(const char *folder, int port, HostSecrets *secrets);
/* If it cannot write them, it removes the old file, so that a replaced invite never comes back. */
bool host_secrets_save(const char *folder, int port, const HostSecrets *secrets);
