/* Turns a scene into the picture of it: all but what only the session knows, such as the link. */
#pragma once

#include "client/session/scene.h"

void build_render_state(const Scene *scene, RenderState *render);
