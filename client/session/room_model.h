/* What the session knows of its room, as the Scene is what it knows of the match. It keeps the
 * room's documents and results, sends this player's requests one at a time, and fills in the
 * RoomView. */
#pragma once

#include "client/session/cup_model.h"
#include "client/session/document_copy.h"
#include "client/session/scene.h"

enum { REQUESTS_WAITING = 8 };

typedef struct RoomModel {
    uint32_t room; /* whose documents these are */
    DocumentCopy people, news;
    DocumentCopy table;
    bool table_is_whole;
    uint32_t run, latest_news; /* the server's run, and its number for the latest news shown */
    Micros news_ends_us[NEWS_SHOWN];
    Micros countdown_ends_us[3];
    CupModel cup;

    MatchResult latest_result;
    uint64_t confirmed_result;  /* the id of the latest that this player has recorded */
    uint64_t result_to_confirm; /* in the next input */
    bool confirms_record;       /* that one is this player's own */

    Request requests[REQUESTS_WAITING]; /* oldest first */
    int request_count;
    uint8_t requests_done; /* by the server's count */
} RoomModel;

void room_model_start(RoomModel *model);
/* For a new link, and at the end. It frees all that the model holds, and leaves the view alone. */
void room_model_drop_documents(RoomModel *model);

/* Returns the cues that the snapshot causes. */
unsigned room_model_take(RoomModel *model, const Snapshot *snapshot, RoomView *view, Micros now);
void room_model_take_result(RoomModel *model, const PlayerResult *told, RoomView *view);
/* Confirms RoomView.owed, if there is one. */
void room_model_confirm_result(RoomModel *model, RoomView *view);

/* As session_table. */
int room_model_table(const RoomModel *model, TableRow rows[TABLE_ROW_LIMIT]);

/* False if too many are already waiting. */
bool room_model_request(RoomModel *model, const Request *request);
/* Puts into the input the oldest request that is not yet done, and any result to confirm. */
void room_model_fill_input(const RoomModel *model, Input *input);

/* Call after the rest of `render` has been filled in. */
void room_model_fill_view(RoomModel *model, const Scene *scene, RenderState *render);
