#include "client/platform/system_font.h"

#if defined(__EMSCRIPTEN__)

/* A page cannot read the system's font files. */
bool system_font_find(uint32_t letter, const char *language, SystemFont *font) {
    (void)letter;
    (void)language;
    (void)font;
    return false;
}

#elif defined(_WIN32)

#define COBJMACROS
#include <initguid.h>

#include <dwrite.h>

static void release(void *object) {
    if (object != NULL) {
        IUnknown_Release((IUnknown *)object);
    }
}

static bool locate(IDWriteFont *font, SystemFont *found) {
    IDWriteFontFace *face = NULL;
    IDWriteFontFile *file = NULL;
    IDWriteFontFileLoader *loader = NULL;
    IDWriteLocalFontFileLoader *local = NULL;
    const void *key = NULL;
    UINT32 key_size = 0;
    WCHAR path[OS_PATH_SIZE];
    const bool located =
        SUCCEEDED(IDWriteFont_CreateFontFace(font, &face)) &&
        SUCCEEDED(IDWriteFontFace_GetFiles(face, &(UINT32){1}, &file)) &&
        SUCCEEDED(IDWriteFontFile_GetReferenceKey(file, &key, &key_size)) &&
        SUCCEEDED(IDWriteFontFile_GetLoader(file, &loader)) &&
        SUCCEEDED(IDWriteFontFileLoader_QueryInterface(loader, &IID_IDWriteLocalFontFileLoader,
                                                       (void **)&local)) &&
        SUCCEEDED(IDWriteLocalFontFileLoader_GetFilePathFromKey(local, key, key_size, path,
                                                                OS_PATH_SIZE)) &&
        WideCharToMultiByte(CP_UTF8, 0, path, -1, found->path, OS_PATH_SIZE, NULL, NULL) > 0;
    found->index = located ? (int)IDWriteFontFace_GetIndex(face) : 0;
    release(local);
    release(loader);
    release(file);
    release(face);
    return located;
}

static bool try_family(IDWriteFontCollection *fonts, UINT32 index, uint32_t letter,
                       SystemFont *found) {
    IDWriteFontFamily *family = NULL;
    IDWriteFont *font = NULL;
    BOOL has_letter = FALSE;
    const bool fits = SUCCEEDED(IDWriteFontCollection_GetFontFamily(fonts, index, &family)) &&
                      SUCCEEDED(IDWriteFontFamily_GetFirstMatchingFont(
                          family, DWRITE_FONT_WEIGHT_BOLD, DWRITE_FONT_STRETCH_NORMAL,
                          DWRITE_FONT_STYLE_NORMAL, &font)) &&
                      SUCCEEDED(IDWriteFont_HasCharacter(font, letter, &has_letter)) &&
                      has_letter && locate(font, found);
    release(font);
    release(family);
    return fits;
}

/* The families that Windows itself uses, which are easier to read than the first by name. */
static bool try_usual_families(IDWriteFontCollection *fonts, uint32_t letter, const char *language,
                               SystemFont *found) {
    static const struct {
        const char *language; /* the start of its tag */
        const WCHAR *name;
    } USUAL[] = {{"", L"Segoe UI"},           {"ja", L"Yu Gothic UI"}, {"ko", L"Malgun Gothic"},
                 {"", L"Microsoft YaHei UI"}, {"", L"Malgun Gothic"},  {"", L"Nirmala UI"},
                 {"", L"Leelawadee UI"}};
    for (size_t i = 0; i < sizeof USUAL / sizeof *USUAL; i++) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        if (strncmp(language, USUAL[i].language, strlen(USUAL[i].language)) == 0 &&
            SUCCEEDED(
                IDWriteFontCollection_FindFamilyName(fonts, USUAL[i].name, &index, &exists)) &&
            exists && try_family(fonts, index, letter, found)) {
            return true;
        }
    }
    return false;
}

bool system_font_find(uint32_t letter, const char *language, SystemFont *font) {
    IDWriteFactory *factory = NULL;
    IDWriteFontCollection *fonts = NULL;
    bool found = false;
    if (SUCCEEDED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, &IID_IDWriteFactory,
                                      (IUnknown **)&factory)) &&
        SUCCEEDED(IDWriteFactory_GetSystemFontCollection(factory, &fonts, FALSE))) {
        found = try_usual_families(fonts, letter, language, font);
        for (UINT32 i = 0; !found && i < IDWriteFontCollection_GetFontFamilyCount(fonts); i++) {
            found = try_family(fonts, i, letter, font);
        }
    }
    release(fonts);
    release(factory);
    return found;
}

#else

#include <fontconfig/fontconfig.h>

/* Bitmap and colour fonts can be neither scaled nor tinted. */
static bool is_usable(const FcPattern *font, uint32_t letter) {
    FcCharSet *letters = NULL;
    FcBool outline = FcFalse;
    FcBool colour = FcFalse;
    FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
    FcPatternGetBool(font, FC_COLOR, 0, &colour);
    return outline && !colour &&
           FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) == FcResultMatch &&
           FcCharSetHasChar(letters, letter);
}

/* The game's language comes before the system's, which fontconfig adds. */
static FcFontSet *fonts_by_preference(FcConfig *config, const char *language) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:bold");
    if (wanted == NULL) {
        return NULL;
    }
    if (language[0] != '\0') {
        FcPatternAddString(wanted, FC_LANG, (const FcChar8 *)language);
    }
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcFontSet *fonts = FcFontSort(config, wanted, FcFalse, NULL, &(FcResult){0});
    FcPatternDestroy(wanted);
    return fonts;
}

bool system_font_find(uint32_t letter, const char *language, SystemFont *font) {
    FcFontSet *fonts = FcInit() ? fonts_by_preference(NULL, language) : NULL;
    FcChar8 *path = NULL;
    for (int i = 0; fonts != NULL && path == NULL && i < fonts->nfont; i++) {
        if (is_usable(fonts->fonts[i], letter) &&
            FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &path) == FcResultMatch) {
            snprintf(font->path, sizeof font->path, "%s", (const char *)path);
            FcPatternGetInteger(fonts->fonts[i], FC_INDEX, 0, &font->index);
        }
    }
    if (fonts != NULL) {
        FcFontSetDestroy(fonts);
    }
    return path != NULL;
}

#endif
