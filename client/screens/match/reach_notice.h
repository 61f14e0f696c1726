/* Who can use an invite, and what the router did about it, in words. */
#pragma once

#include "client/online/hosting.h"
#include "client/screens/ui/notice.h"

Notice reach_notice(const Language *language, const HostingInvite *offer, bool hosting,
                    bool asked_router);
