/* Turns a scene into the picture of it: all but what only the session knows, such as the link. */
#pragma once

#include "client/session/scene.h"

void paint_scene(const Scene *scene, Picture *picture);
