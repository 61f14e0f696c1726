/* The player's secret, replacing a player, and the link that moves one. */
#include "client/storage/player_url.h"
#include "client/storage/record_book.h"
#include "shared/net/player_key.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const Invite APP;
static const MovingPlayer ZOE = {{{{1, 2, 3, [31] = 255}}, {"Zoë 𠮷"}}, {{1312, 47}, 3}};

static const char *folder(void **state) {
    return ((Scratch *)*state)->path;
}

static PlayerSecret present(void **state) {
    PlayerSecret secret;
    assert_true(player_load_secret(folder(state), &secret, &(FileProblem){0}));
    return secret;
}

static bool same(PlayerSecret a, PlayerSecret b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Adds that many wins for the present player, and returns how many they have. */
static int win(void **state, int matches) {
    RecordBook book;
    assert_true(record_book_open(&book, folder(state), &(FileProblem){0}));
    while (matches-- > 0) {
        record_book_add(&book, &(RecordEntry){.finished = true, .won = true});
    }
    assert_true(record_book_close(&book, &(FileProblem){0}));
    return book.records.total.wins;
}

static void replace(void **state, const char *present_name, PlayerSecret next) {
    const Player player = {present(state), name_clean(present_name)};
    assert_true(player_replace(folder(state), &player, &next, &(FileProblem){0}));
}

TEST(copies_that_first_start_together_get_one_private_secret) {
    enum { COPIES = 4 };
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    for (int i = 0; i < COPIES; i++) {
        if (fork() == 0) {
            const PlayerSecret secret = present(state);
            _exit(write(ends[1], &secret, sizeof secret) < 0);
        }
    }
    while (wait(NULL) > 0) {
    }
    close(ends[1]);
    for (int i = 0; i < COPIES; i++) {
        PlayerSecret secret;
        assert_int_equal(read(ends[0], &secret, sizeof secret), sizeof secret);
        assert_true(same(secret, present(state)) && !same(secret, (PlayerSecret){0}));
    }
    struct stat status;
    stat(scratch_path(state, "player").path, &status);
    assert_int_equal(status.st_mode & 077, 0);
}

TEST(a_damaged_secret_is_reported_and_never_overwritten) {
    const Scratch file = scratch_write(state, "player", "pong-player 1\n-\n0410", 20);
    FileProblem problem;
    assert_false(player_load_secret(folder(state), &(PlayerSecret){0}, &problem));
    assert_int_equal(problem.fault, FILE_PLAYER_DAMAGED);
    struct stat status;
    stat(file.path, &status);
    assert_int_equal(status.st_size, 20);
}

TEST(a_second_copy_is_another_player_and_always_the_same_one) {
    const PlayerSecret *first = &ZOE.player.secret;
    assert_true(same(player_secret_numbered(first, 0), *first));
    assert_false(same(player_secret_numbered(first, 1), *first));
    assert_false(same(player_secret_numbered(first, 1), player_secret_numbered(first, 2)));
    assert_true(same(player_secret_numbered(first, 1), player_secret_numbered(first, 1)));
}

TEST(everyone_who_was_replaced_comes_back_with_their_own_records) {
    const PlayerSecret ann = present(state);
    win(state, 5);
    replace(state, "Ann", ZOE.player.secret);
    assert_true(same(present(state), ZOE.player.secret));
    assert_int_equal(win(state, 2), 2);
    replace(state, "Zoë", (PlayerSecret){{9}});
    assert_int_equal(win(state, 0), 0);

    Player aside[4];
    assert_int_equal(players_set_aside(folder(state), aside, 4), 2);
    assert_string_equal(aside[0].name.text, "Ann");
    replace(state, "Cy", aside[0].secret);
    assert_true(same(present(state), ann));
    assert_int_equal(win(state, 0), 5);
    assert_int_equal(players_set_aside(folder(state), aside, 4), 2);
    replace(state, "Ann", aside[1].secret);
    assert_int_equal(win(state, 0), 2);
}

TEST(a_players_own_link_replaces_nobody) {
    win(state, 5);
    replace(state, "Ann", present(state));
    assert_int_equal(win(state, 0), 5);
    assert_int_equal(players_set_aside(folder(state), &(Player){0}, 1), 0);
}

static void assert_is_zoe(const char *text, const Invite *site) {
    MovingPlayer moving;
    assert_int_equal(player_url_read(text, site, &moving), PLAYER_URL_GOOD);
    assert_true(same(moving.player.secret, ZOE.player.secret));
    assert_string_equal(moving.player.name.text, ZOE.player.name.text);
    assert_memory_equal(&moving.standing, &ZOE.standing, sizeof ZOE.standing);
}

TEST(a_link_is_read_however_it_was_pasted) {
    char url[PLAYER_URL_SIZE];
    char text[2 * PLAYER_URL_SIZE];
    player_url_format(&ZOE, &APP, url);
    assert_is_zoe(url, &APP);
    sprintf(text, "Here: <%.40s\r\n%s>, see you", url, url + 40);
    assert_is_zoe(text, &APP);
    for (char *at = text; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    assert_is_zoe(text, &APP);
    sprintf(text, "pong://move/%%23%s", strchr(url, '#') + 1);
    assert_is_zoe(text, &APP);
}

TEST(the_longest_name_fits_in_a_link) {
    MovingPlayer moving = {.player.name = name_clean("𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷")};
    char url[PLAYER_URL_SIZE];
    player_url_format(&moving, &APP, url);
    assert_int_equal(player_url_read(url, &APP, &moving), PLAYER_URL_GOOD);
    assert_int_equal(strlen(moving.player.name.text), 80);
}

TEST(a_link_that_was_cut_or_altered_moves_nobody) {
    char url[PLAYER_URL_SIZE];
    player_url_format(&ZOE, &APP, url);
    for (char *at = strchr(url, '=') + 1; *at != '\0'; at++) {
        const char right = *at;
        *at = right == 'A' ? 'B' : 'A';
        assert_int_equal(player_url_read(url, &APP, &(MovingPlayer){0}), PLAYER_URL_DAMAGED);
        *at = '\0';
        assert_int_equal(player_url_read(url, &APP, &(MovingPlayer){0}), PLAYER_URL_DAMAGED);
        *at = right;
    }
    assert_int_equal(player_url_read("pong://a/AB01XZ", &APP, &(MovingPlayer){0}), PLAYER_URL_NONE);
}

TEST(a_secret_never_passes_between_the_app_and_a_site_or_two_sites) {
    Invite site;
    Invite other;
    invite_read("https://club.example/Pong/", &site);
    invite_read("https://other.example/", &other);
    char url[PLAYER_URL_SIZE];
    MovingPlayer moving;
    player_url_format(&ZOE, &site, url);
    assert_memory_equal(url, "https://club.example/Pong/#player=", 34);
    assert_is_zoe(url, &site);
    assert_int_equal(player_url_read(url, &other, &moving), PLAYER_URL_FOR_SITE);
    assert_int_equal(player_url_read(url, &APP, &moving), PLAYER_URL_FOR_SITE);
    player_url_format(&ZOE, &APP, url);
    assert_int_equal(player_url_read(url, &site, &moving), PLAYER_URL_FOR_APP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(copies_that_first_start_together_get_one_private_secret),
        SCRATCH_TEST(a_damaged_secret_is_reported_and_never_overwritten),
        cmocka_unit_test(a_second_copy_is_another_player_and_always_the_same_one),
        SCRATCH_TEST(everyone_who_was_replaced_comes_back_with_their_own_records),
        SCRATCH_TEST(a_players_own_link_replaces_nobody),
        cmocka_unit_test(a_link_is_read_however_it_was_pasted),
        cmocka_unit_test(the_longest_name_fits_in_a_link),
        cmocka_unit_test(a_link_that_was_cut_or_altered_moves_nobody),
        cmocka_unit_test(a_secret_never_passes_between_the_app_and_a_site_or_two_sites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
