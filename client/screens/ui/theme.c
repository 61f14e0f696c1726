#include "client/screens/ui/theme.h"

Theme current_theme = {
    .night = {10, 15, 30, 255},
    .panel = {19, 27, 50, 255},
    .raised = {33, 45, 78, 255},
    .line = {56, 71, 112, 255},
    .muted = {150, 163, 197, 255},
    .ink = {230, 236, 252, 255},
    .white = {255, 255, 255, 255},
    .mint = {77, 227, 208, 255},
    .coral = {255, 138, 92, 255},
    .gold = {255, 209, 102, 255},
    .alarm = {255, 122, 138, 255},
};
