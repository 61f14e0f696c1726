#include "server/lobby/parts.h"

static const Micros RESULT_REPEAT_US = 500 * MILLISECOND;
enum { SHORT_TABLE_ROWS = 32 };

static void fill_net_stats(const Member *member, NetStats *net_stats) {
    const Court *court = member->court;
    const Side own = member->client->stream.room_state.own;
    *net_stats = (NetStats){.spectators = court->watchers};
    for (Side side = 0; side <= SIDE_NONE; side++) {
        const bool wanted = side == own || (side != SIDE_NONE &&
                                            court->match.seats[side].occupant == OCCUPANT_PLAYER);
        const Member *measured = side == SIDE_NONE ? member : court->seats[side];
        if (wanted && measured != NULL && measured->client != NULL) {
            const SnapshotStream *stream = &measured->client->stream;
            /* 0 means that it has not been measured. */
            net_stats->round_trip_ms[side] =
                (int)max64(stream->round_trip_us / MILLISECOND, stream->samples > 0);
            net_stats->jitter_ms[side] = (int)(stream->jitter_us / MILLISECOND);
        }
    }
}

/* A player who opens a list over their match counts as distracted. */
static bool is_playing(const Member *member) {
    return member->side != SIDE_NONE && court_is_playing(member->court) &&
           !member->client->status.distracted;
}

static bool gets_document(const Member *member, DocumentKind kind) {
    /* A long table would fill every snapshot for seconds, so it waits for the end of a match. */
    if (kind == DOCUMENT_TABLE) {
        return member->room->table.slot_count <= SHORT_TABLE_ROWS || !is_playing(member);
    }
    /* Those who watch a quick match are strangers to its players, and hear nothing that they say.
     */
    return kind != DOCUMENT_NEWS || !member->onlooker || room_is_private(member->room);
}

static bool lacks_rows(const Member *member, DocumentKind kind) {
    return member->client->stream.acked.documents[kind] != member->room->documents[kind].revision &&
           gets_document(member, kind);
}

static bool needs_page(const Member *member) {
    for (DocumentKind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        if (lacks_rows(member, kind)) {
            return true;
        }
    }
    return false;
}

/* A page takes the room that the rest of the snapshot leaves. It never causes a snapshot to someone
 * who is playing, so people who come and go change nothing about when a player is sent the match.
 * Anyone else is sent the next page as soon as they acknowledge this one. */
static void add_page(const Member *member, Message *message) {
    SnapshotStream *stream = &member->client->stream;
    uint8_t rest[MESSAGE_MAX_BYTES];
    const int byte_limit = MESSAGE_MAX_BYTES - (int)message_write(message, rest);
    if (byte_limit < PAGE_HEADER_BYTES) {
        return;
    }
    Page *page = &message->snapshot.page;
    *page = (Page){.room = member->room->id};
    int64_t revisions[DOCUMENT_KIND_COUNT];
    for (DocumentKind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        const Document *document = &member->room->documents[kind];
        revisions[kind] = stream->acked.documents[kind];
        if (lacks_rows(member, kind)) {
            revisions[kind] = document_fill_page(document, kind, revisions[kind], page, byte_limit);
            page->more_waiting |= revisions[kind] != document->revision && !is_playing(member);
        }
    }
    message->snapshot.has_page = true;
    snapshot_stream_page_sent(stream, revisions, page->more_waiting);
}

static void send_snapshot(Lobby *lobby, Member *member, Micros now) {
    Client *client = member->client;
    Message message;
    message.kind = MESSAGE_SNAPSHOT;
    Snapshot *snapshot = &message.snapshot;
    snapshot_stream_compose(&client->stream, &member->court->match, snapshot, now);
    if (snapshot->has_roster) {
        room_state_fill_roster(lobby, member, &snapshot->roster, now);
    }
    if (snapshot->has_net_stats) {
        fill_net_stats(member, &snapshot->net_stats);
    }
    snapshot->has_page = false;
    if (needs_page(member)) {
        add_page(member, &message);
    }
    peer_send(lobby, client->link, &message);
}

/* First the results that the person is owed, oldest first, and then the one on their court. Each is
 * repeated, as the court runs, until the client confirms it. */
static void send_result(Lobby *lobby, Member *member, Micros now) {
    Client *client = member->client;
    const Court *court = member->court;
    member->may_be_owed = member->may_be_owed && member->person->results != NULL;
    const OwedResult *owed =
        member->may_be_owed && !member->onlooker ? member->person->results : NULL;
    if (owed == NULL && (court->phase != ROOM_RESULT || client->result_taken == court->match_id)) {
        return;
    }
    const uint64_t id = owed != NULL ? owed->record.result.told.result.id : court->match_id;
    if (id == client->result_sent && now < client->result_sent_us + RESULT_REPEAT_US) {
        return;
    }
    client->result_sent = id;
    client->result_sent_us = now;
    Message message = {.kind = MESSAGE_RESULT};
    if (owed != NULL) {
        message.result = owed->record.result.told;
    } else {
        message.result = (PlayerResult){result_of(court), .own = SIDE_NONE};
    }
    peer_send(lobby, client->link, &message);
}

/* It is repeated every second, for those who lost it or have just come in. */
static void send_announcement(Lobby *lobby, Client *client, Micros now) {
    if (now < lobby->announcement_ends_us && now >= client->announced_us + SECOND) {
        client->announced_us = now;
        Message message = {.kind = MESSAGE_ANNOUNCEMENT, .announcement = lobby->announcement};
        message.announcement.remaining_ms =
            (int)((lobby->announcement_ends_us - now) / MILLISECOND);
        peer_send(lobby, client->link, &message);
    }
}

void sending_serve(Lobby *lobby, Member *member, NextDeadline *deadline) {
    const Micros now = deadline->now;
    Client *client = member->client;
    if (!member_has_link(member) || now - client->last_received_us > SILENCE_US) {
        return;
    }
    const RoomState room_state = room_state_of(lobby, member, now);
    /* After a snapshot is sent, the second call of snapshot_stream_due sets the next deadline. */
    while (snapshot_stream_due(&client->stream, &room_state, &member->court->match, deadline)) {
        send_snapshot(lobby, member, now);
    }
    send_result(lobby, member, now);
    send_announcement(lobby, client, now);
}
