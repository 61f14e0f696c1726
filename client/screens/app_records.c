/* The part of app.h that keeps the player's records. */
#include "client/screens/app.h"
#include "shared/cli/cli.h"

void app_open_records(App *app) {
    FileProblem problem;
    if (!record_book_open(&app->records, app->outputs.folder, &problem)) {
        app_report_problem(app, &problem);
    }
}

/* Any problem was reported when the file was opened, or will be when it is saved. */
void app_refresh_records(App *app) {
    record_book_refresh(&app->records, &(FileProblem){0});
}

void app_record(App *app, const RecordEntry *entry) {
    record_book_add(&app->records, entry);
    app->records_changed = true;
}

void app_save_records(App *app) {
    FileProblem problem;
    const RecordSave result = record_book_save(&app->records, &problem);
    app->records_changed = result == RECORDS_BUSY;
    if (result == RECORDS_FAILED) {
        app_report_problem(app, &problem);
    }
}

/* A failure that has been reported, with nothing added since, is not reported again. */
void app_close_records(App *app) {
    FileProblem problem;
    if (!record_book_close(&app->records, &problem) && app->records_changed) {
        cli_fail("pong", 0, "%s", file_problem_text(ENGLISH, &problem).chars);
    }
}
