/* Chooses among languages by their tags, such as "pt-BR", for the app, the page and its server. */
#pragma once

enum { LANGUAGE_TAG_SIZE = 16 };

/* `wanted` lists tags, best first, as Accept-Language or a POSIX locale does: "de-AT,en;q=0.5" or
 * "pt_BR.UTF-8:fr". Gives the index in `offered` of the first whose language is offered, in its
 * own region or else in another, or -1. */
int language_tag_choose(const char *wanted, const char *const offered[], int count);
