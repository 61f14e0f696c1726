#include "client/online/lan_scan.h"

#include "client/online/router.h"
#include "shared/os/os.h"
#include "shared/protocol/join.h"

enum { INTERFACES = 32 };

/* Wi-Fi holds a broadcast back for up to 300 ms, for the sake of radios that sleep. */
static const Micros LISTEN_US = 400 * MILLISECOND;

static void ask_at(QueryClient *client, Ip ip, int public_port) {
    for (int port = DEFAULT_PORT; port < DEFAULT_PORT + LAN_SCAN_PORTS; port++) {
        query_client_send(client, (NetAddress){ip, (uint16_t)port}, os_now_us());
    }
    for (int port = public_port; port > 0 && port > public_port - ROUTER_PORTS_TRIED; port--) {
        if (port < DEFAULT_PORT || port >= DEFAULT_PORT + LAN_SCAN_PORTS) {
            query_client_send(client, (NetAddress){ip, (uint16_t)port}, os_now_us());
        }
    }
}

static void ask_and_listen(void *data) {
    LanScan *scan = data;
    QueryClient *client = query_client_open();
    if (client == NULL) {
        return;
    }
    OsInterface interfaces[INTERFACES];
    const size_t count = os_interfaces(interfaces, INTERFACES);
    for (size_t i = 0; i < count; i++) {
        if (!ip_is_any(interfaces[i].broadcast)) {
            ask_at(client, interfaces[i].broadcast, scan->public_port);
        }
    }
    ask_at(client, ip_loopback(), scan->public_port);

    const Micros start = os_now_us();
    for (Micros now = start; now < start + LISTEN_US && scan->count < SCAN_ANSWERS;
         now = os_now_us()) {
        if (query_client_receive(client, &scan->answers[scan->count], now)) {
            scan->count++;
        } else { /* the sleep grows, and adds about an eighth to a round trip at most */
            os_sleep_until(now + MILLISECOND / 4 + (now - start) / 8);
        }
    }
    query_client_close(client);
}

AsyncTask *lan_scan_start(uint16_t public_port) {
    const LanScan scan = {.public_port = public_port};
    return async_task_start(ask_and_listen, &scan, sizeof scan);
}
