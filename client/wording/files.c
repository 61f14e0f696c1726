#include "client/wording/wording.h"

#include <errno.h>
#include <string.h>

/* A whole sentence, which follows the one that says what failed. */
static Text cause_text(const Language *language, int error) {
    switch (error) {
    case ENOSPC:
        return tr(language, "The disk is full.");
    case EACCES:
    case EPERM:
    case EROFS:
        return tr(language, "Permission was denied.");
    case ENOENT:
        return tr(language, "There is no such file.");
    default:
        /* TRANSLATORS: %s is an error message, in English. */
        return tr(language, "The system says: %s.", strerror(error));
    }
}

static Text line_advice(const Language *language, const BadLine *line) {
    switch (line->fault) {
    case LINE_NOT_A_PAIR:
        return tr(language, "Write it as key = value, or put ; before a comment.");
    case LINE_TOO_LONG:
        return tr_plural(language, line->high, "Shorten it to %d byte.", "Shorten it to %d bytes.",
                         line->high);
    case LINE_NOT_UTF8:
        return tr(language, "It is not UTF-8. Save the file as UTF-8.");
    case LINE_BAD_QUOTES:
        return tr(language, "Put the whole value in double quotes, and write a double quote inside "
                            "them twice.");
    case LINE_UNKNOWN_SETTING:
        return tr(language, "There is no such setting. pong --print-settings lists them.");
    case LINE_KEY_MISSING:
        return tr(language, "A key is missing by a comma. The , and ; keys go in double quotes.");
    case LINE_TOO_MANY_KEYS:
        return tr_plural(language, line->high, "List at most %d key.", "List at most %d keys.",
                         line->high);
    case LINE_UNKNOWN_KEY:
        /* TRANSLATORS: Leave the three names of keys in English, as the file has them. */
        return tr(language,
                  "There is no key \"%s\". Use names such as W, Up or Left Shift, with commas "
                  "between them.",
                  line->key.text);
    case LINE_NOT_A_SWITCH:
        /* TRANSLATORS: Leave "on" and "off" in English, as the file has them. */
        return tr(language, "Use on or off.");
    case LINE_NOT_A_NUMBER:
        return tr(language, "Use a whole number from %d to %d.", line->low, line->high);
    case LINE_NOT_A_SIZE:
        /* TRANSLATORS: Leave "auto" in English, as the file has it. */
        return tr(language, "Use a whole number from %d to %d, or auto.", line->low, line->high);
    case LINE_NOT_A_LEVEL:
        /* TRANSLATORS: Leave the levels in English, as the file has them. */
        return tr(language, "Use default, classic, easy, normal, hard, expert or adaptive.");
    case LINE_NOT_A_LANGUAGE:
        /* TRANSLATORS: Leave "auto" in English, as the file has it. */
        return tr(language, "Use auto, or a language's tag, such as pt-BR.");
    case LINE_BAD_ADDRESS:
        return invite_fault_text(language, line->address);
    case LINE_FINE:
        break;
    }
    return (Text){0};
}

static Text bad_setting_text(const Language *language, const FileProblem *problem,
                             const char *path) {
    const BadLine *line = &problem->first_bad_line;
    const Text place = line->setting.text[0] == '\0'
                           ? verbatim("%d", line->number)
                           : verbatim("%d (%s)", line->number, line->setting.text);
    const Text advice = line_advice(language, line);
    if (problem->bad_lines == 1) {
        /* TRANSLATORS: A file, a line's number and setting, and a sentence on how to mend it. */
        return tr(language, "%s, line %s is ignored. %s", path, place.chars, advice.chars);
    }
    /* TRANSLATORS: A file, a line's number and setting, and a sentence on how to mend it. */
    return tr_plural(language, problem->bad_lines,
                     "%s, line %s is ignored. %s In all, %d bad line is ignored.",
                     "%s, line %s is ignored. %s In all, %d bad lines are ignored.", path,
                     place.chars, advice.chars, problem->bad_lines);
}

Text file_problem_text(const Language *language, const FileProblem *problem) {
    const char *path = problem->path;
#ifdef __EMSCRIPTEN__
    /* The page's folders exist only in memory, and would mean nothing to a player. */
    path = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
#endif
    const Text cause = cause_text(language, problem->error);
    switch (problem->fault) {
    case FILE_UNREADABLE:
        /* TRANSLATORS: A file, and a sentence that gives the cause. */
        return tr(language, "Cannot read %s. %s Check its name and permissions.", path,
                  cause.chars);
    case FILE_TOO_LARGE:
        return tr(language, "%s is too large to be one of the game's files. Move it away.", path);
    case FILE_NOT_TEXT:
        return tr(language, "%s is not plain text, so it is left alone. Save it as UTF-8.", path);
    case FILE_SETTINGS_BAD_LINE:
        return bad_setting_text(language, problem, path);
    case FILE_SETTINGS_UNSAVED:
        /* TRANSLATORS: A file, and a sentence that gives the cause. */
        return tr(language, "Cannot save the settings in %s. %s They last until the game closes.",
                  path, cause.chars);
    case FILE_RECORDS_BAD_LINE:
        return tr(language, "%s, line %d is damaged, and is ignored. The other records stand.",
                  path, problem->first_bad_line.number);
    case FILE_RECORDS_FOREIGN:
        return tr(language, "%s does not hold records, so it is left alone. Move it away.", path);
    case FILE_RECORDS_NEWER:
        return tr(language, "The records in %s are from a newer Pong. Upgrade to add to them.",
                  path);
    case FILE_RECORDS_UNSAVED:
        /* TRANSLATORS: A file, and a sentence that gives the cause. */
        return tr(language, "Cannot save the records in %s. %s They last until the game closes.",
                  path, cause.chars);
    case FILE_PLAYER_DAMAGED:
        return tr(language,
                  "%s is damaged or unreadable, so rooms will not know you. Restore that file, or "
                  "delete it to start as a new player.",
                  path);
    case FILE_PLAYER_UNSAVED:
        /* TRANSLATORS: A file, and a sentence that gives the cause. */
        return tr(language, "Cannot save who you are in %s. %s", path, cause.chars);
    case FILE_REPLAY_FOREIGN:
        return tr(language, "%s is not a Pong replay. Choose a .pongreplay file.", path);
    case FILE_REPLAY_NEWER:
        return tr(language, "%s was saved by a newer release of Pong. Update the game to watch it.",
                  path);
    case FILE_REPLAY_DAMAGED:
        return tr(language, "%s is damaged or incomplete. Get another copy of it.", path);
    case FILE_REPLAY_TOO_LONG:
        return tr(language, "The replay was not saved: the match was too long.");
    case FILE_REPLAY_UNSAVED:
        /* TRANSLATORS: A folder, and a sentence that gives the cause. */
        return tr(language, "The replay was not saved in %s. %s", path, cause.chars);
    case FILE_FINE:
        break;
    }
    return (Text){0};
}

Text replay_fault_label(const Language *language, FileFault fault) {
    switch (fault) {
    case FILE_REPLAY_FOREIGN:
        return tr(language, "Not a replay");
    case FILE_REPLAY_NEWER:
        return tr(language, "From a newer release");
    case FILE_REPLAY_DAMAGED:
        return tr_in(language, "replay", "Damaged");
    default:
        return tr(language, "Cannot be read");
    }
}
