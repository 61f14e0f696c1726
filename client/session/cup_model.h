/* What the session knows of its room's cup. It is part of the RoomModel, and fills in the CupView.
 */
#pragma once

#include "client/session/cup_view.h"
#include "client/session/document_copy.h"
#include "shared/base/micros.h"

typedef struct CupModel {
    DocumentCopy standings;
    Micros clock_ends_us;
} CupModel;

void cup_model_start(CupModel *model);
void cup_model_take_page(CupModel *model, const Page *page, PersonId own, CupView *view);
void cup_model_fill_view(const CupModel *model, const CupState *state, CupView *view, Micros now);
