/* pong-rogue: a client that breaks the rules, to try a server's guards. Loopback only. */
#include "shared/cli/cli.h"
#include "shared/net/enet/udp_client.h"
#include "shared/net/link.h"
#include "shared/os/os.h"
#include "shared/protocol/message.h"

#include <limits.h>
#include <stdlib.h>

static const char PROGRAM[] = "pong-rogue";
static const char ABOUT[] =
    "Misbehaves towards the pong-server on a loopback port, and prints what came of it as JSON.\n"
    "  visit           joins once and leaves, and shows its secrets\n"
    "  flood           joins, then sends inputs as fast as it can\n"
    "  garble          joins, then sends sealed noise at a player's rate\n"
    "  deaf            joins, then asks for answers and acknowledges none\n"
    "  churn           opens a room and leaves it, in a loop\n"
    "  hoard           opens a room and vanishes, in a loop\n"
    "  guess-code      tries room codes in a loop\n"
    "  guess-password  tries passwords in a loop";
static const char ACTS[] = "visit|flood|garble|deaf|churn|hoard|guess-code|guess-password";

typedef enum Act { VISIT, FLOOD, GARBLE, DEAF, CHURN, HOARD, GUESS_CODE, GUESS_PASSWORD } Act;

enum { JOIN_AGAIN_US = 100 * MILLISECOND, PLAYER_GAP_US = SECOND / 60, CUT_OFF_US = 2 * SECOND };

typedef struct Rogue {
    int act;
    NetAddress server;
    Name name;
    const char *password;
    Micros end;

    Link *link;
    Micros received_us;
    Join join;
    Roster roster;
    int64_t sequence; /* of the snapshot that brought the roster */
    int joins, sent, received, received_bytes, refusals[REFUSAL_COUNT];
    bool cut_off;
} Rogue;

static void send_message(Rogue *rogue, Message *message) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    link_send(rogue->link, bytes, message_write(message, bytes));
    rogue->sent++;
}

static bool receive(Rogue *rogue, Message *message) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    const size_t size = link_receive(rogue->link, bytes, os_now_us());
    if (size > 0) {
        rogue->received_us = os_now_us();
        rogue->received++;
        rogue->received_bytes += (int)size;
    }
    return size > 0 && message_read(message, bytes, size);
}

static void write_join(Rogue *rogue) {
    Join *join = &rogue->join;
    *join = (Join){.mode = rogue->act == GUESS_CODE ? JOIN_ROOM : JOIN_CREATE, .name = rogue->name};
    secure_random(&join->player, sizeof join->player);
    secure_random(&join->code, sizeof join->code);
    join->code %= 1U << ROOM_CODE_BITS;
    join->proof = link_proof(rogue->link);
}

/* Dials afresh. False if the join is refused, or the time is up. */
static bool get_in(Rogue *rogue) {
    link_close(rogue->link);
    PasswordKey key = password_key(rogue->password != NULL ? rogue->password : "");
    if (rogue->act == GUESS_PASSWORD) {
        secure_random(&key, sizeof key);
    }
    rogue->link = link_open(udp_dial(rogue->server, os_now_us()), NULL, &key);
    Micros join_at = 0;
    while (rogue->link != NULL && os_now_us() < rogue->end) {
        Message message;
        if (receive(rogue, &message)) {
            if (message.kind == MESSAGE_REFUSAL) {
                rogue->refusals[message.refusal]++;
                return false;
            }
            rogue->roster = message.snapshot.roster;
            rogue->sequence = message.snapshot.sequence;
            rogue->joins++;
            return true;
        }
        if (link_state(rogue->link) == LINK_OPEN && os_now_us() >= join_at) {
            if (join_at == 0) {
                write_join(rogue);
            }
            send_message(rogue, &(Message){.kind = MESSAGE_JOIN, .join = rogue->join});
            join_at = os_now_us() + JOIN_AGAIN_US;
        }
        os_sleep_until(os_now_us() + MILLISECOND / 4);
    }
    return false;
}

