/* Undoes what chat programs, input methods and sentences do to a line that was typed or pasted. */
#pragma once

#include <stdbool.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

enum { TEXT_SIZE = 1024 };

/* Gives lower case, plain forms of full-width characters, no invisible ones, ' ' for every space
 * and line break, and '"' for every typographic quote. False if `text` is too long or not UTF-8. */
bool text_fold(const char *text, char folded[TEXT_SIZE]);

/* Cuts surrounding spaces, quotes and brackets, and closing punctuation, from folded text. */
char *text_unwrap(char *text);

/* Ends `text` at the first `mark`, and returns what followed it, or NULL if there is none. */
char *text_split(char *text, char mark);
bool text_has_only(const char *text, const char *allowed);
