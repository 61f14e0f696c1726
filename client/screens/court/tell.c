#include "client/screens/court/tell.h"

#include "client/screens/court/characters.h"

static bool tells_a_half(Tell tell) {
    return tell == TELL_TOP || tell == TELL_BOTTOM;
}

static Text state_text(const Language *language, const RenderState *render, Stance stance) {
    static const Msgid STATES[STANCE_COUNT] = {
        /* TRANSLATORS: under the computer's score, as it goes back to the middle after a shot. */
        [STANCE_RECOVERING] = MSGID_IN("computer", "Recovering"),
        /* TRANSLATORS: under the computer's score, as it guesses the player's next shot. */
        [STANCE_READING] = MSGID_IN("computer", "Reading"),
        [STANCE_DEFENDING] = MSGID_IN("computer", "Defending"),
        [STANCE_ATTACKING] = MSGID_IN("computer", "Attacking")};
    /* On a serve it has played no shot to recover from. */
    if (stance == STANCE_RECOVERING && render->rally == 0) {
        return tr_in(language, "computer", "Ready");
    }
    return stance == STANCE_NONE ? NO_TEXT : tr_msgid(language, STATES[stance]);
}

/* An upright court has its top wall on the left. */
static Text tell_text(const Ui *ui, const SeatRenderState *seat) {
    const bool upright = canvas_is_upright(ui->canvas);
    switch (seat->tell) {
    case TELL_TOP:
        return upright ? tr(ui->language, "Aiming left") : tr(ui->language, "Aiming high");
    case TELL_BOTTOM:
        return upright ? tr(ui->language, "Aiming right") : tr(ui->language, "Aiming low");
    case TELL_RATTLED:
        return tr_msgid(ui->language, character_of(seat->level)->rattled);
    default:
        return NO_TEXT;
    }
}

/* False if they do not fit. */
static bool draw_words(Ui *ui, const char *id, Text text, Color color, Align align, Box line) {
    const TextStyle style = {SIZE_NOTE * floor_scale(ui), color, .align = align};
    const Label label = label_line(ui, style, text, line.w);
    return !label.cut && floor_label(ui, ROLE_TEXT, id, &label, line);
}

void draw_tell(Ui *ui, const RenderState *render, Side side, Align align, Box state_line,
               Box tell_line) {
    const SeatRenderState *seat = &render->seats[side];
    const Color color = seat_color(render, side);
    draw_words(ui, "state", state_text(ui->language, render, seat->stance),
               color_fade(color, seat->stance == STANCE_ATTACKING ? 0.95F : 0.55F), align,
               state_line);
    if (seat->tell != TELL_RATTLED) {
        draw_words(ui, "tell", tell_text(ui, seat), color, align, tell_line);
    } else if (!draw_words(ui, "tell", tell_text(ui, seat), GOLD, align, tell_line)) {
        /* TRANSLATORS: the computer has lost its nerve. */
        draw_words(ui, "tell", tr(ui->language, "Rattled"), GOLD, align, tell_line);
    }
}

void draw_told_half(Canvas *canvas, const RenderState *render) {
    enum { WIDTH = 8, MARGIN = 24 };
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const Tell tell = render->seats[side].tell;
        if (tells_a_half(tell)) {
            const float x = side == SIDE_RIGHT ? 0 : CANVAS_WIDTH - WIDTH;
            const float y = tell == TELL_TOP ? MARGIN : CENTRE_Y;
            canvas_fill(canvas, (Box){x, y, WIDTH, CENTRE_Y - MARGIN},
                        color_fade(seat_color(render, side), 0.45F));
        }
    }
}
