#include "client/platform/url_handler.h"

#ifdef _WIN32

#include <wchar.h>
#include <windows.h>

#define KEY L"Software\\Classes\\pong"
#define COMMAND_KEY KEY L"\\shell\\open\\command"

enum { PROGRAM_SIZE = 2048, COMMAND_SIZE = PROGRAM_SIZE + 32 };

/* After --, nothing in a link can be taken for an option. */
static void own_command(wchar_t command[COMMAND_SIZE]) {
    wchar_t program[PROGRAM_SIZE] = L"";
    GetModuleFileNameW(NULL, program, PROGRAM_SIZE);
    swprintf(command, COMMAND_SIZE, L"\"%ls\" --keep-open -- \"%%1\"", program);
}

static bool set_text(const wchar_t *key, const wchar_t *name, const wchar_t *text) {
    const DWORD size = (DWORD)((wcslen(text) + 1) * sizeof *text);
    return RegSetKeyValueW(HKEY_CURRENT_USER, key, name, REG_SZ, text, size) == ERROR_SUCCESS;
}

bool url_handler_is_settable(void) {
    return true;
}

bool url_handler_is_set(void) {
    wchar_t own[COMMAND_SIZE];
    wchar_t found[COMMAND_SIZE];
    DWORD size = sizeof found;
    own_command(own);
    return RegGetValueW(HKEY_CURRENT_USER, COMMAND_KEY, NULL, RRF_RT_REG_SZ, NULL, found, &size) ==
               ERROR_SUCCESS &&
           wcscmp(own, found) == 0;
}

bool url_handler_set(bool on) {
    if (!on) {
        return RegDeleteTreeW(HKEY_CURRENT_USER, KEY) == ERROR_SUCCESS;
    }
    wchar_t command[COMMAND_SIZE];
    own_command(command);
    return set_text(KEY, NULL, L"URL:Pong invite") && set_text(KEY, L"URL Protocol", L"") &&
           set_text(COMMAND_KEY, NULL, command);
}

#else

bool url_handler_is_settable(void) {
    return false;
}

bool url_handler_is_set(void) {
    return false;
}

bool url_handler_set(bool on) {
    (void)on;
    return false;
}

#endif
