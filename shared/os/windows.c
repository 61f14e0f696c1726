#include "shared/os/os.h"

#include <winsock2.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <iphlpapi.h>
#include <share.h>
#include <shlobj.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A program with a window starts without a console. Borrow that of the shell that started it, if
 * any, for the streams that are not redirected. */
__attribute__((constructor)) static void use_console(void) {
    const bool has_output = GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
    const bool has_errors = GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
    if (AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (!has_output) {
            freopen("CONOUT$", "w", stdout);
        }
        if (!has_errors) {
            freopen("CONOUT$", "w", stderr);
        }
    }
    SetConsoleOutputCP(CP_UTF8);
}

/* Windows 11 otherwise ignores the 1 ms timer of a program whose window is covered or absent, which
 * slows its server. Earlier versions refuse the request, and do not need it. */
__attribute__((constructor)) static void keep_timer_resolution(void) {
    enum { IGNORE_TIMER_RESOLUTION = 4 }; /* older headers lack it */
    PROCESS_POWER_THROTTLING_STATE state = {.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                            .ControlMask = IGNORE_TIMER_RESOLUTION};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state);
}

Micros os_now_us(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * SECOND +
           count.QuadPart % rate.QuadPart * SECOND / rate.QuadPart;
}

void os_sleep_until(Micros when_us) {
    const Micros left_us = when_us - os_now_us();
    if (left_us > 0) {
        Sleep((DWORD)((left_us + MILLISECOND - 1) / MILLISECOND));
    }
}

/* Windows has no limit on sockets, and no signal for a closed one. */
int os_allow_open_files(int wanted) {
    return wanted;
}

void os_block_broken_pipe(void) {
}

/* Windows has no SIGPIPE, and its sockets are not file descriptors. */
void os_guard_standard_streams(void) {
}

void os_lower_thread_priority(void) {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

int os_process_id(void) {
    return (int)GetCurrentProcessId();
}

/* Lists the addresses on one interface, or on all if its index is 0. */
static size_t list_addresses(DWORD index, OsInterface *interfaces, size_t capacity) {
    ULONG size = 0;
    GetIpAddrTable(NULL, &size, FALSE);
    MIB_IPADDRTABLE *table = malloc(size);
    size_t count = 0;
    if (table != NULL && GetIpAddrTable(table, &size, FALSE) == NO_ERROR) {
        for (DWORD i = 0; i < table->dwNumEntries && count < capacity; i++) {
            const MIB_IPADDRROW *row = table->table + i;
            const bool up = row->dwAddr != 0 && (row->wType & MIB_IPADDR_DISCONNECTED) == 0;
            const bool loopback = (row->dwAddr & 0xff) == 127;
            if (up && !loopback && (index == 0 || row->dwIndex == index)) {
                interfaces[count++] = (OsInterface){ip_from_s_addr(row->dwAddr),
                                                    ip_from_s_addr(row->dwAddr | ~row->dwMask)};
            }
        }
    }
    free(table);
    return count;
}

size_t os_interfaces(OsInterface *interfaces, size_t capacity) {
    return list_addresses(0, interfaces, capacity);
}

Ip os_default_address(void) {
    DWORD index = 0;
    OsInterface best = {0};
    if (GetBestInterface(inet_addr("203.0.113.1"), &index) == NO_ERROR) {
        list_addresses(index, &best, 1);
    }
    return best.address;
}

bool os_user_folder(OsFolder folder, char path[OS_PATH_SIZE]) {
    char base[OS_PATH_SIZE - sizeof "/pong"];
    /* Wine's narrow GetEnvironmentVariable cuts short a text that is not ASCII. */
    const wchar_t *wide = _wgetenv(folder == OS_SETTINGS_FOLDER ? L"APPDATA" : L"LOCALAPPDATA");
    if (wide == NULL || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, base, sizeof base, NULL, NULL)) {
        errno = ENOENT;
        return false;
    }
    snprintf(path, OS_PATH_SIZE, "%s/pong", base);
    return true;
}

/* What is made under the user's profile is theirs alone by inheritance, folders and files alike. */
bool os_make_folder(const char *path) {
    char full[OS_PATH_SIZE];
    if (_fullpath(full, path, sizeof full) == NULL) {
        return false;
    }
    SHCreateDirectoryExA(NULL, full, NULL);
    const DWORD attributes = GetFileAttributesA(full);
    errno = attributes == INVALID_FILE_ATTRIBUTES ? EACCES : ENOTDIR;
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

FILE *os_create_private(const char *path) {
    return fopen(path, "wb");
}

bool os_sync_file(FILE *file) {
    return fflush(file) == 0 && _commit(fileno(file)) == 0;
}

void os_real_path(const char *path, char real[OS_PATH_SIZE]) {
    HANDLE file = CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, 0, NULL);
    const DWORD length = GetFinalPathNameByHandleA(file, real, OS_PATH_SIZE, 0);
    if (length == 0 || length >= OS_PATH_SIZE) {
        snprintf(real, OS_PATH_SIZE, "%s", path);
    }
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
    }
}

bool os_replace_file(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return true;
    }
    const DWORD cause = GetLastError();
    errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return false;
}

FILE *os_open_locked(const char *path) {
    const int descriptor = _sopen(path, _O_RDWR | _O_CREAT | _O_BINARY | _O_NOINHERIT, _SH_DENYWR,
                                  _S_IREAD | _S_IWRITE);
    if (descriptor < 0) {
        if (_doserrno == ERROR_SHARING_VIOLATION) {
            errno = EAGAIN;
        }
        return NULL;
    }
    FILE *file = fdopen(descriptor, "r+b");
    if (file == NULL) {
        close(descriptor);
    }
    return file;
}
