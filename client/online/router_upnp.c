/* A Gateway that speaks UPnP, through miniupnpc. */
#include "client/online/router_gateway.h"

#include "shared/net/address.h"
#include "shared/os/os.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <stdlib.h>
#include <string.h>

enum { SEARCH_MS = 2000, SEARCH_HOPS = 2 };
enum { ERROR_NO_SUCH_ENTRY = 714, ERROR_PORT_TAKEN = 718, ERROR_PERMANENT_ONLY = 725 };

static const char DESCRIPTION[] = "Pong";

typedef struct Upnp {
    Gateway gateway;
    struct UPNPUrls urls;
    struct IGDdatas services;
} Upnp;

/* The first two arguments of every command. */
#define SERVICE(gateway)                                                                           \
    ((Upnp *)(gateway))->urls.controlURL, ((Upnp *)(gateway))->services.first.servicetype

typedef struct Number {
    char text[12];
} Number;

static Number number(int value) {
    Number made;
    snprintf(made.text, sizeof made.text, "%d", value);
    return made;
}

static const char *protocol(Mapping mapping) {
    return mapping.tcp ? "TCP" : "UDP";
}

static RouterState outer_address(Gateway *gateway, Ip *address) {
    char text[64] = "";
    if (UPNP_GetExternalIPAddress(SERVICE(gateway), text) == UPNPCOMMAND_HTTP_ERROR) {
        return ROUTER_NONE;
    }
    /* A router that has lost its line may still give the address that it last had. */
    char status[64] = "";
    char last_error[64] = "";
    unsigned uptime = 0;
    UPNP_GetStatusInfo(SERVICE(gateway), status, &uptime, last_error);
    const bool connected = strcmp(status, "Connected") == 0 || strcmp(status, "Up") == 0;
    if (strcmp(status, "Disconnected") == 0 || strcmp(text, "0.0.0.0") == 0) {
        return ROUTER_OFFLINE;
    }
    if (address_parse_ip(text, address) && ip_is_v4(*address)) {
        return ROUTER_OPENED;
    }
    /* miniupnpd gives an error or an empty text in place of an outer address that is private. */
    return connected ? ROUTER_BEHIND_NAT : *status != '\0' ? ROUTER_OFFLINE : ROUTER_NO_ADDRESS;
}

static MapResult map(Gateway *gateway, Mapping *mapping) {
    switch (UPNP_AddPortMapping(SERVICE(gateway), number(mapping->public_port).text,
                                number(mapping->local_port).text, gateway->client, DESCRIPTION,
                                protocol(*mapping), NULL, number(mapping->lease_s).text)) {
    case UPNPCOMMAND_SUCCESS:
        return MAP_GRANTED;
    case ERROR_PORT_TAKEN:
        return MAP_PORT_TAKEN;
    case ERROR_PERMANENT_ONLY:
        return MAP_PERMANENT_ONLY;
    default:
        return MAP_REFUSED;
    }
}

static bool unmap(Gateway *gateway, Mapping mapping) {
    const int answer = UPNP_DeletePortMapping(SERVICE(gateway), number(mapping.public_port).text,
                                              protocol(mapping), NULL);
    return answer == UPNPCOMMAND_SUCCESS || answer == ERROR_NO_SUCH_ENTRY;
}

bool upnp_unmap_own(Gateway *gateway, Mapping mapping, const char *client) {
    char owner[64] = "";
    char local_port[16] = "";
    char description[80] = "";
    const int answer = UPNP_GetSpecificPortMappingEntry(
        SERVICE(gateway), number(mapping.public_port).text, protocol(mapping), NULL, owner,
        local_port, description, NULL, NULL);
    if (answer != UPNPCOMMAND_SUCCESS) {
        return answer == ERROR_NO_SUCH_ENTRY;
    }
    const bool own = strcmp(owner, client) == 0 && strcmp(description, DESCRIPTION) == 0;
    return !own || unmap(gateway, mapping);
}

static void close_upnp(Gateway *gateway) {
    FreeUPNPUrls(&((Upnp *)gateway)->urls);
    free(gateway);
}

/* The UUID at the start of the device's unique service name. */
static void read_id(Upnp *upnp, const struct UPNPDev *device) {
    for (; device != NULL; device = device->pNext) {
        if (strcmp(device->descURL, upnp->urls.rootdescURL) == 0) {
            const char *end = strstr(device->usn, "::");
            snprintf(upnp->gateway.id, GATEWAY_ID_SIZE, "%.*s",
                     (int)(end != NULL ? (size_t)(end - device->usn) : strlen(device->usn)),
                     device->usn);
            return;
        }
    }
}

Gateway *upnp_find(void) {
    static const char *const KINDS[] = {"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                        "urn:schemas-upnp-org:device:InternetGatewayDevice:2",
                                        NULL};
    Upnp *upnp = ip_is_any(os_default_address()) ? NULL : calloc(1, sizeof *upnp);
    if (upnp == NULL) {
        return NULL;
    }
    upnp->gateway =
        (Gateway){.outer_address = outer_address, .map = map, .unmap = unmap, .close = close_upnp};
    struct UPNPDev *devices = upnpDiscoverDevices(KINDS, SEARCH_MS, NULL, "", UPNP_LOCAL_PORT_ANY,
                                                  0, SEARCH_HOPS, NULL, 1);
    const int kind = UPNP_GetValidIGD(devices, &upnp->urls, &upnp->services, upnp->gateway.client,
                                      GATEWAY_CLIENT_SIZE
#if MINIUPNPC_API_VERSION >= 18
                                      ,
                                      NULL, 0
#endif
    );
    const bool found = kind > 0 && upnp->services.first.servicetype[0] != '\0';
    if (found) {
        read_id(upnp, devices);
    } else {
        close_upnp(&upnp->gateway);
    }
    freeUPNPDevlist(devices);
    return found ? &upnp->gateway : NULL;
}
