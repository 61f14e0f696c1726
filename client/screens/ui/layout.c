#include "client/screens/ui/layout.h"

#include <math.h>

enum { COLUMN_GAP = 20, STRETCHED_UP_TO = 720 };

int layout_measurement(Layout *layout) {
    SDL_assert_release(layout->measurement_count < MEASUREMENT_LIMIT);
    return layout->measurement_count++;
}

void layout_measured(Layout *layout, int measurement, float value) {
    if (fabsf(layout->measurements[measurement] - value) > 0.1F) {
        layout->measurements[measurement] = value;
        layout->changed = true;
    }
}

static void advance(Layout *layout, float height) {
    layout->column.y += height;
    layout->column.h -= height;
}

static void end_line(Layout *layout) {
    if (layout->line_width > 0) {
        layout_measured(layout, layout->line_measurement, layout->line_width);
        advance(layout, layout->line_height);
    }
    layout->line_width = layout->line_height = 0;
}

Box layout_rest(Layout *layout) {
    end_line(layout);
    layout->unwrapped_width = 0;
    return layout->column;
}

void layout_begin(Layout *layout, Box bounds) {
    layout->column = bounds;
    layout->line_width = layout->line_height = layout->unwrapped_width = layout->widest_run = 0;
    layout->row_height = layout->least_text_size = 0;
    layout->measurement_count = 0;
    layout->changed = layout->justified = false;
}

void layout_area(Layout *layout, Box area) {
    layout_rest(layout);
    layout->column = area;
}

Box layout_block(Layout *layout, float height) {
    Box block = layout_rest(layout);
    block.h = height;
    advance(layout, height);
    return block;
}

Box layout_inline(Layout *layout, float width, float height) {
    const Box *column = &layout->column;
    layout->unwrapped_width += width + GAP;
    layout->widest_run = fmaxf(layout->widest_run, layout->unwrapped_width - GAP);
    width = fminf(width, column->w);
    if (layout->line_width > 0 && layout->line_width + width > column->w + 0.5F) {
        end_line(layout);
        advance(layout, GAP);
    }
    if (layout->line_width == 0) {
        layout->line_measurement = layout_measurement(layout);
        layout->line_x = column->x;
    }
    const float whole_line = layout->measurements[layout->line_measurement];
    const bool fills = layout->justified || column->w <= STRETCHED_UP_TO;
    const float stretch = fills && whole_line > 0 ? (column->w + GAP) / whole_line : 1;
    const Box box = {layout->line_x, column->y, (width + GAP) * stretch - GAP, height};
    layout->line_x += box.w + GAP;
    layout->line_width += width + GAP;
    layout->line_height = fmaxf(layout->line_height, height);
    return box;
}

Columns layout_columns(Layout *layout, int count, float least_width) {
    const Box parent = layout_rest(layout);
    const int fitting = (int)((parent.w + COLUMN_GAP) / (least_width + COLUMN_GAP));
    return (Columns){parent, fitting >= count ? count : 1, .top = parent.y, .bottom = parent.y};
}

void layout_next_column(Layout *layout, Columns *columns) {
    const Box parent = columns->parent;
    const int place = columns->started % columns->across;
    columns->bottom = fmaxf(columns->bottom, layout_rest(layout).y);
    if (place == 0 && columns->started > 0) {
        columns->top = columns->bottom + GAP;
    }
    columns->started++;
    const float pitch = (parent.w + COLUMN_GAP) / (float)columns->across;
    layout->column = (Box){parent.x + pitch * (float)place, columns->top, pitch - COLUMN_GAP,
                           parent.y + parent.h - columns->top};
}

void layout_end_columns(Layout *layout, const Columns *columns) {
    const float bottom = fmaxf(columns->bottom, layout_rest(layout).y);
    layout->column = columns->parent;
    advance(layout, bottom - columns->parent.y);
}
