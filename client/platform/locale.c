#include "client/platform/locale.h"

#include "client/platform/faces.h"

#include <utf8proc.h>

/* A font may lack a rare character or two, and the language can still be read. */
enum { MISSING_LIMIT = 3 };

#ifdef _WIN32

Text locale_preferences(void) {
    Text tags = {0};
    SDL_Locale *locales = SDL_GetPreferredLocales();
    for (const SDL_Locale *locale = locales; locale != NULL && locale->language != NULL; locale++) {
        tags = verbatim("%s%s-%s,", tags.chars, locale->language,
                        locale->country != NULL ? locale->country : "");
    }
    SDL_free(locales);
    return tags;
}

#else

static const char *variable(const char *name, const char *otherwise) {
    const char *value = SDL_getenv(name);
    return value != NULL && value[0] != '\0' ? value : otherwise;
}

/* In gettext's order. SDL's own list puts LANG first, and knows nothing of LC_ALL. */
Text locale_preferences(void) {
    return verbatim("%s,%s", variable("LANGUAGE", ""),
                    variable("LC_ALL", variable("LC_MESSAGES", variable("LANG", ""))));
}

#endif

LanguageState locale_load(Locale *locale, Fonts *fonts, const Language *wanted) {
    fonts_set_language(fonts, wanted->tag);
    int missing = 0;
    const char *text = NULL;
    /* The first translation is the catalogue's header. */
    for (unsigned i = 1; (text = catalogue_translation(wanted, i)) != NULL; i++) {
        for (; *text != '\0'; text++) {
            utf8proc_int32_t letter = 0;
            utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
            const utf8proc_category_t kind = utf8proc_category(letter);
            const bool is_letter = kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO;
            if (letter >= 0x80 && !fonts_find_now(fonts, (uint32_t)letter) && is_letter &&
                ++missing > MISSING_LIMIT) {
                return LANGUAGE_NO_FONT;
            }
        }
    }
    locale->language = *wanted;
    return LANGUAGE_READY;
}
