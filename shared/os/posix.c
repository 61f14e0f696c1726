#include "shared/os/os.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

Micros os_now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

void os_sleep_until(Micros when_us) {
    const struct timespec when = {.tv_sec = (time_t)(when_us / SECOND),
                                  .tv_nsec = when_us % SECOND * 1000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &when, NULL);
}

/* On Linux, each thread has a niceness of its own. */
void os_lower_thread_priority(void) {
    setpriority(PRIO_PROCESS, 0, 10);
}

int os_process_id(void) {
    return getpid();
}

int os_allow_open_files(int wanted) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= (rlim_t)wanted) {
        return wanted;
    }
    limit.rlim_cur = limit.rlim_max < (rlim_t)wanted ? limit.rlim_max : (rlim_t)wanted;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int)limit.rlim_cur;
}

void os_block_broken_pipe(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

void os_guard_standard_streams(void) {
    /* open takes the lowest free descriptor, and one that is read-only refuses every write. */
    int descriptor = 0;
    while (descriptor >= 0 && descriptor <= STDERR_FILENO) {
        descriptor = open("/dev/null", O_RDONLY);
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    signal(SIGPIPE, SIG_IGN);
}

static uint32_t ipv4_of(const struct sockaddr *address) {
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

size_t os_interfaces(OsInterface *interfaces, size_t capacity) {
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) {
        return 0;
    }
    size_t count = 0;
    for (const struct ifaddrs *one = all; one != NULL && count < capacity; one = one->ifa_next) {
        if (one->ifa_addr != NULL && one->ifa_addr->sa_family == AF_INET &&
            (one->ifa_flags & IFF_UP) && ntohl(ipv4_of(one->ifa_addr)) >> 24 != IN_LOOPBACKNET) {
            const uint32_t address = ipv4_of(one->ifa_addr);
            /* From the mask, because an address that was added by hand often has no broadcast. */
            const uint32_t broadcast =
                one->ifa_flags & IFF_BROADCAST ? address | ~ipv4_of(one->ifa_netmask) : 0;
            interfaces[count++] = (OsInterface){ip_from_s_addr(address), ip_from_s_addr(broadcast)};
        }
    }
    freeifaddrs(all);
    return count;
}

Ip os_default_address(void) {
    /* Connecting a datagram socket only picks a route. This address is reserved for examples. */
    const struct sockaddr_in remote = {
        .sin_family = AF_INET, .sin_port = htons(9), .sin_addr.s_addr = inet_addr("203.0.113.1")};
    struct sockaddr_in own = {0};
    socklen_t size = sizeof own;
    const int probe = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (probe < 0) {
        return (Ip){0};
    }
    const bool found = connect(probe, (const struct sockaddr *)&remote, sizeof remote) == 0 &&
                       getsockname(probe, (struct sockaddr *)&own, &size) == 0;
    close(probe);
    return ip_from_s_addr(found ? own.sin_addr.s_addr : 0);
}

bool os_user_folder(OsFolder folder, char path[OS_PATH_SIZE]) {
    static const struct {
        const char *variable, *below_home;
    } FOLDERS[] = {[OS_SETTINGS_FOLDER] = {"XDG_CONFIG_HOME", "/.config"},
                   [OS_DATA_FOLDER] = {"XDG_DATA_HOME", "/.local/share"},
                   [OS_STATE_FOLDER] = {"XDG_STATE_HOME", "/.local/state"}};
    const char *base = getenv(FOLDERS[folder].variable);
    const char *below = "";
    if (base == NULL || base[0] != '/') {
        base = getenv("HOME");
        below = FOLDERS[folder].below_home;
    }
    if (base == NULL || base[0] == '\0') {
        errno = ENOENT;
        return false;
    }
    if (snprintf(path, OS_PATH_SIZE, "%s%s/pong", base, below) >= OS_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

bool os_make_folder(const char *path) {
    char parent[OS_PATH_SIZE];
    if (snprintf(parent, sizeof parent, "%s/", path) >= OS_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *at = parent + 1; *at != '\0'; at++) {
        if (*at == '/') {
            *at = '\0';
            if (mkdir(parent, S_IRWXU) != 0 && errno != EEXIST) {
                return false;
            }
            *at = '/';
        }
    }
    /* With its closing slash, this fails for a file that is in the folder's place. */
    return access(parent, F_OK) == 0;
}

static FILE *open_private(const char *path, int flags, const char *mode) {
    const int descriptor = open(path, flags | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        return NULL;
    }
    FILE *file = fdopen(descriptor, mode);
    if (file == NULL) {
        close(descriptor);
    }
    return file;
}

FILE *os_create_private(const char *path) {
    return open_private(path, O_WRONLY | O_TRUNC, "wb");
}

bool os_sync_file(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

/* realpath gives up on a link to a file that does not exist yet. */
void os_real_path(const char *path, char real[OS_PATH_SIZE]) {
    enum { LINK_LIMIT = 40 };
    snprintf(real, OS_PATH_SIZE, "%s", path);
    char target[OS_PATH_SIZE];
    for (int links = 0; links < LINK_LIMIT; links++) {
        const ssize_t length = readlink(real, target, sizeof target);
        const char *slash = strrchr(real, '/');
        const ssize_t kept = length <= 0 || *target == '/' || slash == NULL ? 0 : slash + 1 - real;
        if (length <= 0 || kept + length >= OS_PATH_SIZE) {
            return;
        }
        memcpy(real + kept, target, (size_t)length);
        real[kept + length] = '\0';
    }
}

bool os_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

FILE *os_open_locked(const char *path) {
    FILE *file = open_private(path, O_RDWR, "r+b");
    if (file != NULL && flock(fileno(file), LOCK_EX | LOCK_NB) != 0) {
        const int cause = errno;
        fclose(file);
        errno = cause;
        return NULL;
    }
    return file;
}
