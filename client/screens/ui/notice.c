#include "client/screens/ui/notice.h"

Notice notice(Color color, const char *format, ...) {
    Notice made = {.color = color};
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(made.text.chars, sizeof made.text.chars, format, arguments);
    va_end(arguments);
    return made;
}
