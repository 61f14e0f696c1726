#include "client/storage/player.h"

#include "client/storage/secret_file.h"
#include "shared/net/player_key.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The subject is the name of a player who was set aside. The present one's is in the settings. */
static const char HEADING[] = "pong-player 1";

static bool read_player(const char *path, Player *player) {
    SecretFile file;
    if (!secret_file_read(path, HEADING, &file, sizeof player->secret)) {
        return false;
    }
    memcpy(&player->secret, file.secret, sizeof player->secret);
    player->name = name_clean(file.subject);
    return true;
}

static bool write_player(const char *path, const PlayerSecret *secret, const char *subject) {
    SecretFile file = {0};
    snprintf(file.subject, sizeof file.subject, "%s", *subject != '\0' ? subject : "-");
    memcpy(file.secret, secret, sizeof *secret);
    return secret_file_write(path, HEADING, &file, sizeof *secret);
}

static bool read_present(const char *folder, Player *player) {
    char path[OS_PATH_SIZE];
    return file_path(path, "%s/player", folder) && read_player(path, player);
}

/* Names a player's files, and gives nothing away about the secret. */
static uint64_t file_label(const PlayerSecret *secret) {
    const PlayerKey key = player_key(secret, &(Identity){0});
    const KeyHash hash = player_key_hash(&key);
    return person_id(&hash);
}

static bool aside_path(const char *folder, const PlayerSecret *secret, char path[OS_PATH_SIZE]) {
    return file_path(path, "%s/players/%016" PRIx64, folder, file_label(secret));
}

static bool own_records_path(const char *folder, const PlayerSecret *secret,
                             char path[OS_PATH_SIZE]) {
    return file_path(path, "%s/records-%016" PRIx64 ".txt", folder, file_label(secret));
}

static bool make_secret(const char *path, Player *player, FileProblem *problem) {
    if (access(path, F_OK) == 0) {
        return file_problem(problem, FILE_PLAYER_DAMAGED, path);
    }
    secure_random(&player->secret, sizeof player->secret);
    return write_player(path, &player->secret, "") ||
           file_problem(problem, FILE_PLAYER_UNSAVED, path);
}

bool player_load_secret(const char *folder, PlayerSecret *secret, FileProblem *problem) {
    *problem = (FileProblem){0};
    Player player;
    bool loaded = read_present(folder, &player);
    if (!loaded) {
        /* Two copies that start at once must end up with the same secret. */
        char path[OS_PATH_SIZE];
        FILE *lock = file_path(path, "%s/player.lock", folder) ? file_lock(path, SECOND) : NULL;
        file_path(path, "%s/player", folder);
        loaded = read_player(path, &player) || make_secret(path, &player, problem);
        if (lock != NULL) {
            fclose(lock);
        }
    }
    if (loaded) {
        *secret = player.secret;
    }
    return loaded;
}

/* The installation's first player has no file of their own, and keeps records.txt. */
bool player_records_path(const char *folder, const PlayerSecret *secret, char path[OS_PATH_SIZE]) {
    Player present;
    if (secret == NULL && read_present(folder, &present)) {
        secret = &present.secret;
    }
    return (secret != NULL && own_records_path(folder, secret, path) && access(path, F_OK) == 0) ||
           file_path(path, "%s/records.txt", folder);
}

/* Each step before the last only adds a file, so being killed on the way loses nobody. */
bool player_replace(const char *folder, const Player *present, const PlayerSecret *next,
                    FileProblem *problem) {
    char path[OS_PATH_SIZE];
    *problem = (FileProblem){0};
    if (memcmp(&present->secret, next, sizeof *next) == 0) {
        return true;
    }
    const bool was_here = aside_path(folder, next, path) && access(path, F_OK) == 0;
    const bool has_records = was_here || (own_records_path(folder, next, path) &&
                                          (access(path, F_OK) == 0 || file_write(path, "\n", 1)));
    if (!has_records || !aside_path(folder, &present->secret, path) ||
        !write_player(path, &present->secret, present->name.text) ||
        !file_path(path, "%s/player", folder) || !write_player(path, next, "")) {
        return file_problem(problem, FILE_PLAYER_UNSAVED, path);
    }
    return true;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Player *)a)->name.text, ((const Player *)b)->name.text);
}

/* A player's file stays in the folder after they are brought back, so it is skipped here. */
size_t players_set_aside(const char *folder, Player *players, size_t capacity) {
    char path[OS_PATH_SIZE];
    Player present = {0};
    read_present(folder, &present);
    DIR *directory = file_path(path, "%s/players", folder) ? opendir(path) : NULL;
    if (directory == NULL) {
        return 0;
    }
    size_t count = 0;
    for (const struct dirent *file; count < capacity && (file = readdir(directory)) != NULL;) {
        if (strchr(file->d_name, '.') == NULL &&
            file_path(path, "%s/players/%s", folder, file->d_name) &&
            read_player(path, &players[count]) &&
            memcmp(&players[count].secret, &present.secret, sizeof present.secret) != 0) {
            count++;
        }
    }
    closedir(directory);
    qsort(players, count, sizeof *players, by_name);
    return count;
}
