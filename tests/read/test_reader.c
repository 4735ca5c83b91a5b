/* The calls of read.h, as a program uses them. */
#include "testing.h"
#include "validoku.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define GOOD "1..4.4..2....3.1"
#define BAD "1..1.4..2....3.."

static validoku_reader *open_text(const char *text, const validoku_options *options) {
    validoku_reader *reader = validoku_reader_open_memory(text, strlen(text), options, NULL);
    assert_non_null(reader);
    return reader;
}

static size_t count_boards(validoku_reader *reader) {
    validoku_batch *batch = validoku_batch_new();
    size_t count = 0;
    for (uint64_t turn = 0; validoku_reader_next(reader, batch); turn++) {
        assert_int_equal(validoku_batch_turn(batch), turn);
        assert_null(validoku_batch_error(batch));
        count += validoku_batch_count(batch);
    }
    validoku_batch_free(batch);
    return count;
}

TEST(a_refused_option_changes_nothing) {
    static const char *const refused[][2] = {
        {"size", "256"},          {"size", "0"},        {"size", "4x"},
        {"box", "3x3"},           {"box", "2"},         {"offset", "a"},
        {"alphabet", "123"},      {"alphabet", "1123"}, {"colour", "red"},
        {"input-format", "yaml"}, {"require", "all"},   {"budget", "0"},
        {"explain", "yes"},       {"field", ""},        {"threads", "2"},
    };
    validoku_options *options = validoku_options_new();
    assert_true(validoku_options_set(options, "size", "4", NULL));
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        validoku_error error;
        assert_false(validoku_options_set(options, refused[i][0], refused[i][1], &error));
        assert_int_equal(error.kind, VALIDOKU_ERROR_USAGE);
        assert_non_null(strstr(error.message, refused[i][0]));
    }
    validoku_reader *reader = open_text(GOOD "\n", options);
    assert_int_equal(count_boards(reader), 1);
    validoku_reader_close(reader);
    validoku_options_free(options);
}

TEST(a_reader_outlives_its_options) {
    validoku_options *options = validoku_options_new();
    assert_true(validoku_options_set(options, "keep", "id", NULL));
    validoku_reader *reader = open_text("{\"id\": \"a\\u00e9\", \"board\": \"" BAD "\"}\n", options);
    validoku_options_free(options);
    validoku_batch *batch = validoku_batch_new();
    assert_true(validoku_reader_next(reader, batch));
    const validoku_board *board = validoku_batch_board(batch, 0);
    assert_int_equal(board->status, VALIDOKU_CONFLICT);
    assert_string_equal(board->field, "board");
    assert_string_equal(board->kept[0], "a\xC3\xA9");
    validoku_batch_free(batch);
    validoku_reader_close(reader);
}

TEST(boards_may_be_asked_for_in_any_order) {
    validoku_reader *reader = open_text(GOOD "\n" GOOD "\n# a\n  " BAD "\n1.\n" GOOD "\n" BAD "\n", NULL);
    static const validoku_place places[] = {{1, 1}, {2, 1}, {4, 3}, {5, 1}, {6, 1}, {7, 1}};
    validoku_batch *batch = validoku_batch_new();
    assert_true(validoku_reader_next(reader, batch));
    assert_int_equal(validoku_batch_count(batch), COUNT_OF(places));
    for (size_t step = 0; step < 36; step++) {
        size_t i = step % 2 ? step / 6 : step / 2 * 5 % 6;
        const validoku_board *board = validoku_batch_board(batch, i);
        assert_int_equal(board->index, i);
        assert_memory_equal(&board->place, &places[i], sizeof places[i]);
    }
    validoku_batch_free(batch);
    validoku_reader_close(reader);
}

TEST(a_descriptor_is_read_from_where_it_stands_and_stays_open) {
    FILE *file = tmpfile();
    fputs(BAD "\n" GOOD "\n" GOOD "\n", file);
    fflush(file);
    lseek(fileno(file), sizeof BAD, SEEK_SET);
    validoku_reader *reader = validoku_reader_open_fd(fileno(file), NULL, NULL);
    assert_int_equal(count_boards(reader), 2);
    assert_true(validoku_reader_progress(reader) == 1);
    validoku_reader_close(reader);
    assert_int_equal(fclose(file), 0);
}

TEST(a_failure_to_open_has_its_code) {
    validoku_error error;
    assert_null(validoku_reader_open("no such file", NULL, &error));
    assert_int_equal(error.system_code, ENOENT);
    assert_null(validoku_reader_open(".", NULL, &error));
    assert_int_equal(error.system_code, EISDIR);
    assert_null(validoku_reader_open_fd(-1, NULL, &error));
    assert_int_equal(error.system_code, EBADF);
}

