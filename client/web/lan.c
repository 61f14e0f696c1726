/* A page cannot search the local network, so to it that is always empty. */
#include "client/online/lan.h"

Lan *lan_open(void) {
    return NULL;
}

void lan_close(Lan *lan) {
    (void)lan;
}

size_t lan_poll(Lan *lan, Micros now, const LanGame **games) {
    (void)lan, (void)now;
    *games = NULL;
    return 0;
}
