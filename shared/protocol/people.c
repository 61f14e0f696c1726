#include "shared/protocol/people.h"

#include "shared/protocol/fields.h"

void room_person_fields(Bits *bits, void *value) {
    RoomPerson *person = value;
    bits_bytes(bits, &person->person, sizeof person->person);
    person->id = id_field(bits, person->id);
    person->court = id_field(bits, person->court);
    person->turn = id_field(bits, person->turn);
    person->wins = bits_small(bits, person->wins, WINS_LIMIT);
    name_fields(bits, &person->name);
    byte_field(bits, &person->place, PLACE_COUNT - 1);
    person->owner = bits_flag(bits, person->owner);
    person->bot = bits_flag(bits, person->bot);
    person->away = bits_flag(bits, person->away);
    person->disconnected = bits_flag(bits, person->disconnected);
}

void room_news_fields(Bits *bits, void *value) {
    RoomNews *news = value;
    news->number = (uint32_t)bits_counter(bits, news->number, 32);
    news->id = id_field(bits, news->id);
    name_fields(bits, &news->name);
    byte_field(bits, &news->kind, NEWS_KIND_COUNT - 1);
    byte_field(bits, &news->phrase, PHRASE_COUNT - 1);
}
