/* Places widgets, so that no screen holds coordinates and every screen fits any shape of window.
 *
 * Blocks stack down the current column. Inline items, such as buttons, run along a line and wrap.
 * A container that needs the size of its contents uses the size from the pass before. When that
 * turns out to be wrong, `changed` is set, and the screen runs again before anything is shown. */
#pragma once

#include "client/platform/canvas.h"

enum { MEASUREMENT_LIMIT = 128, GAP = 12 };

/* Starts as all zero. */
typedef struct Layout {
    Box column; /* its top moves down as it fills; `h` is what remains, and may be negative */

    float line_width, line_height; /* used so far by the open line of inline items; 0 for none */
    float line_x;
    int line_measurement;
    float unwrapped_width; /* of the current run of inline items, as if on one line */
    float widest_run;
    float row_height; /* for a short form that would otherwise leave its page empty; 0 for the usual
                       */
    float least_text_size; /* no label is smaller than this, even to fit */
    bool justified;        /* lines of inline items fill even a wide column */

    float measurements[MEASUREMENT_LIMIT];
    int measurement_count;
    bool changed;
} Layout;

/* Equal columns, side by side where they fit and one under another where they do not. */
typedef struct Columns {
    Box parent;
    int across, started;
    float top, bottom; /* of the current row of columns */
} Columns;

void layout_begin(Layout *layout, Box bounds);
/* Continues in another area. */
void layout_area(Layout *layout, Box area);

Box layout_block(Layout *layout, float height);
/* In a narrow column, the items of a line are stretched to fill it. */
Box layout_inline(Layout *layout, float width, float height);
/* Ends any open line, and returns the space that remains. */
Box layout_rest(Layout *layout);

Columns layout_columns(Layout *layout, int count, float least_width);
/* Call before the contents of each column, the first included. */
void layout_next_column(Layout *layout, Columns *columns);
void layout_end_columns(Layout *layout, const Columns *columns);

/* Reserves a measurement. They are numbered in the order in which a pass asks for them. */
int layout_measurement(Layout *layout);
/* Stores a measurement for the next pass. */
void layout_measured(Layout *layout, int measurement, float value);

static inline Box box_inset(Box box, float across, float down) {
    return (Box){box.x + across, box.y + down, box.w - 2 * across, box.h - 2 * down};
}

static inline SDL_FPoint box_centre(Box box) {
    return (SDL_FPoint){box.x + box.w / 2, box.y + box.h / 2};
}

static inline bool box_holds(Box box, SDL_FPoint point) {
    return point.x >= box.x && point.x < box.x + box.w && point.y >= box.y &&
           point.y < box.y + box.h;
}

static inline bool boxes_overlap(Box one, Box other) {
    return one.x < other.x + other.w && other.x < one.x + one.w && one.y < other.y + other.h &&
           other.y < one.y + one.h;
}

/* Cuts that height off the top of `box`. */
static inline Box box_cut_top(Box *box, float height) {
    box->y += height;
    box->h -= height;
    return (Box){box->x, box->y - height, box->w, height};
}

/* Cuts that width, and a gap, off the left of `box`. */
static inline Box box_cut_left(Box *box, float width) {
    box->x += width + GAP;
    box->w -= width + GAP;
    return (Box){box->x - width - GAP, box->y, width, box->h};
}

/* Cuts that width, and a gap, off the right of `box`. */
static inline Box box_cut_right(Box *box, float width) {
    box->w -= width + GAP;
    return (Box){box->x + box->w + GAP, box->y, width, box->h};
}
