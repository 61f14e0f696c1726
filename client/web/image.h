/* What the page's renderer.c offers its typeset.c. */
#pragma once

#include "client/platform/renderer.h"
#include "client/web/browser.h"

/* Takes over one of the browser's images. NULL when memory runs out. */
Image *image_adopt(BrowserImage id);
