#include "client/screens/match/big_parts.h"
#include "client/screens/ui/qr_code.h"

#include <string.h>

void big_text(Ui *ui, Role role, const char *id, Box box, float units, Align align, Notice text) {
    const TextStyle style = {fminf(units * big_unit(ui), box.h / 1.2F), text.color, .align = align};
    const Label label = label_within(ui, style, text.text, box.w, box.h);
    ui_label(ui, role, id, &label, box);
}

/* As someone would type it into a browser, or into the app if the room has no page. */
static Text address_of(const HostingInvite *offer) {
    char link[INVITE_SIZE];
    if (!offer->has_web) {
        invite_format_address(&offer->invite, link);
        return verbatim("%s", link);
    }
    offer_link(offer, link);
    size_t length = strcspn(link, "#");
    length -= length > 0 && link[length - 1] == '/';
    link[length] = '\0';
    const char *scheme_end = strstr(link, "://");
    return verbatim("%s", scheme_end != NULL ? scheme_end + 3 : link);
}

static Text code_of(const HostingInvite *offer) {
    char code[ROOM_CODE_CHARACTERS + 1];
    room_code_format(offer->invite.code, code);
    return verbatim("%s", code);
}

static void qr_code(Ui *ui, Box box, const HostingInvite *offer) {
    char link[INVITE_SIZE];
    offer_link(offer, link);
    ui_node(ui, ROLE_IMAGE, "qr-code", box, tr(ui->language, "The link as a QR code").chars);
    draw_qr_code(ui->canvas, box, link);
}

void big_invite(Ui *ui, Box box, const HostingInvite *offer) {
    const float unit = big_unit(ui);
    /* In an upright window, the advice and the address may each need a second line. */
    const float spare = canvas_is_upright(ui->canvas) ? unit : 0;
    const float words = 7.5F * unit + 2 * spare;
    const float side = fminf(box.w, box.h - words);
    box = box_inset(box, 0, (box.h - side - words) / 2);
    qr_code(ui, box_inset(box_cut_top(&box, side), (box.w - side) / 2, 0), offer);
    box_cut_top(&box, unit / 2);
    big_text(ui, ROLE_TEXT, "how", box_cut_top(&box, 1.6F * unit + spare), 1.2F, ALIGN_CENTRE,
             (Notice){MUTED, tr(ui->language, "Or open this, and join with the code:")});
    big_text(ui, ROLE_TEXT, "address", box_cut_top(&box, 2 * unit + spare), 1.6F, ALIGN_CENTRE,
             (Notice){INK, address_of(offer)});
    big_text(ui, ROLE_TEXT, "code", box, 2.8F, ALIGN_CENTRE, (Notice){GOLD, code_of(offer)});
}

void big_invite_corner(Ui *ui, Box box, const HostingInvite *offer) {
    const float unit = big_unit(ui);
    qr_code(ui, box_cut_left(&box, box.h), offer);
    box = box_inset(box, 0, box.h / 2 - 3 * unit);
    big_text(ui, ROLE_TEXT, "how", box_cut_top(&box, 3.6F * unit), 1.3F, ALIGN_LEFT,
             (Notice){INK, tr(ui->language, "Scan to join")});
    big_text(ui, ROLE_TEXT, "code", box, 1.8F, ALIGN_LEFT, (Notice){GOLD, code_of(offer)});
}
