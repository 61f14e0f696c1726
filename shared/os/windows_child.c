#include "shared/os/child.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { COMMAND_SIZE = 32768, PIPE_BUFFER_SIZE = 65536 };

struct Child {
    /* Windows kills a job's processes when its last handle closes, and only we hold one. */
    HANDLE job;
    HANDLE process;
    HANDLE input;
    HANDLE output;
    OVERLAPPED reading;
    /* A write to a full pipe goes on in the background, from this copy of its bytes. */
    OVERLAPPED writing;
    char written[CHILD_WRITE_LIMIT];
};

static bool is_program_in(const wchar_t *folder, const char *name, char path[OS_PATH_SIZE]) {
    const bool on_a_drive = folder[0] != L'\0' && folder[1] == L':' && wcsspn(folder + 2, L"\\/");
    char narrow[OS_PATH_SIZE];
    if (!(on_a_drive || wcsncmp(folder, L"\\\\", 2) == 0) ||
        !WideCharToMultiByte(CP_UTF8, 0, folder, -1, narrow, sizeof narrow, NULL, NULL) ||
        snprintf(path, OS_PATH_SIZE, "%s\\%s.exe", narrow, name) >= OS_PATH_SIZE) {
        return false;
    }
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
}

bool child_find_program(const char *name, char path[OS_PATH_SIZE]) {
    wchar_t folder[OS_PATH_SIZE];
    const wchar_t *folders = _wgetenv(L"PATH");
    while (folders != NULL && *folders != L'\0') {
        const size_t length = wcscspn(folders, L";\"");
        if (length < OS_PATH_SIZE) {
            wmemcpy(folder, folders, length);
            folder[length] = L'\0';
            if (is_program_in(folder, name, path)) {
                return true;
            }
        }
        folders += length;
        folders += wcsspn(folders, L";\"");
    }
    if (GetModuleFileNameW(NULL, folder, OS_PATH_SIZE) == 0) {
        return false;
    }
    *wcsrchr(folder, L'\\') = L'\0';
    return is_program_in(folder, name, path);
}

static void close_handle(HANDLE *handle) {
    if (*handle != NULL && *handle != INVALID_HANDLE_VALUE) {
        CloseHandle(*handle);
    }
    *handle = NULL;
}

/* Windows gives a program one line, which the program splits. In a quoted argument, backslashes
 * are plain unless a quote follows them, so only those are doubled. False if it is too long. */
static bool join_arguments(const char *const *arguments, wchar_t command[COMMAND_SIZE]) {
    char line[COMMAND_SIZE];
    size_t length = 0;
    for (; *arguments != NULL; arguments++) {
        if (length + 2 * strlen(*arguments) + sizeof "\"\"" > sizeof line) {
            return false;
        }
        line[length++] = '"';
        for (const char *at = *arguments; *at != '\0'; at++) {
            const char after_backslashes = at[strspn(at, "\\")];
            if (after_backslashes == '"' || after_backslashes == '\0') {
                line[length++] = '\\';
            }
            line[length++] = *at;
        }
        line[length++] = '"';
        line[length++] = arguments[1] != NULL ? ' ' : '\0';
    }
    return MultiByteToWideChar(CP_UTF8, 0, line, (int)length, command, COMMAND_SIZE) > 0;
}

/* A block of texts that ends in an empty one. The caller frees it with FreeEnvironmentStringsW. */
static wchar_t *variables_without(const char *prefix) {
    wchar_t *block = GetEnvironmentStringsW();
    wchar_t wide[64];
    if (block == NULL || prefix == NULL ||
        !MultiByteToWideChar(CP_UTF8, 0, prefix, -1, wide, ARRAYSIZE(wide))) {
        return block;
    }
    wchar_t *to = block;
    for (const wchar_t *from = block; *from != L'\0';) {
        const size_t size = wcslen(from) + 1;
        if (_wcsnicmp(from, wide, wcslen(wide)) != 0) {
            wmemmove(to, from, size);
            to += size;
        }
        from += size;
    }
    *to = L'\0';
    return block;
}

/* Only a named pipe can be read with a timeout. Returns the child's end, which is inheritable. */
static HANDLE open_pipe(HANDLE *ours, DWORD direction) {
    char name[96];
    snprintf(name, sizeof name, "\\\\.\\pipe\\pong-%d-%p", os_process_id(), (void *)ours);
    *ours = CreateNamedPipeA(name, direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                             PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BUFFER_SIZE, PIPE_BUFFER_SIZE, 0,
                             NULL);
    if (*ours == INVALID_HANDLE_VALUE) {
        return INVALID_HANDLE_VALUE;
    }
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    const DWORD access = direction == PIPE_ACCESS_INBOUND ? GENERIC_WRITE | FILE_READ_ATTRIBUTES
                                                          : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
    return CreateFileA(name, access, 0, &inherited, OPEN_EXISTING, 0, NULL);
}

