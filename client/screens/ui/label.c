#include "client/screens/ui/label.h"

#include <math.h>
#include <string.h>

/* Shares of the font's size: a line's height, and the blank above and below its letters. */
static const float LINE_HEIGHT = 1.183F, ABOVE_INK = 0.22F, BELOW_INK = 0.14F;
/* Text shrinks to no less than this share of its size, and by the second share at a time. */
static const float SMALLEST = 0.7F, SHRINK_STEP = 0.88F;

enum { LONGEST_WORD = 48 };

static Label measure(const Ui *ui, TextStyle style, const Text *text) {
    style.size = fmaxf(style.size, ui->layout.least_text_size);
    return (Label){*text, style, text_size(&ui->pen, style, text->chars), .cut = false};
}

float label_width(const Ui *ui, float size, Text text) {
    return text_size(&ui->pen, (TextStyle){.size = size}, text.chars).x;
}

bool label_has_one_line(const Label *label) {
    return label->size.y < 1.5F * LINE_HEIGHT * label->style.size;
}

/* Spaced and tabular text is set a letter at a time, so it can neither shrink nor wrap. */
static TextStyle in_one_piece(TextStyle style) {
    style.spacing = 0;
    style.tabular = false;
    return style;
}

Label label_line(const Ui *ui, TextStyle style, Text text, float width) {
    Label label = measure(ui, style, &text);
    if (label.size.x > width) {
        style = in_one_piece(style);
        style.fit = fmaxf(1, width);
        /* It shrinks until it fits, so a larger size to start from only raises where it stops. */
        style.size = fmaxf(style.size, 1.03F * ui->layout.least_text_size / SMALLEST);
        label = measure(ui, style, &text);
        label.cut = SMALLEST * label_width(ui, style.size, text) > width;
    }
    return label;
}

/* Of the word with the most bytes. One that is longer than any real word does not count. */
static float longest_word_width(const Ui *ui, float size, const char *text) {
    char word[LONGEST_WORD + 1] = "";
    size_t longest = 0;
    while (*text != '\0') {
        const size_t length = strcspn(text, " ");
        if (length > longest && length <= LONGEST_WORD) {
            longest = length;
            SDL_strlcpy(word, text, length + 1);
        }
        text += length + (text[length] == ' ');
    }
    return text_size(&ui->pen, (TextStyle){.size = size}, word).x;
}

Label label_wrapped(const Ui *ui, TextStyle style, Text text, float width) {
    if (style.spacing > 0 || style.tabular) {
        const Label spaced = measure(ui, style, &text);
        if (spaced.size.x <= width) {
            return spaced;
        }
    }
    style = in_one_piece(style);
    style.wrap = fmaxf(style.size, width);
    const Label label = measure(ui, style, &text);
    if (label_has_one_line(&label)) {
        return label;
    }
    /* Smaller letters read better than a word that is broken in two. */
    const float share = 0.97F * width / longest_word_width(ui, style.size, text.chars);
    if (share >= 0.97F || share < SMALLEST) {
        return label;
    }
    style.size *= share;
    return measure(ui, style, &text);
}

Label label_compact(const Ui *ui, TextStyle style, Text text, float width) {
    const Label wrapped = label_wrapped(ui, style, text, width);
    const bool two_lines =
        !label_has_one_line(&wrapped) && wrapped.size.y < 2.5F * LINE_HEIGHT * style.size;
    const float shrunk = fmaxf(0.8F * style.size, 1.05F * ui->layout.least_text_size);
    if (two_lines && shrunk / style.size * label_width(ui, style.size, text) <= width) {
        return label_line(ui, style, text, width);
    }
    return wrapped;
}

Label label_within(const Ui *ui, TextStyle style, Text text, float width, float height) {
    float smallest = SMALLEST * fminf(style.size, SIZE_BODY) / ui->text_scale;
    if (ui->layout.least_text_size > 0) {
        smallest =
            fminf(smallest, SHRINK_STEP * ui->layout.least_text_size); /* measure() stops there */
    }
    Label label = label_compact(ui, style, text, width);
    while (label.size.y > height && SHRINK_STEP * style.size >= smallest) {
        style.size *= SHRINK_STEP;
        label = label_wrapped(ui, style, text, width);
    }
    return label.size.y > height ? label_line(ui, style, text, width) : label;
}

/* The height of one of its lines, which is less if it has shrunk to fit. */
static float line_height(const Label *label) {
    return label_has_one_line(label) ? label->size.y : LINE_HEIGHT * label->style.size;
}

Box label_ink(const Label *label, Box box) {
    const float size = line_height(label) / LINE_HEIGHT;
    return (Box){box.x + (box.w - label->size.x) * (float)label->style.align / 2,
                 box.y + (box.h - label->size.y) / 2 + (ABOVE_INK - 0.035F) * size, label->size.x,
                 label->size.y - (ABOVE_INK + BELOW_INK) * size};
}

Box ui_label(Ui *ui, Role role, const char *id, const Label *label, Box box) {
    const Box ink = label_ink(label, box);
    if (text_is_empty(&label->text)) {
        return ink;
    }
    Node *node = ui_node(ui, role, id, ink, label->text.chars);
    node->style = label->style;
    node->style.color = color_readable(label->style.color);
    node->cut = label->cut;
    if (boxes_overlap(ink, ui->view)) {
        const float first_line = box.y + (box.h - label->size.y + line_height(label)) / 2;
        draw_text(&ui->pen, ink.x + ink.w * (float)node->style.align / 2, first_line, node->style,
                  node->text);
    }
    return ink;
}

Box ui_caption(Ui *ui, const Label *label, Box box) {
    return ui_label(ui, ROLE_CAPTION, "", label, box);
}

Box ui_caption_line(Ui *ui, TextStyle style, Text text, Box box) {
    const Label label = label_line(ui, style, text, box.w);
    return ui_caption(ui, &label, box);
}
