#include "server/lobby/parts.h"

enum { REFUSAL_COPIES = 3 };

void lobby_report(Lobby *lobby, LobbyEvent event) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    if (hooks->event != NULL) {
        hooks->event(hooks->context, &event);
    }
}

void lobby_secure_random(Lobby *lobby, void *bytes, size_t size) {
    lobby->options.hooks.secure_random(lobby->options.hooks.context, bytes, size);
}

void peer_send(Lobby *lobby, LinkId link, Message *message) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    const size_t size = message_write(message, bytes);
    if (size > 0) {
        lobby->options.hooks.send(lobby->options.hooks.context, link, bytes, size);
    }
}

void peer_forget(Lobby *lobby, LinkId link) {
    Peer *peer = &lobby->links[link];
    if (peer->member != NULL) {
        peer->member->client->link = NO_LINK;
        peer->member->room->revision++;
    }
    timer_heap_cancel(&lobby->pending, &peer->timer);
    *peer = (Peer){0};
}

void peer_close(Lobby *lobby, LinkId link, Refusal why) {
    for (int copy = 0; why != REFUSAL_NONE && copy < REFUSAL_COPIES; copy++) {
        peer_send(lobby, link, &(Message){.kind = MESSAGE_REFUSAL, .refusal = why});
    }
    peer_forget(lobby, link);
    lobby->options.hooks.close(lobby->options.hooks.context, link);
}
