#include "tests/window/sight.h"

#include <math.h>
#include <stdlib.h>

static double pixel_luminance(const SDL_Surface *surface, int x, int y) {
    static double light[256];
    for (int i = 1; light[255] == 0; i++) {
        const double share = i / 255.0;
        light[i] = share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
    }
    const Uint32 pixel =
        ((const Uint32 *)((const char *)surface->pixels + (ptrdiff_t)y * surface->pitch))[x];
    return 0.2126 * light[pixel >> 16 & 255] + 0.7152 * light[pixel >> 8 & 255] +
           0.0722 * light[pixel & 255];
}

const SDL_Surface *sight_show(App *app) {
    shell_draw(rig_shell(app));
    canvas_present(app->ui.canvas, true);
    const SDL_Surface *surface = SDL_GetWindowSurface(app->window.handle);
    assert_int_equal(surface->format->Rmask, 0xFF0000);
    return surface;
}

double sight_luminance(const App *app, SDL_FPoint point) {
    const SDL_FPoint pixel = canvas_pixel(app->ui.canvas, point);
    return pixel_luminance(SDL_GetWindowSurface(app->window.handle), (int)pixel.x, (int)pixel.y);
}

double sight_contrast(double one, double other) {
    return (fmax(one, other) + 0.05) / (fmin(one, other) + 0.05);
}

static int ascending(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

typedef struct Spread {
    double darkest, median, lightest;
} Spread;

static Spread spread_of(const SDL_Surface *surface, SDL_Rect area) {
    const size_t count = (size_t)area.w * (size_t)area.h;
    double *all = malloc(count * sizeof *all);
    assert_non_null(all);
    for (int i = 0; i < area.w * area.h; i++) {
        all[i] = pixel_luminance(surface, area.x + i % area.w, area.y + i / area.w);
    }
    qsort(all, count, sizeof *all, ascending);
    const Spread spread = {all[0], all[count / 2], all[count - 1]};
    free(all);
    return spread;
}

/* Letters cover less than half of their box, so its median is the background, and the pixel that
 * differs most from that is the middle of a stroke. The background is taken in pieces of two or
 * three letters, and the worst counts. */
static double text_contrast(const SDL_Surface *surface, SDL_Rect area, int piece_width) {
    const Spread whole = spread_of(surface, area);
    const bool light =
        sight_contrast(whole.lightest, whole.median) > sight_contrast(whole.darkest, whole.median);
    const int pieces = SDL_max(1, area.w / piece_width);
    double least = INFINITY;
    for (int i = 0; i < pieces; i++) {
        const SDL_Rect piece = {area.x + i * area.w / pieces, area.y, area.w / pieces, area.h};
        least = fmin(least, sight_contrast(light ? whole.lightest : whole.darkest,
                                           spread_of(surface, piece).median));
    }
    return least;
}

double sight_least_text_contrast(const App *app, const char *where) {
    const SDL_Surface *surface = SDL_GetWindowSurface(app->window.handle);
    const NodeList *list = app->ui.shown;
    double least = INFINITY;
    /* What comes before a dialog lies beneath it, and is not there to be read. */
    for (int i = list->count - 1; i >= 0 && list->nodes[i].role != ROLE_DIALOG; i--) {
        const Node *node = &list->nodes[i];
        const Box box = box_inset(node->box, -2, -2);
        if (node->style.size == 0 || node->style.color.a == 0 ||
            !box_holds(node->view, (SDL_FPoint){box.x, box.y}) ||
            !box_holds(node->view, (SDL_FPoint){box.x + box.w + 1, box.y + box.h + 1})) {
            continue;
        }
        const int piece_width = (int)(1.5F * node->style.size * canvas_scale(app->ui.canvas));
        const double contrast =
            text_contrast(surface, canvas_pixels(app->ui.canvas, box), piece_width);
        if (contrast < 4.5) {
            printf("%s: \"%s\" has a contrast of %.1f\n", where, node->text, contrast);
        }
        least = fmin(least, contrast);
    }
    return least;
}

static void follow_cell(Flashes *flashes, Cell *cell, double luminance) {
    const double change = luminance - cell->extreme;
    if (flashes->frames == 0 || change * cell->direction > 0) {
        cell->extreme = luminance;
    } else if (fabs(change) >= 0.1) {
        cell->extreme = luminance;
        cell->direction = change > 0 ? 1 : -1;
        cell->turns[cell->turn_count++ % TURN_LIMIT] = flashes->frames;
    }
    int recent = 0;
    for (int i = 0; i < SDL_min(cell->turn_count, TURN_LIMIT); i++) {
        recent += flashes->frames - cell->turns[i] < FLASH_HZ;
    }
    flashes->most_in_a_second = fmax(flashes->most_in_a_second, recent / 2.0);
}

void flashes_add(Flashes *flashes, const SDL_Surface *frame) {
    const int width = frame->w / CELLS_ACROSS;
    const int height = frame->h / CELLS_DOWN;
    for (int row = 0; row < CELLS_DOWN; row++) {
        for (int column = 0; column < CELLS_ACROSS; column++) {
            double sum = 0;
            for (int i = 0; i < width * height; i++) {
                sum += pixel_luminance(frame, column * width + i % width, row * height + i / width);
            }
            follow_cell(flashes, &flashes->cells[row][column], sum / (width * height));
        }
    }
    flashes->frames++;
}
