/* Text that is first measured, so that a layout can make room for it, and then placed. Placing it
 * adds a node, and draws that node. This is the only way in which a screen draws text. */
#pragma once

#include "client/screens/ui/ui.h"

typedef struct Label {
    Text text;
    TextStyle style;
    SDL_FPoint size;
    bool cut; /* short, with an ellipsis */
} Label;

/* One line, which shrinks and then is cut short if it is wider than `width`. For names. */
Label label_line(const Ui *ui, TextStyle style, Text text, float width);
/* As many lines as it takes. For messages. */
Label label_wrapped(const Ui *ui, TextStyle style, Text text, float width);
/* One line, if slightly smaller letters allow that, and otherwise wrapped. For titles. */
Label label_compact(const Ui *ui, TextStyle style, Text text, float width);
/* Compact, then smaller, and at last one line that is cut short, until it fits both ways. */
Label label_within(const Ui *ui, TextStyle style, Text text, float width, float height);
/* Of a short text on one line. */
float label_width(const Ui *ui, float size, Text text);
bool label_has_one_line(const Label *label);

/* What its letters would cover: in the middle of the box's height, and aligned as its style says.
 */
Box label_ink(const Label *label, Box box);
/* An empty label adds nothing. Both return what its letters cover. */
Box ui_label(Ui *ui, Role role, const char *id, const Label *label, Box box);
/* For a piece of a node that has been begun, whose own text or value says the same. */
Box ui_caption(Ui *ui, const Label *label, Box box);
/* Measures and places a caption of one line. */
Box ui_caption_line(Ui *ui, TextStyle style, Text text, Box box);