/* Starts the process, suspended, with only these handles. Returns 0 or a Windows error. */
static DWORD create_process(const ChildOptions *options, HANDLE streams[3],
                            PROCESS_INFORMATION *created) {
    wchar_t command[COMMAND_SIZE];
    if (!join_arguments(options->arguments, command)) {
        return ERROR_BAD_ARGUMENTS;
    }
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = streams[0],
                                              .hStdOutput = streams[1],
                                              .hStdError = streams[2]}};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    startup.lpAttributeList = malloc(size);
    if (startup.lpAttributeList == NULL) {
        return ERROR_NOT_ENOUGH_MEMORY;
    }
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              streams, (streams[2] != NULL ? 3 : 2) * sizeof *streams, NULL, NULL);
    DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_SUSPENDED |
                  CREATE_NEW_PROCESS_GROUP;
    if (options->read_errors) {
        flags |= CREATE_NO_WINDOW;
    }
    wchar_t *variables = variables_without(options->hidden_variables);
    DWORD error = 0;
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, flags, variables, NULL,
                        &startup.StartupInfo, created)) {
        error = GetLastError();
    }
    FreeEnvironmentStringsW(variables);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    free(startup.lpAttributeList);
    return error;
}

/* Returns 0 or a Windows error. The process joins the job before it can start one of its own. */
static DWORD spawn(Child *child, const ChildOptions *options) {
    HANDLE streams[3] = {open_pipe(&child->input, PIPE_ACCESS_OUTBOUND),
                         open_pipe(&child->output, PIPE_ACCESS_INBOUND), NULL};
    HANDLE errors = options->read_errors ? streams[1] : GetStdHandle(STD_ERROR_HANDLE);
    DuplicateHandle(GetCurrentProcess(), errors, GetCurrentProcess(), &streams[2], 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
    PROCESS_INFORMATION created = {0};
    DWORD error = ERROR_BAD_PIPE;
    if (streams[0] != INVALID_HANDLE_VALUE && streams[1] != INVALID_HANDLE_VALUE) {
        error = create_process(options, streams, &created);
    }
    for (size_t i = 0; i < ARRAYSIZE(streams); i++) {
        close_handle(&streams[i]);
    }
    if (error != 0) {
        return error;
    }
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    child->process = created.hProcess;
    child->job = CreateJobObjectW(NULL, NULL);
    if (SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits,
                                sizeof limits) &&
        AssignProcessToJobObject(child->job, child->process)) {
        ResumeThread(created.hThread);
    } else {
        error = GetLastError();
    }
    CloseHandle(created.hThread);
    return error;
}

Child *child_start(const ChildOptions *options) {
    Child *child = calloc(1, sizeof *child);
    if (child == NULL) {
        return NULL;
    }
    child->reading.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    const DWORD error = spawn(child, options);
    if (error != 0) {
        child_stop(&child);
        errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? ENOENT : ENOEXEC;
    }
    return child;
}

ChildPipe child_write(Child *child, const void *bytes, size_t size) {
    if (child->input == NULL || size > sizeof child->written) {
        return CHILD_PIPE_CLOSED;
    }
    if (!HasOverlappedIoCompleted(&child->writing)) {
        return CHILD_PIPE_NOT_READY;
    }
    memcpy(child->written, bytes, size);
    if (WriteFile(child->input, child->written, (DWORD)size, NULL, &child->writing) ||
        GetLastError() == ERROR_IO_PENDING) {
        return CHILD_PIPE_OK;
    }
    child->writing = (OVERLAPPED){0}; /* a write that fails at once is left marked as pending */
    return CHILD_PIPE_CLOSED;
}

ChildPipe child_read(Child *child, void *bytes, size_t capacity, size_t *size, Micros timeout_us) {
    *size = 0;
    if (!ReadFile(child->output, bytes, (DWORD)capacity, NULL, &child->reading) &&
        GetLastError() != ERROR_IO_PENDING) {
        return CHILD_PIPE_CLOSED;
    }
    const DWORD timeout_ms = (DWORD)((timeout_us + MILLISECOND - 1) / MILLISECOND);
    if (WaitForSingleObject(child->reading.hEvent, timeout_ms) != WAIT_OBJECT_0) {
        CancelIoEx(child->output, &child->reading);
    }
    /* The read may have finished just before it was cancelled. */
    DWORD got = 0;
    if (!GetOverlappedResult(child->output, &child->reading, &got, TRUE) &&
        GetLastError() != ERROR_OPERATION_ABORTED) {
        return CHILD_PIPE_CLOSED;
    }
    *size = got;
    return got > 0 ? CHILD_PIPE_OK : CHILD_PIPE_NOT_READY;
}

void child_close_input(Child *child) {
    if (child->input != NULL && !HasOverlappedIoCompleted(&child->writing)) {
        DWORD ignored = 0;
        CancelIoEx(child->input, &child->writing);
        GetOverlappedResult(child->input, &child->writing, &ignored, TRUE);
    }
    close_handle(&child->input);
}

bool child_ended(Child *child, int *status) {
    DWORD code = 0;
    if (WaitForSingleObject(child->process, 0) == WAIT_TIMEOUT) {
        return false;
    }
    GetExitCodeProcess(child->process, &code);
    *status = (int)code;
    return true;
}

void child_stop(Child **child) {
    Child *stopped = *child;
    if (stopped == NULL) {
        return;
    }
    if (stopped->process != NULL) {
        TerminateProcess(stopped->process, 1);
    }
    child_close_input(stopped);
    close_handle(&stopped->job);
    close_handle(&stopped->process);
    close_handle(&stopped->output);
    close_handle(&stopped->reading.hEvent);
    free(stopped);
    *child = NULL;
}
