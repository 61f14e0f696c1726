/* The page downloads a catalogue when it is wanted, and leaves fonts to the browser. */
#include "client/platform/locale.h"

#include "client/web/browser.h"

#include <stdlib.h>

Text locale_preferences(void) {
    Text tags = {0};
    browser_languages(tags.chars, sizeof tags.chars);
    return tags;
}

LanguageState locale_load(Locale *locale, Fonts *fonts, const Language *wanted) {
    (void)fonts;
    Locale loaded = {.language = *wanted};
    if (wanted->plural_form != NULL) { /* English has no catalogue */
        const int size = browser_catalogue_size(wanted->tag);
        if (size == 0) {
            return LANGUAGE_DOWNLOADING;
        }
        loaded.download = size > 0 ? malloc((size_t)size) : NULL;
        if (loaded.download == NULL) {
            return LANGUAGE_NOT_DOWNLOADED;
        }
        browser_catalogue_copy(wanted->tag, loaded.download);
        loaded.language.catalogue = loaded.download;
        loaded.language.catalogue_size = (size_t)size;
    }
    free(locale->download);
    *locale = loaded;
    browser_show_language(wanted->tag);
    return LANGUAGE_READY;
}
