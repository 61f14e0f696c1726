#include "client/platform/fonts.h"

#include "client/platform/assets.h"
#include "client/platform/faces.h"
#include "client/platform/system_font.h"
#include "shared/os/async_task.h"
#include "shared/protocol/language_tag.h"

enum { FONT_LIMIT = 24, UNICODE_SIZE = 0x110000, FIRST_SIZE = 16 };

/* Only a search that must first index every font on the machine takes more than a moment. */
static const Micros LONGEST_SEARCH_US = 30 * SECOND;

typedef struct Face {
    TTF_Font *font;
    int size;
} Face;

typedef struct Search {
    uint32_t letter;
    char language[LANGUAGE_TAG_SIZE];
    bool found;
    SystemFont font;
} Search;

struct Fonts {
    Face faces[FONT_LIMIT]; /* the first is the game's own */
    int count;
    int size;
    int generation;
    char language[LANGUAGE_TAG_SIZE];
    AsyncTask *search;
    uint8_t sought[UNICODE_SIZE / 8]; /* a bit for each letter */
};

static void add_font(Fonts *fonts, TTF_Font *font) {
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    fonts->faces[fonts->count++] = (Face){font, FIRST_SIZE};
}

Fonts *fonts_open(void) {
    Fonts *fonts = SDL_calloc(1, sizeof *fonts);
    if (fonts == NULL || TTF_Init() != 0) {
        SDL_free(fonts);
        return NULL;
    }
    TTF_Font *own =
        TTF_OpenFontRW(SDL_RWFromConstMem(ASSET_FONT.bytes, ASSET_FONT.size), 1, FIRST_SIZE);
    if (own == NULL) {
        fonts_close(fonts);
        return NULL;
    }
    add_font(fonts, own);
    fonts->size = FIRST_SIZE;
    return fonts;
}

void fonts_close(Fonts *fonts) {
    if (fonts != NULL) {
        async_task_drop(&fonts->search);
        for (int i = 0; i < fonts->count; i++) {
            TTF_CloseFont(fonts->faces[i].font);
        }
        TTF_Quit();
        SDL_free(fonts);
    }
}

void fonts_set_size(Fonts *fonts, int size) {
    fonts->size = size;
}

/* Changing a font's size empties its cache of glyphs, so it is done only when needed. */
static TTF_Font *sized(const Fonts *fonts, Face *face) {
    if (face->size != fonts->size) {
        face->size = fonts->size;
        TTF_SetFontSize(face->font, face->size);
    }
    return face->font;
}

TTF_Font *fonts_own(Fonts *fonts) {
    return sized(fonts, &fonts->faces[0]);
}

static void run_search(void *data) {
    Search *search = data;
    search->found = system_font_find(search->letter, search->language, &search->font);
}

TTF_Font *fonts_for(Fonts *fonts, uint32_t letter) {
    for (Face *face = fonts->faces; face < fonts->faces + fonts->count; face++) {
        if (TTF_GlyphIsProvided32(face->font, letter)) {
            return sized(fonts, face);
        }
    }
    const uint8_t bit = (uint8_t)(1 << letter % 8);
    if (letter < UNICODE_SIZE && (fonts->sought[letter / 8] & bit) == 0 && fonts->search == NULL &&
        fonts->count < FONT_LIMIT) {
        fonts->sought[letter / 8] |= bit;
        Search search = {.letter = letter};
        SDL_strlcpy(search.language, fonts->language, sizeof search.language);
        fonts->search = async_task_start(run_search, &search, sizeof search);
    }
    return NULL;
}

int fonts_generation(Fonts *fonts) {
    const Search *search = async_task_result(fonts->search);
    if (search != NULL) {
        TTF_Font *font = search->found
                             ? TTF_OpenFontIndex(search->font.path, FIRST_SIZE, search->font.index)
                             : NULL;
        if (font != NULL) {
            add_font(fonts, font);
        }
        /* Even if nothing was found: drawing the text again starts the next letter's search. */
        fonts->generation++;
        async_task_drop(&fonts->search);
    }
    return fonts->generation;
}

static void finish_search(Fonts *fonts) {
    if (fonts->search != NULL) {
        async_task_wait(fonts->search, LONGEST_SEARCH_US);
        fonts_generation(fonts);
    }
}

bool fonts_find_now(Fonts *fonts, uint32_t letter) {
    finish_search(fonts);
    if (fonts_for(fonts, letter) != NULL) {
        return true;
    }
    finish_search(fonts);
    return fonts_for(fonts, letter) != NULL;
}

void fonts_set_language(Fonts *fonts, const char *tag) {
    if (SDL_strcmp(fonts->language, tag) == 0) {
        return;
    }
    finish_search(fonts);
    while (fonts->count > 1) {
        TTF_CloseFont(fonts->faces[--fonts->count].font);
    }
    SDL_zero(fonts->sought);
    SDL_strlcpy(fonts->language, tag, sizeof fonts->language);
    fonts->generation++;
}

bool fonts_are_searching(const Fonts *fonts) {
    return fonts->search != NULL;
}
