/* Fills a RenderState from a scene. The session adds the rest, such as the link's status. */
#pragma once

#include "client/session/scene.h"

void build_render_state(const Scene *scene, RenderState *render);