static void pester(Rogue *rogue) {
    for (int sequence = 1; !rogue->cut_off && os_now_us() < rogue->end; sequence++) {
        if (rogue->act == GARBLE) {
            uint8_t noise[MESSAGE_MAX_BYTES];
            secure_random(noise, sizeof noise);
            link_send(rogue->link, noise, 2 + (size_t)sequence * 37 % (sizeof noise - 1));
            rogue->sent++;
        } else {
            send_message(rogue, &(Message){.kind = MESSAGE_INPUT,
                                           .input = {.sequence = sequence, .starved = true}});
        }
        for (Message message; receive(rogue, &message);) {
        }
        rogue->cut_off = os_now_us() - rogue->received_us > CUT_OFF_US;
        os_sleep_until(os_now_us() + (rogue->act == FLOOD ? 0 : PLAYER_GAP_US));
    }
}

static void print_hex(const char *field, const uint8_t *bytes, size_t size) {
    printf("\"%s\":\"", field);
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    printf("\",");
}

static void report(const Rogue *rogue) {
    printf("{");
    if (rogue->act == VISIT) {
        uint8_t bytes[MESSAGE_MAX_BYTES];
        print_hex("join", bytes,
                  message_write(&(Message){.kind = MESSAGE_JOIN, .join = rogue->join}, bytes));
        print_hex("proof", rogue->join.proof.bytes, sizeof(Proof));
        print_hex("token", rogue->roster.token.bytes, sizeof(Token));
    }
    for (Refusal refusal = REFUSAL_NONE + 1; refusal < REFUSAL_COUNT; refusal++) {
        printf("\"%s\":%d,", refusal_label(refusal), rogue->refusals[refusal]);
    }
    cli_print("\"joins\":%d,\"sent\":%d,\"received\":%d,\"received_bytes\":%d,\"cut_off\":%s}",
              rogue->joins, rogue->sent, rogue->received, rogue->received_bytes,
              rogue->cut_off ? "true" : "false");
}

int main(int argc, char **argv) {
    Rogue rogue = {.name = {"Rogue"}};
    int port = DEFAULT_PORT;
    int seconds = 10;
    int attempts = 1;
    const CliOption options[] = {
        {"act", ACTS, .kind = CLI_CHOICE, .to = &rogue.act, .help = "What to do"},
        {"port", "N", .kind = CLI_INTEGER, .to = &port, .min = 1, .max = UINT16_MAX,
         .help = "The server's port on 127.0.0.1"},
        {"seconds", "S", .kind = CLI_INTEGER, .to = &seconds, .min = 1, .max = 600,
         .help = "Stop after this long at the latest"},
        {"attempts", "N", .kind = CLI_INTEGER, .to = &attempts, .min = 1, .max = INT_MAX,
         .help = "How often to dial"},
        {"name", "NAME", .kind = CLI_NAME, .to = &rogue.name, .help = "Shown to others"},
        {"password", "TEXT", .kind = CLI_TEXT, .to = &rogue.password, .help = "The server's"},
        {0},
    };
    const int status = cli_parse(&(Cli){PROGRAM, "[OPTIONS]", ABOUT, options, NULL}, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    rogue.server = (NetAddress){ip_loopback(), (uint16_t)port};
    rogue.end = os_now_us() + seconds * SECOND;
    for (int i = 0; i < attempts && os_now_us() < rogue.end; i++) {
        if (!get_in(&rogue)) {
            continue;
        }
        if (rogue.act == FLOOD || rogue.act == GARBLE || rogue.act == DEAF) {
            pester(&rogue);
        } else if (rogue.act == HOARD) { /* a seat is held only once its token has been heard */
            send_message(&rogue, &(Message){.kind = MESSAGE_INPUT, .input.ack = rogue.sequence});
        } else {
            send_message(&rogue, &(Message){.kind = MESSAGE_GOODBYE});
        }
    }
    link_close(rogue.link);
    report(&rogue);
    return EXIT_SUCCESS;
}
