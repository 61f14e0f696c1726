#include "client/online/sweep.h"

#include "client/online/router.h"
#include "shared/os/os.h"
#include "shared/protocol/join.h"

enum { INTERFACES = 32 };

/* Wi-Fi holds a broadcast back for up to 300 ms, for the sake of radios that sleep. */
static const Micros LISTEN_US = 400 * MILLISECOND;

static void ask_at(Asker *asker, uint32_t ip, int public_port) {
    for (int port = DEFAULT_PORT; port < DEFAULT_PORT + SWEEP_PORTS; port++) {
        asker_ask(asker, (NetAddress){ip, (uint16_t)port}, os_now_us());
    }
    for (int port = public_port; port > 0 && port > public_port - ROUTER_PORTS_TRIED; port--) {
        if (port < DEFAULT_PORT || port >= DEFAULT_PORT + SWEEP_PORTS) {
            asker_ask(asker, (NetAddress){ip, (uint16_t)port}, os_now_us());
        }
    }
}

static void ask_and_listen(void *data) {
    Sweep *sweep = data;
    Asker *asker = asker_open();
    if (asker == NULL) {
        return;
    }
    OsInterface interfaces[INTERFACES];
    const size_t count = os_interfaces(interfaces, INTERFACES);
    for (size_t i = 0; i < count; i++) {
        ask_at(asker, interfaces[i].broadcast, sweep->public_port);
    }
    ask_at(asker, address_loopback(), sweep->public_port);

    const Micros start = os_now_us();
    for (Micros now = start; now < start + LISTEN_US && sweep->count < SWEEP_ANSWERS;
         now = os_now_us()) {
        if (asker_receive(asker, &sweep->answers[sweep->count], now)) {
            sweep->count++;
        } else { /* ever longer naps keep a round trip right to within an eighth */
            os_sleep_until(now + MILLISECOND / 4 + (now - start) / 8);
        }
    }
    asker_close(asker);
}

Chore *sweep_start(uint16_t public_port) {
    const Sweep sweep = {.public_port = public_port};
    return chore_start(ask_and_listen, &sweep, sizeof sweep);
}
