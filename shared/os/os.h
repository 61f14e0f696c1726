/* What differs between operating systems: posix.c and windows.c each implement this header.
 *
 * Paths and text are UTF-8 everywhere, with '/' between folders. That holds for argv, getenv, fopen
 * and opendir on Windows too, by the programs' manifest. Open files in binary mode. Functions on
 * files set errno when they fail. */
#pragma once

#include "shared/base/ip.h"
#include "shared/base/micros.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The system's monotonic clock. */
Micros os_now_us(void);
void os_sleep_until(Micros when_us);

/* Lets other threads go before this one when they share a core, where the system allows it. */
void os_lower_thread_priority(void);

int os_process_id(void);
/* Raises this process's limit on open files and sockets to `wanted`, and returns how many of those
 * it may have. */
int os_allow_open_files(int wanted);
/* Makes this thread's writes to a closed socket fail, where they would end the process. */
void os_block_broken_pipe(void);
/* cli_parse calls this. Printing to a standard stream that is closed, or whose reader has gone,
 * then just fails. Otherwise it would go to the next file or socket opened, or end the process. */
void os_guard_standard_streams(void);

typedef struct OsInterface {
    Ip address;
    Ip broadcast; /* all zero on a link that has none, such as a VPN's */
} OsInterface;

/* Lists this machine's IPv4 addresses that are up, but for loopback's own. */
size_t os_interfaces(OsInterface *interfaces, size_t capacity);
/* This machine's IPv4 address on the default route, or all zero. Sends nothing. */
Ip os_default_address(void);

enum { OS_PATH_SIZE = 4096 };

typedef enum OsFolder {
    OS_SETTINGS_FOLDER, /* $XDG_CONFIG_HOME/pong, ~/.config/pong or %APPDATA%/pong */
    OS_DATA_FOLDER,     /* $XDG_DATA_HOME/pong, ~/.local/share/pong or %LOCALAPPDATA%/pong */
    OS_STATE_FOLDER,    /* $XDG_STATE_HOME/pong, ~/.local/state/pong or %LOCALAPPDATA%/pong */
} OsFolder;

/* Names the user's own folder for this game, which may not exist yet. False if there is no home. */
bool os_user_folder(OsFolder folder, char path[OS_PATH_SIZE]);
/* Makes a folder and its missing parents, for this user alone. True if it is there already. */
bool os_make_folder(const char *path);
/* Makes or empties a file, open for writing. A new file can be read by this user alone. */
FILE *os_create_private(const char *path);
/* Flushes a file all the way to the disk. */
bool os_sync_file(FILE *file);
/* Follows symbolic links to the file itself. Copies a path that leads to no file as it is. */
void os_real_path(const char *path, char real[OS_PATH_SIZE]);
/* Renames `from` over `to`, so that a reader or a crash finds the old file or the new one. */
bool os_replace_file(const char *from, const char *to);
/* Opens a private file for reading and writing, making it if need be, and locks it until fclose or
 * the end of the process. NULL at once, with errno EAGAIN, if it is locked already. */
FILE *os_open_locked(const char *path);
