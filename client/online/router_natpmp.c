/* A Gateway that speaks NAT-PMP (RFC 6886) to the default gateway, through libnatpmp. */
#include "client/online/router_gateway.h"

#include "shared/base/minmax.h"
#include "shared/os/os.h"

#include <natpmp.h>
#include <stdlib.h>

/* The library would go on for two minutes. A search may well go unanswered, so it gets only three
 * tries; a router that is known to be there may be slow to change its firewall. */
static const Micros SEARCH_TIMEOUT_US = SECOND;
static const Micros MAP_TIMEOUT_US = 7 * SECOND;
static const Micros POLL_US = 5 * MILLISECOND;

/* Asks for the mapping or, with none, for the outer address. Returns 0 or libnatpmp's error. Each
 * request has its own socket, so a late answer is never taken for the next request's. */
static int request(const Mapping *mapping, natpmpresp_t *response) {
    natpmp_t client;
    int result = initnatpmp(&client, 0, 0);
    if (result == 0) {
        result = mapping == NULL
                     ? sendpublicaddressrequest(&client)
                     : sendnewportmappingrequest(
                           &client, mapping->tcp ? NATPMP_PROTOCOL_TCP : NATPMP_PROTOCOL_UDP,
                           mapping->local_port, mapping->public_port, (uint32_t)mapping->lease_s);
        result = result < 0 ? result : NATPMP_TRYAGAIN;
    }
    for (const Micros until = os_now_us() + (mapping == NULL ? SEARCH_TIMEOUT_US : MAP_TIMEOUT_US);
         result == NATPMP_TRYAGAIN && os_now_us() < until;) {
        os_sleep_until(os_now_us() + POLL_US);
        result = readnatpmpresponseorretry(&client, response);
    }
    closenatpmp(&client);
    return result;
}

static RouterState outer_address(Gateway *gateway, Ip *address) {
    (void)gateway;
    natpmpresp_t response = {0};
    switch (request(NULL, &response)) {
    case 0:
        *address = ip_from_s_addr(response.pnu.publicaddress.addr.s_addr);
        return response.pnu.publicaddress.addr.s_addr == 0 ? ROUTER_OFFLINE : ROUTER_OPENED;
    case NATPMP_ERR_NETWORKFAILURE:
        return ROUTER_NO_ADDRESS;
    case NATPMP_ERR_NOTAUTHORIZED:
        return ROUTER_REFUSED;
    default:
        return ROUTER_NONE;
    }
}

static MapResult map(Gateway *gateway, Mapping *mapping) {
    (void)gateway;
    natpmpresp_t response = {0};
    if (request(mapping, &response) != 0 || response.pnu.newportmapping.lifetime == 0) {
        return MAP_REFUSED;
    }
    mapping->public_port = response.pnu.newportmapping.mappedpublicport;
    mapping->lease_s = (int)min64(mapping->lease_s, response.pnu.newportmapping.lifetime);
    return MAP_GRANTED;
}

static bool unmap(Gateway *gateway, Mapping mapping) {
    (void)gateway;
    natpmpresp_t response;
    return request(&(Mapping){.tcp = mapping.tcp, .local_port = mapping.local_port}, &response) ==
           0;
}

static void close_natpmp(Gateway *gateway) {
    free(gateway);
}

Gateway *natpmp_find(void) {
    Ip address;
    Gateway *gateway =
        outer_address(NULL, &address) != ROUTER_NONE ? malloc(sizeof *gateway) : NULL;
    if (gateway != NULL) {
        *gateway = (Gateway){
            .outer_address = outer_address, .map = map, .unmap = unmap, .close = close_natpmp};
    }
    return gateway;
}
