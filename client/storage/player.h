/* Who plays on this installation. One file holds their secret, and the secret decides which records
 * are theirs, so writing that one file changes the player completely or not at all. Someone who is
 * replaced is set aside with their records, and can be brought back.
 *
 * `folder` is the user's data folder. */
#pragma once

#include "client/storage/file.h"
#include "shared/protocol/person.h"

typedef struct Player {
    PlayerSecret secret;
    Name name;
} Player;

/* Makes the secret at the first call, and has it on the disk before it is used. If that fails, or
 * the file is damaged, this returns false and leaves `secret` as it was. */
bool player_load_secret(const char *folder, PlayerSecret *secret, FileProblem *problem);

/* The records of that player, or with NULL of the present one. */
bool player_records_path(const char *folder, const PlayerSecret *secret, char path[OS_PATH_SIZE]);

/* Sets `present` aside, and makes `next` the player. Someone who has never played here starts with
 * empty records of their own. False leaves the player as it was. */
bool player_replace(const char *folder, const Player *present, const PlayerSecret *next,
                    FileProblem *problem);

/* Lists those who have been set aside, by name, and returns how many it wrote. */
size_t players_set_aside(const char *folder, Player *players, size_t capacity);