TEST(a_cancelled_reader_gives_no_more) {
    validoku_reader *reader = open_text(GOOD "\n", NULL);
    validoku_reader_cancel(reader);
    assert_int_equal(count_boards(reader), 0);
    validoku_reader_close(reader);
}

TEST(a_batch_serves_one_reader_after_another) {
    static const char *const texts[] = {"a,b\n1,\"[1,0,0,4,0,4,0,0,2,0,0,0,0,3,0,1]\"\n", "[\"" GOOD "\"]",
                                        GOOD};
    validoku_batch *batch = validoku_batch_new();
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        validoku_reader *reader = open_text(texts[i % COUNT_OF(texts)], NULL);
        assert_true(validoku_reader_next(reader, batch));
        assert_int_equal(validoku_batch_count(batch), 1);
        assert_int_equal(validoku_batch_board(batch, 0)->cells[3], 4);
        validoku_reader_close(reader);
    }
    validoku_batch_free(batch);
}

TEST(an_error_names_its_option_in_each_spelling) {
    static const char *const spellings[][2] = {{"flags", "--max-solutions 1 cannot"},
                                               {"python", "max_solutions=1 cannot"},
                                               {"javascript", "maxSolutions: 1 cannot"},
                                               {"words", "\u201Cmax solutions: 1\u201D cannot"}};
    validoku_options *options = validoku_options_new();
    assert_true(validoku_options_set(options, "require", "unique", NULL));
    assert_true(validoku_options_set(options, "max-solutions", "1", NULL));
    validoku_error error;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_true(validoku_options_set(options, "spelling", spellings[i][0], NULL));
        assert_null(validoku_reader_open_memory(GOOD, strlen(GOOD), options, &error));
        assert_ptr_equal(strstr(error.message, spellings[i][1]), error.message);
        assert_string_equal(validoku_error_code(&error), "usage");
        assert_string_equal(validoku_error_option(&error), "require");
    }
    assert_null(validoku_reader_open_fd(-1, NULL, &error));
    assert_string_equal(validoku_error_code(&error), "system");
    assert_null(validoku_error_option(&error));
    validoku_options_free(options);
}

TEST(options_imply_a_search_and_a_smallest_side) {
    static const struct {
        const char *name, *value;
        uint64_t solutions, searches, side;
    } cases[] = {{"require", "solved", 0, 0, 4},  {"require", "unique", 2, 1, 4},
                 {"max-solutions", "7", 7, 1, 4}, {"mistakes", "true", 0, 1, 4},
                 {"size", "any", 0, 0, 4},        {"alphabet", "ab", 0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        validoku_options *options = validoku_options_new();
        assert_true(validoku_options_set(options, cases[i].name, cases[i].value, NULL));
        assert_int_equal(validoku_options_implied(options, "max-solutions"), cases[i].solutions);
        assert_int_equal(validoku_options_implied(options, "searches"), cases[i].searches);
        assert_int_equal(validoku_options_implied(options, "smallest-side"), cases[i].side);
        assert_int_equal(validoku_options_implied(options, "colour"), 0);
        validoku_options_free(options);
    }
}

TEST(a_list_has_a_shape_only_if_a_board_could) {
    static const struct {
        const char *json;
        unsigned smallest_side;
        size_t axes, length;
    } cases[] = {{"[[1,2],[2,1]]", 1, 2, 2},
                 {"[[1,2],[2,1]]", 4, 0, 0},
                 {"[1,null,\"2\",1]", 1, 1, 4},
                 {"[[1,2],[2]]", 1, 0, 0},
                 {"[1,2,1]", 1, 0, 0},
                 {"[]", 1, 0, 0},
                 {"[\"1234\",\"3412\",\"2143\",\"4321\"]", 1, 0, 0},
                 {"", 1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t shape[2];
        size_t axes =
            validoku_list_shape(cases[i].json, strlen(cases[i].json), cases[i].smallest_side, shape);
        assert_int_equal(axes, cases[i].axes);
        for (size_t axis = 0; axis < axes; axis++)
            assert_int_equal(shape[axis], cases[i].length);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_option_changes_nothing),
        cmocka_unit_test(a_reader_outlives_its_options),
        cmocka_unit_test(boards_may_be_asked_for_in_any_order),
        cmocka_unit_test(a_descriptor_is_read_from_where_it_stands_and_stays_open),
        cmocka_unit_test(a_failure_to_open_has_its_code),
        cmocka_unit_test(a_cancelled_reader_gives_no_more),
        cmocka_unit_test(a_batch_serves_one_reader_after_another),
        cmocka_unit_test(an_error_names_its_option_in_each_spelling),
        cmocka_unit_test(options_imply_a_search_and_a_smallest_side),
        cmocka_unit_test(a_list_has_a_shape_only_if_a_board_could),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
