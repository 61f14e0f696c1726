/* Draws text as a QR code. */
#pragma once

#include "client/platform/canvas.h"

/* The largest code that fits the box with whole pixels to a module, centred, with its quiet zone.
 */
void draw_qr_code(Canvas *canvas, Box box, const char *text);
