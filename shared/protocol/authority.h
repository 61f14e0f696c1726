/* HOST[:PORT], the part of an address or link that names the server. A host is a name, a dotted
 * IPv4 address or an IPv6 address, which is written in brackets and held without them. */
#pragma once

#include "shared/protocol/invite_fault.h"

#include <stdint.h>

enum { HOST_SIZE = 254, AUTHORITY_SIZE = HOST_SIZE + sizeof "[]:65535" - 1 };

/* Reads lower-case text, which it alters. `port` is 0 if the text gives none. */
InviteFault authority_read(char *text, char host[HOST_SIZE], uint16_t *port);
/* Leaves out a port that equals `default_port`. */
void authority_format(const char *host, uint16_t port, uint16_t default_port,
                      char text[AUTHORITY_SIZE]);
