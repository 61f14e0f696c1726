/* Any bytes read as records. Those are written as a file with no bad line, which reads back the
 * same, and they can take another match. */
#include "client/storage/records_text.h"
#include "tests/fuzz/fuzz.h"

static void require_saved(const Records *records) {
    char text[RECORDS_TEXT_SIZE];
    Records loaded;
    records_text_write(records, text);
    const RecordsReading reading = records_text_read(text, &loaded);
    REQUIRE(reading.version == RECORDS_VERSION && reading.bad_line == 0);
    REQUIRE(loaded.rating.value == records->rating.value &&
            loaded.rating.deviation == records->rating.deviation);
    REQUIRE(loaded.rating_count == records->rating_count &&
            memcmp(loaded.ratings, records->ratings,
                   (size_t)loaded.rating_count * sizeof *loaded.ratings) == 0);
    REQUIRE(memcmp(&loaded.total, &records->total, sizeof loaded.total) == 0);
    REQUIRE(memcmp(loaded.levels, records->levels, sizeof loaded.levels) == 0);
    REQUIRE(memcmp(&loaded.bests, &records->bests, sizeof loaded.bests) == 0);
    REQUIRE(loaded.rivals_beaten == records->rivals_beaten);
    REQUIRE(loaded.lessons == records->lessons && loaded.friend_count == records->friend_count);
    REQUIRE(loaded.result_count == records->result_count);
    for (int i = 0; i < loaded.friend_count; i++) {
        const FriendRecord *saved = &records->friends[i];
        REQUIRE(loaded.friends[i].ids[0].person == saved->ids[0].person);
        REQUIRE(strcmp(loaded.friends[i].name.text, saved->name.text) == 0);
        REQUIRE(memcmp(&loaded.friends[i].score, &saved->score, sizeof saved->score) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Records records;
    records_text_read(text, &records);
    free(text);
    require_saved(&records);

    const bool won = size % 2 == 0;
    RecordEntry entry = {
        .finished = true, .won = won, .points_won = won ? 11 : 4, .points_lost = won ? 4 : 11};
    if (size % 4 < 2) {
        entry.friend_id = (FriendId){1, 2};
        entry.friend_name = (Name){"Bo"};
    } else {
        entry.level = LEVEL_EXPERT;
        entry.opponent_rating = RATING_EASY;
    }
    records_add(&records, &entry);
    require_saved(&records);
    return 0;
}
