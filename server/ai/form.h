/* How well a player has been playing, so that a stand-in can play about as well. */
#pragma once

#include "shared/game/flight.h"

/* A zeroed Form describes a player who has not been seen yet. */
typedef struct Form {
    float above_normal; /* in levels */
    float evidence;
} Form;

void form_note_contact(Form *form, const Flight *flight, Paddle at_contact, bool hit);

/* On the scale of traits.h. */
float form_skill(const Form *form);
