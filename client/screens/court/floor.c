#include "client/screens/court/floor.h"

#include <math.h>

/* In court units, either side of a paddle. */
enum { LANE_MARGIN = 8 };
enum { CLEARANCE = 3, SLIDE_STEP = 6 };

/* The court of the smallest phone has about this zoom, and room for text of the usual size. */
static const float SMALL_COURT_ZOOM = 0.47F;

float court_zoom(const Canvas *canvas) {
    const Box court = canvas_court_box(canvas);
    return fminf(court.w, court.h) / CANVAS_HEIGHT;
}

Box paddle_lane(const Canvas *canvas, Side side) {
    const float face = CENTRE_X - (float)PADDLE_INSET / UNIT;
    const float back = face + (float)PADDLE_WIDTH / UNIT;
    const float out = side_sign(side);
    const SDL_FPoint one =
        canvas_from_court(canvas, (SDL_FPoint){CENTRE_X + out * (face - LANE_MARGIN), 0});
    const SDL_FPoint other = canvas_from_court(
        canvas, (SDL_FPoint){CENTRE_X + out * (back + LANE_MARGIN), CANVAS_HEIGHT});
    return (Box){fminf(one.x, other.x), fminf(one.y, other.y), fabsf(one.x - other.x),
                 fabsf(one.y - other.y)};
}

Box floor_area(const Ui *ui) {
    const Box view = ui->view;
    const float end = court_zoom(ui->canvas) * ((float)PADDLE_INSET / UNIT + LANE_MARGIN) + 1;
    const Box between = box_inset(canvas_court_box(ui->canvas), end, end);
    return canvas_is_upright(ui->canvas) ? (Box){view.x, between.y, view.w, between.h}
                                         : (Box){between.x, view.y, between.w, view.h};
}

float floor_scale(const Ui *ui) {
    return fminf(1, court_zoom(ui->canvas) / SMALL_COURT_ZOOM);
}

bool floor_is_taken(const Ui *ui, Box box) {
    /* The first node is the whole screen. */
    for (int i = 1; i < ui->nodes->count; i++) {
        const Box taken = ui->nodes->nodes[i].box;
        if (taken.w > 0 && boxes_overlap(box, taken)) {
            return true;
        }
    }
    return false;
}

bool floor_is_clear(const Ui *ui, Box box) {
    const Box window = ui->view;
    const float clearance = CLEARANCE * floor_scale(ui);
    return box.x >= window.x && box.y >= window.y && box.x + box.w <= window.x + window.w &&
           box.y + box.h <= window.y + window.h &&
           !floor_is_taken(ui, box_inset(box, -clearance, -clearance)) &&
           !boxes_overlap(box, paddle_lane(ui->canvas, SIDE_LEFT)) &&
           !boxes_overlap(box, paddle_lane(ui->canvas, SIDE_RIGHT));
}

bool floor_slide(const Ui *ui, Box *box, float way) {
    const float height = canvas_bounds(ui->canvas).h;
    while (!floor_is_clear(ui, *box)) {
        box->y += way * SLIDE_STEP;
        if (box->y < 0 || box->y + box->h > height) {
            return false;
        }
    }
    return true;
}

bool floor_label(Ui *ui, Role role, const char *id, const Label *label, Box box) {
    const bool clear = !text_is_empty(&label->text) && floor_is_clear(ui, label_ink(label, box));
    if (clear) {
        ui_label(ui, role, id, label, box);
    }
    return clear;
}

void floor_notice(Ui *ui, int index) {
    const Box area = box_inset(floor_area(ui), 6, 6);
    const int tries = index == 0 ? 5 : 1;
    float height = area.h / 3;
    for (int i = 0; i < tries; i++) {
        const Banner banner =
            banner_measure(ui, &ui->posted[index], floor_scale(ui), (SDL_FPoint){area.w, height});
        Box box = {box_centre(area).x - banner.size.x / 2, area.y + area.h - banner.size.y,
                   banner.size.x, banner.size.y};
        if (floor_slide(ui, &box, -1)) {
            ui_banner(ui, &banner, (SDL_FPoint){box.x, box.y});
            return;
        }
        height = 0.8F * banner.size.y;
    }
}
