#include "client/screens/match/big_parts.h"
#include "client/screens/ui/qr_code.h"

#include <string.h>

void big_text(Ui *ui, Role role, const char *id, Box box, float units, Align align, Notice text) {
    const TextStyle style = {fminf(units * big_unit(ui), box.h / 1.2F), text.color, .align = align};
    const Label label = label_within(ui, style, text.text, box.w, box.h);
    ui_label(ui, role, id, &label, box);
}

/* As someone would type it into a browser, or into the app if the room has no page. */
static Text address_of(const Invitation *invitation) {
    char url[INVITE_SIZE];
    if (!invitation->has_web) {
        invite_format_address(&invitation->invite, url);
        return verbatim("%s", url);
    }
    invitation_url(invitation, url);
    size_t length = strcspn(url, "#");
    length -= length > 0 && url[length - 1] == '/';
    url[length] = '\0';
    const char *scheme_end = strstr(url, "://");
    return verbatim("%s", scheme_end != NULL ? scheme_end + 3 : url);
}

static Text code_of(const Invitation *invitation) {
    char code[ROOM_CODE_CHARACTERS + 1];
    room_code_format(invitation->invite.code, code);
    return verbatim("%s", code);
}

static void qr_code(Ui *ui, Box box, const Invitation *invitation) {
    char url[INVITE_SIZE];
    invitation_url(invitation, url);
    ui_node(ui, ROLE_IMAGE, "qr-code", box, tr(ui->language, "The link as a QR code").chars);
    draw_qr_code(ui->canvas, box, url);
}

void big_invite(Ui *ui, Box box, const Invitation *invitation) {
    const float unit = big_unit(ui);
    /* In an upright window, the advice and the address may each need a second line. */
    const float spare = canvas_is_upright(ui->canvas) ? unit : 0;
    const float words = 7.5F * unit + 2 * spare;
    const float side = fminf(box.w, box.h - words);
    box = box_inset(box, 0, (box.h - side - words) / 2);
    qr_code(ui, box_inset(box_cut_top(&box, side), (box.w - side) / 2, 0), invitation);
    box_cut_top(&box, unit / 2);
    big_text(ui, ROLE_TEXT, "how", box_cut_top(&box, 1.6F * unit + spare), 1.2F, ALIGN_CENTRE,
             (Notice){MUTED, tr(ui->language, "Or open this, and join with the code:")});
    big_text(ui, ROLE_TEXT, "address", box_cut_top(&box, 2 * unit + spare), 1.6F, ALIGN_CENTRE,
             (Notice){INK, address_of(invitation)});
    big_text(ui, ROLE_TEXT, "code", box, 2.8F, ALIGN_CENTRE, (Notice){GOLD, code_of(invitation)});
}

void big_invite_corner(Ui *ui, Box box, const Invitation *invitation) {
    const float unit = big_unit(ui);
    qr_code(ui, box_cut_left(&box, box.h), invitation);
    box = box_inset(box, 0, box.h / 2 - 3 * unit);
    big_text(ui, ROLE_TEXT, "how", box_cut_top(&box, 3.6F * unit), 1.3F, ALIGN_LEFT,
             (Notice){INK, tr(ui->language, "Scan to join")});
    big_text(ui, ROLE_TEXT, "code", box, 1.8F, ALIGN_LEFT, (Notice){GOLD, code_of(invitation)});
}
