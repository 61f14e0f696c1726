/* Records of permanent leases, which a router keeps until someone removes them. Each is a file in
 * the user's data folder, written before the lease is taken and locked while it is held. A record
 * that is filled in and not locked was left by a crash. */
#pragma once

#include "client/online/router_gateway.h"

#include <stdio.h>

/* NULL if it cannot be written, with errno EAGAIN if another copy of the game holds that port. */
FILE *lease_record_write(const Gateway *gateway, uint16_t public_port);
/* Erases the record if the lease was given back, and unlocks it. */
void lease_record_close(FILE *record, bool given_back);

bool lease_records_exist(void);
/* Removes the leases that crashes left on this router. Those on other routers stay on record. */
void lease_records_clean_up(Gateway *gateway);
