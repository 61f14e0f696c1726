#include "client/bot/command_words.h"

#include <stddef.h>
#include <string.h>

#define BLANKS " \t\r\n"

/* Copies one word without its quotes, and moves both pointers past it. Returns NULL, or the
 * problem.
 */
static const char *copy_word(const char **from, char **to) {
    while (**from != '\0' && strchr(BLANKS, **from) == NULL) {
        const char first = *(*from)++;
        if (first != '"' && first != '\'') {
            *(*to)++ = first;
            continue;
        }
        const char *closing = strchr(*from, first);
        if (closing == NULL) {
            return "A quote is not closed. Put a word that has an apostrophe in double quotes.";
        }
        while (*from < closing) {
            *(*to)++ = *(*from)++;
        }
        (*from)++;
    }
    *(*to)++ = '\0';
    return NULL;
}

const char *command_words_parse(const char *command, void *to) {
    static const char TOO_LONG[] = "The command is too long. Put it in a script.";
    CommandWords *split = to;
    if (strlen(command) >= COMMAND_SIZE) {
        return TOO_LONG;
    }
    char *text = split->text;
    int count = 0;
    for (command += strspn(command, BLANKS); *command != '\0'; command += strspn(command, BLANKS)) {
        if (count == COMMAND_WORD_LIMIT) {
            return TOO_LONG;
        }
        split->words[count++] = text;
        const char *problem = copy_word(&command, &text);
        if (problem != NULL) {
            return problem;
        }
    }
    split->words[count] = NULL;
    return count == 0 ? "Name a program, as in \"python3 brain.py\"." : NULL;
}
