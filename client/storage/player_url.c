#include "client/storage/player_url.h"

#include "client/storage/replay_format.h"
#include "shared/protocol/base32.h"
#include "shared/protocol/text.h"

#include <string.h>

#define APP_ADDRESS "pong://move/"
#define MARK "player="

/* DATA is these bytes in base 32. Numbers go highest byte first. The name is padded with zeros, so
 * that the whole is a multiple of five bytes, and ends with the CRC-32 of the rest. */
enum {
    FORMAT = 1,
    AT_SIZE = 1,
    AT_SECRET,
    AT_RATING = AT_SECRET + sizeof(PlayerSecret),
    AT_DEVIATION = AT_RATING + 2,
    AT_RIVALS = AT_DEVIATION + 2,
    AT_NAME,
    CHECKSUM_BYTES = 4,
    DATA_BYTES = (AT_NAME + NAME_SIZE - 1 + CHECKSUM_BYTES + 4) / 5 * 5,
    DATA_CHARACTERS = DATA_BYTES / 5 * 8,
};

_Static_assert(ADDRESS_SIZE + sizeof "#" MARK + DATA_CHARACTERS <= PLAYER_URL_SIZE, "it fits");

static void put_number(uint8_t *at, uint32_t number, int size) {
    for (; size-- > 0; number >>= 8) {
        at[size] = (uint8_t)number;
    }
}

static uint32_t number_at(const uint8_t *at, int size) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++) {
        number = number << 8 | at[i];
    }
    return number;
}

void player_url_format(const MovingPlayer *moving, const Invite *site, char url[PLAYER_URL_SIZE]) {
    const size_t name_size = strlen(moving->player.name.text);
    const size_t size = (AT_NAME + name_size + CHECKSUM_BYTES + 4) / 5 * 5;
    uint8_t data[DATA_BYTES] = {FORMAT, (uint8_t)size};
    memcpy(data + AT_SECRET, &moving->player.secret, sizeof moving->player.secret);
    put_number(data + AT_RATING, (uint32_t)moving->standing.rating.value, 2);
    put_number(data + AT_DEVIATION, (uint32_t)moving->standing.rating.deviation, 2);
    data[AT_RIVALS] = (uint8_t)moving->standing.rivals_beaten;
    memcpy(data + AT_NAME, moving->player.name.text, name_size);
    const size_t checked = size - CHECKSUM_BYTES;
    put_number(data + checked, replay_data_checksum(data, checked), CHECKSUM_BYTES);

    char address[ADDRESS_SIZE] = APP_ADDRESS;
    if (site->host[0] != '\0') {
        invite_format_page(site, address);
    }
    base32_format_bytes(data, size, url + sprintf(url, "%s#" MARK, address));
}

static PlayerUrlFault read_data(const char *text, MovingPlayer *moving) {
    char characters[DATA_CHARACTERS + 1] = "";
    for (size_t count = 0; *text != '\0' && count < DATA_CHARACTERS; text++) {
        if (*text != ' ') {
            characters[count++] = *text;
        }
    }
    uint8_t data[DATA_BYTES] = {0};
    base32_parse_bytes(characters, data, 5); /* which hold the size */
    const size_t size = data[AT_SIZE];
    const size_t checked = size - CHECKSUM_BYTES;
    if (size < AT_NAME + CHECKSUM_BYTES || size > DATA_BYTES || size % 5 != 0 ||
        !base32_parse_bytes(characters, data, size) ||
        number_at(data + checked, CHECKSUM_BYTES) != replay_data_checksum(data, checked)) {
        return PLAYER_URL_DAMAGED;
    }
    if (data[0] != FORMAT) {
        return PLAYER_URL_NEWER;
    }
    data[checked] = '\0';
    *moving = (MovingPlayer){
        .player.name = name_clean((const char *)data + AT_NAME),
        .standing = {{(int)number_at(data + AT_RATING, 2), (int)number_at(data + AT_DEVIATION, 2)},
                     data[AT_RIVALS]}};
    memcpy(&moving->player.secret, data + AT_SECRET, sizeof moving->player.secret);
    const Rating rating = moving->standing.rating;
    const bool in_range =
        (rating.value == 0 || (rating.value >= RATING_MIN && rating.value <= RATING_MAX)) &&
        rating.deviation <= RATING_FIRST_DEVIATION && moving->standing.rivals_beaten <= RIVAL_COUNT;
    return in_range && moving->player.name.text[0] != '\0' ? PLAYER_URL_GOOD : PLAYER_URL_DAMAGED;
}

/* `address` is the folded text before the link's #. */
static PlayerUrlFault check_address(const char *address, const Invite *site) {
    const bool in_app = site->host[0] == '\0';
    if (strstr(address, APP_ADDRESS) != NULL) {
        return in_app ? PLAYER_URL_GOOD : PLAYER_URL_FOR_APP;
    }
    Invite page;
    if (invite_read(address, &page) != INVITE_GOOD) {
        return PLAYER_URL_DAMAGED;
    }
    /* A browser keeps one store for each host and port, whatever the path. */
    return strcmp(page.host, site->host) == 0 && page.port == site->port ? PLAYER_URL_GOOD
                                                                         : PLAYER_URL_FOR_SITE;
}

PlayerUrlFault player_url_read(const char *text, const Invite *site, MovingPlayer *moving) {
    char folded[TEXT_SIZE] = "";
    text_fold(text, folded);
    char *mark = strstr(folded, "#" MARK);
    /* Some programs escape the # of a link. */
    mark = mark != NULL ? mark : strstr(folded, "%23" MARK);
    if (mark == NULL) {
        return PLAYER_URL_NONE;
    }
    const char *data = strchr(mark, '=') + 1;
    *mark = '\0';
    const PlayerUrlFault fault = check_address(folded, site);
    return fault != PLAYER_URL_GOOD ? fault : read_data(data, moving);
}
