#include "shared/protocol/invite_fault.h"

static const Msgid ADVICE[] = {
    [INVITE_NOT_TEXT] = MSGID("That text is too long, or is not UTF-8. Paste just the invite."),
    [INVITE_SEVERAL] = MSGID("There is more than one invite in that text. Paste just one."),
    [INVITE_UNKNOWN_SCHEME] = MSGID("An invite begins with pong://, http:// or https://. For a "
                                    "server, type just HOST or HOST:PORT."),
    [INVITE_HAS_SPACE] = MSGID("There is a space or line break inside the address. Paste it alone, "
                               "in one piece, with any port after a colon."),
    [INVITE_NO_HOST] =
        MSGID("The address has no host. Type a server's name or IP address, or paste an invite."),
    [INVITE_HOST_TOO_LONG] =
        MSGID("The host's name is longer than 253 characters. Copy the address again."),
    [INVITE_HOST_LETTERS] = MSGID("A host's name has only the letters a to z, digits, dots and "
                                  "hyphens. Check it, or use its xn-- form or its IP address."),
    [INVITE_HOST_DOTS] = MSGID("The host has a dot too many. Check the address."),
    [INVITE_LEADING_ZERO] =
        MSGID("A number in that IP address begins with 0, which is ambiguous. Remove the zero."),
    [INVITE_BAD_IPV4] = MSGID("An IP address is four numbers from 0 to 255, such as 192.168.1.20. "
                              "A port follows after a colon."),
    [INVITE_BAD_IPV6] = MSGID("An IPv6 address has only hexadecimal numbers and colons. With a "
                              "port it goes in brackets, such as [2001:db8::1]:7664."),
    [INVITE_BAD_PORT] = MSGID("The port, after the colon, must be a number from 1 to 65535."),
    [INVITE_BAD_PATH] = MSGID("The page's path may have up to 62 letters, digits, hyphens and "
                              "slashes. Copy the link again."),
    [INVITE_INCOMPLETE] = MSGID("This link is incomplete: its end is missing. Copy all of it, or "
                                "ask whoever sent it to send it again."),
    [INVITE_ALTERED] = MSGID("This link has a wrong or extra character near its end. Copy it "
                             "again, or ask whoever sent it to send it again."),
    [INVITE_NOT_A_SERVER] =
        MSGID("That is an invite. Give just the server's address: HOST or HOST:PORT."),
    [INVITE_NOT_A_PAGE] = MSGID("Give the page's address with its http:// or https://, and with no "
                                "? or # part, such as https://pong.example.org/."),
};

Msgid invite_fault_advice(InviteFault fault) {
    return ADVICE[fault];
}
