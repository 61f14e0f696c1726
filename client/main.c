/* pong: reads the command line and the settings, and runs the window until it is closed. */
#include "client/screens/launch.h"
#include "client/screens/shell.h"
#include "shared/cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int play(Shell *shell, const Arguments *arguments, const FileProblem *of_settings) {
    App *app = &shell->app;
    FileProblem problem;
    Replay *replay = arguments->replay ? replay_open(arguments->replay, &problem) : NULL;
    if (arguments->replay != NULL && replay == NULL) {
        return cli_fail("pong", EXIT_FAILURE, "%s", file_problem_text(ENGLISH, &problem).chars);
    }
    int status = EXIT_SUCCESS;
    if (shell_open(shell)) {
        if (replay != NULL) {
            navigation_push(&app->navigation, &(Destination){SCREEN_VIEWER, .replay = replay});
        } else {
            launch_first_screen(app, arguments);
        }
        if (of_settings->fault != FILE_FINE) {
            app_toast(app, (Notice){ALARM, file_problem_text(app->ui.language, of_settings)});
        }
        while (!app->quit) {
            shell_wait(shell);
            shell_frame(shell);
        }
        if (app->fatal.kind != FAILURE_NONE) {
            status = cli_fail("pong", EXIT_FAILURE, "%s", failure_text(ENGLISH, &app->fatal).chars);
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

/* The app speaks no TLS, and the page at that link is the same game. */
static int open_in_browser(const Invite *invite) {
    char url[INVITE_SIZE];
    invite_format_web(invite, url);
    if (SDL_OpenURL(url) != 0) {
        return cli_fail("pong", EXIT_FAILURE,
                        "an https link is played in a browser, and none "
                        "could be started; open %s in yours",
                        url);
    }
    cli_print("An https link is played in a browser. If none opens, give yours this: %s", url);
    return EXIT_SUCCESS;
}

/* The two options that need the records before any window opens. Returns CLI_PROCEED or a status.
 */
static int consult_records(App *app, const Arguments *arguments) {
    if (!arguments->print_records && arguments->request.rival == 0) {
        return CLI_PROCEED;
    }
    const Records *records = &app->records.records;
    FileProblem problem;
    const bool clean =
        record_book_open(&app->records, app->data_folder[0] ? app->data_folder : NULL, &problem);
    if (arguments->print_records) {
        if (!records_print(records, stdout)) {
            return cli_fail("pong", EXIT_FAILURE,
                            "cannot print the records (%s); send them somewhere else",
                            strerror(errno));
        }
        return clean ? EXIT_SUCCESS
                     : cli_fail("pong", EXIT_FAILURE, "%s",
                                file_problem_text(ENGLISH, &problem).chars);
    }
    const int open = records_open_rung(records);
    return arguments->request.rival <= open
               ? CLI_PROCEED
               : cli_fail("pong", EXIT_FAILURE, "rival %d is not open yet; first beat --rival %d",
                          arguments->request.rival, open);
}

int main(int argc, char **argv) {
    Arguments arguments;
    int status = arguments_parse(&arguments, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    if (arguments.request.server.https) {
        return open_in_browser(&arguments.request.server);
    }
    static Shell shell;
    App *app = &shell.app;
    FileProblem problem;
    const bool clean = launch_load_settings(app, &arguments, &problem);
    if (arguments.print_settings) {
        if (!settings_print(&app->settings, stdout)) {
            return cli_fail("pong", EXIT_FAILURE,
                            "cannot print the settings (%s); send them somewhere else",
                            strerror(errno));
        }
        return clean ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    status = consult_records(app, &arguments);
    if (status != CLI_PROCEED) {
        return status;
    }
    if (arguments.trace != NULL && !trace_open(&app->outputs.trace, arguments.trace)) {
        return cli_fail("pong", EXIT_FAILURE,
                        "cannot write the trace to %s (%s); choose another file", arguments.trace,
                        strerror(errno));
    }
    router_remove_stale_leases();
    status = play(&shell, &arguments, &problem);
    if (!trace_close(&app->outputs.trace) && status == EXIT_SUCCESS) {
        return cli_fail("pong", EXIT_FAILURE, "the trace in %s is incomplete; is the disk full?",
                        arguments.trace);
    }
    return status;
}
