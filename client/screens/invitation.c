#include "client/screens/invitation.h"

enum { CODE_WIDTH = 210 };

static TextStyle reach_style(const Notice *reach, float width) {
    return (TextStyle){SIZE_NOTE - 1, reach->color, .wrap = width};
}

float invitation_height(const Ui *ui, const Notice *reach, float width) {
    return 68 + text_size(&ui->pen, reach_style(reach, width), reach->text).y;
}

void draw_invitation(Ui *ui, Box box, const Visit *visit, const Notice *reach, bool copied) {
    const TextStyle label = label_style(MUTED, ALIGN_LEFT);
    char code[ROOM_CODE_CHARACTERS + 1];
    room_code_format(visit->offer.invite.code, code);
    draw_text(&ui->pen, box.x, box.y + 8, label, "ROOM CODE");
    draw_text(&ui->pen, box.x, box.y + 42, (TextStyle){36, INK, .spacing = 3}, code);

    char invite[INVITE_SIZE] = "…";
    if (visit->offer.settled) {
        invite_format(&visit->offer.invite, invite);
    }
    draw_text(&ui->pen, box.x + CODE_WIDTH, box.y + 8, label,
              copied ? "INVITE COPIED: PASTE IT TO A FRIEND" : "INVITE");
    draw_text(&ui->pen, box.x + CODE_WIDTH, box.y + 42,
              (TextStyle){SIZE_BODY, INK, .fit = box.w - CODE_WIDTH}, invite);
    draw_text(&ui->pen, box.x, box.y + 81, reach_style(reach, box.w), reach->text);
}
