#include "shared/os/async_task.h"
#include "tests/tools/testing.h"

static void sleep_for_an_hour(void *data) {
    *(int *)data += async_task_sleep(data, 3600 * SECOND) ? 10 : 1;
}

TEST(cancelling_wakes_the_work_and_its_result_is_in_its_own_copy) {
    const int given = 5;
    AsyncTask *task = async_task_start(sleep_for_an_hour, &given, sizeof given);
    assert_false(async_task_wait(task, 10 * MILLISECOND));
    assert_null(async_task_result(task));
    async_task_cancel(task);
    assert_true(async_task_wait(task, 60 * SECOND));
    assert_int_equal(*(const int *)async_task_result(task), 6);
    assert_int_equal(given, 5);
    async_task_drop(&task);
    assert_null(task);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cancelling_wakes_the_work_and_its_result_is_in_its_own_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
