#include "client/screens/court/ending.h"

#include "client/screens/court/triumph.h"
#include "shared/game/random.h"

#include <math.h>

enum { CONFETTI = 160, SHUTTERS = 12 };

static const float AT_REST_S = 6;

Ending ending_of(const RenderState *render) {
    if (render->winner == SIDE_NONE || render->own == SIDE_NONE ||
        rules_are_endless(render->rules)) {
        return ENDING_PLAIN;
    }
    return render->winner == render->own || render->own_both ? ENDING_WIN : ENDING_LOSS;
}

static float draw_share(Random *random) {
    return (float)random_between(random, 0, 1000) / 1000;
}

/* Thrown up from both bottom corners. Each piece is a plain rectangle that narrows as it turns. */
static void draw_confetti(Ui *ui, Color color, float seconds) {
    const Color colors[] = {color, GOLD, color, INK};
    const Box window = ui->bounds;
    Random random = {1};
    for (int i = 0; i < CONFETTI; i++) {
        const float age = seconds - 0.5F * draw_share(&random);
        const float reach = 0.62F * window.w * draw_share(&random);
        const float rise = window.h * (0.55F + 0.85F * draw_share(&random));
        const float spin = 5 + 7 * draw_share(&random);
        const float thrown = 1 - expf(-3 * age);
        const float x = reach * thrown + 14 * sinf(0.4F * spin * age);
        const float y = window.h * (1 + 0.28F * age) - rise * thrown;
        const float height = 2 + 11 * fabsf(cosf(spin * age));
        if (age > 0 && y < window.h) {
            canvas_fill(ui->canvas, (Box){i % 2 ? x : window.w - x, y - height / 2, 9, height},
                        colors[i / 2 % 4]);
        }
    }
}

/* A shutter comes down, slat by slat. */
static void draw_shutter(Ui *ui, float seconds) {
    const float pitch = ui->bounds.h / SHUTTERS;
    for (int slat = 0; slat < SHUTTERS; slat++) {
        const float closed = SDL_clamp((seconds - 0.25F - 0.05F * (float)slat) / 0.3F, 0.0F, 1.0F);
        if (closed > 0) {
            canvas_fill(ui->canvas,
                        (Box){0, pitch * (float)slat, ui->bounds.w, closed * (pitch - 4)},
                        (Color){16, 4, 12, 215});
        }
    }
}

void draw_ending(Ui *ui, Ending ending, const RenderState *render, float seconds,
                 bool reduced_motion) {
    seconds = reduced_motion ? AT_REST_S : seconds;
    if (ending == ENDING_WIN) {
        const Color color = seat_color(render, render->winner);
        canvas_fill(ui->canvas, ui->bounds, color_fade(color, 0.13F * fminf(4 * seconds, 1)));
        draw_confetti(ui, color, seconds);
    } else if (ending == ENDING_LOSS) {
        draw_shutter(ui, seconds);
    } else if (ending == ENDING_TRIUMPH) {
        draw_triumph(ui->canvas, MINT, seat_color(render, SIDE_RIGHT), seconds);
    }
}
