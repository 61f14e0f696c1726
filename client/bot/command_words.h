/* A command as one string, split into a program and its arguments with no shell. */
#pragma once

enum { COMMAND_SIZE = 4096, COMMAND_WORD_LIMIT = 256 };

/* Starts as all zero. `words` points into `text`, so it must not be copied. */
typedef struct CommandWords {
    const char *words[COMMAND_WORD_LIMIT + 1]; /* ends in NULL */
    char text[COMMAND_SIZE];
} CommandWords;

/* A CliOption.parse function that fills a CommandWords. Blanks part the words, except between two
 * single or two double quotes. Nothing else is special, so a Windows path keeps its backslashes. */
const char *command_words_parse(const char *command, void *to);
