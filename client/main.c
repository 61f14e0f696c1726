/* pong: reads the command line and the settings, and runs the window until it is closed. */
#include "client/screens/arguments.h"
#include "client/screens/shell.h"
#include "shared/cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void user_path(OsFolder folder, const char *name, char path[OS_PATH_SIZE]) {
    if (!os_user_folder(folder, path) || SDL_strlcat(path, name, OS_PATH_SIZE) >= OS_PATH_SIZE) {
        path[0] = '\0';
    }
}

/* A bad line is reported, and the other lines still apply. */
static bool load_settings(App *app, const Arguments *arguments, FileProblem *problem) {
    user_path(OS_SETTINGS_FOLDER, "/" SETTINGS_FILE_NAME, app->settings_path);
    user_path(OS_DATA_FOLDER, "/" REPLAY_FOLDER_NAME, app->replay_folder);
    user_path(OS_DATA_FOLDER, "", app->data_folder);
    if (arguments->settings != NULL) {
        SDL_strlcpy(app->settings_path, arguments->settings, sizeof app->settings_path);
    }
    const bool sound = settings_load(&app->settings, app->settings_path, key_spelling, problem);
    if (!sound) {
        cli_fail("pong", 0, "%s", problem->text);
    }
    if (arguments->name.text[0] != '\0') {
        app->settings.name = arguments->name;
    }
    if (arguments->level != LEVEL_UNSET) {
        app->settings.level = arguments->level;
    }
    return sound;
}

static bool leads_to_seat(const VisitRequest *request, const Invite *held) {
    return request->kind == VISIT_SERVER && request->mode == JOIN_QUICK &&
           invite_same_server(&request->server, held) &&
           (!request->server.has_code || (held->has_code && request->server.code == held->code));
}

/* After a crash, the menu offers the seat back; the same address or invite goes straight to it. */
static void start(App *app, VisitRequest request) {
    const bool held =
        app->outputs.folder != NULL &&
        (request.kind == VISIT_NONE || request.kind == VISIT_SERVER) &&
        held_seat_find(&app->outputs.note, app->outputs.folder, time(NULL), &request.seat);
    app->asked = request;
    if (request.kind != VISIT_NONE) {
        request.has_seat = held && leads_to_seat(&request, &request.seat.server);
        app_play(app, &request);
    } else if (held) {
        request = (VisitRequest){VISIT_SERVER, .server = request.seat.server, .has_seat = true,
                                 .seat = request.seat};
        navigation_push(&app->navigation, &(Route){SCREEN_HELD_SEAT, .request = request});
    }
}

static int play(Shell *shell, const Arguments *arguments, const char *warning) {
    App *app = &shell->app;
    FileProblem problem;
    Replay *replay = arguments->replay ? replay_open(arguments->replay, &problem) : NULL;
    if (arguments->replay != NULL && replay == NULL) {
        return cli_fail("pong", EXIT_FAILURE, "%s", problem.text);
    }
    int status = EXIT_SUCCESS;
    if (shell_open(shell)) {
        app->exit_on_failure = arguments->request.kind != VISIT_NONE && !arguments->keep_open;
        if (replay != NULL) {
            navigation_push(&app->navigation, &(Route){SCREEN_VIEWER, .replay = replay});
        } else {
            start(app, arguments->request);
        }
        app_toast(app, notice(ALARM, "%s", warning));
        while (!app->quit) {
            shell_wait(shell);
            shell_frame(shell);
        }
        if (app->fatal.kind != FAILURE_NONE) {
            status = cli_fail("pong", EXIT_FAILURE, "%s", app->fatal.text);
        }
    } else {
        replay_close(replay);
        status = cli_fail("pong", EXIT_FAILURE,
                          "cannot open a window (%s); start pong on a desktop, or set DISPLAY to a "
                          "working display",
                          SDL_GetError());
    }
    shell_close(shell);
    return status;
}

int main(int argc, char **argv) {
    Arguments arguments;
    int status = arguments_parse(&arguments, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    static Shell shell;
    App *app = &shell.app;
    FileProblem problem;
    const bool sound = load_settings(app, &arguments, &problem);
    if (arguments.print_settings) {
        if (!settings_print(&app->settings, stdout)) {
            return cli_fail("pong", EXIT_FAILURE,
                            "cannot print the settings (%s); send them somewhere else",
                            strerror(errno));
        }
        return sound ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (arguments.trace != NULL && !trace_open(&app->outputs.trace, arguments.trace)) {
        return cli_fail("pong", EXIT_FAILURE,
                        "cannot write the trace to %s (%s); choose another file", arguments.trace,
                        strerror(errno));
    }
    status = play(&shell, &arguments, sound ? "" : problem.text);
    if (!trace_close(&app->outputs.trace) && status == EXIT_SUCCESS) {
        return cli_fail("pong", EXIT_FAILURE, "the trace in %s is incomplete; is the disk full?",
                        arguments.trace);
    }
    return status;
}
