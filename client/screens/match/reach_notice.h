/* Who can use an invite, and what the router did about it, in words. */
#pragma once

#include "client/online/hosting.h"
#include "client/screens/ui/notice.h"

Notice reach_notice(const Language *language, const Invitation *invitation, bool hosting,
                    bool asked_router);
/* Where a tunnel would help, these two follow that notice: what a tunnel is or why the last one
 * failed, and then the harder ways to let a friend in. Otherwise they are empty. */
Notice tunnel_notice(const Language *language, const Invitation *invitation);
Text other_remedies(const Language *language, const Invitation *invitation);
