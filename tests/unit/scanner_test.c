/* The tokenizer that all text formats share. */
#include "tests/support/unit.h"

#include <limits.h>
#include <string.h>

#include "base/numbers.h"
#include "base/scanner.h"

static struct scanner scan(const char *text)
{
    struct scanner scanner;
    struct error error;
    assert_true(
        scanner_open(&scanner, "f", (struct bytes){(const uint8_t *)text, strlen(text)}, &error));
    return scanner;
}

static void words_know_their_lines(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int line;
    } expected[] = {{"ONE", 1}, {"a//b", 1}, {"two // words", 3}, {"", 3}, {"open", 4}, {"z", 6}};
    struct scanner scanner =
        scan("\xef\xbb\xbfone\ta//b // no\r\n\r\"two // words\" \"\"\n\"open\n\nz\x1a more");
    for (int i = 0; i < COUNT_OF(expected); i++) {
        struct word word;
        assert_true(scanner_seek_word(&scanner) && scanner_word(&scanner, &word));
        assert_true(word_is(word, expected[i].text));
        assert_int_equal(scanner.line, expected[i].line);
    }
    assert_false(scanner_seek_word(&scanner));
}

static void numbers_round_to_the_nearest(void **state)
{
    (void)state;
    static const int expected[] = {12, 0, 1, -3, 5, 0, 1500, 0, 2, 123456789};
    struct scanner scanner = scan("+12 -0 .5 -2.5 5. 0.05 1.5E3 1e-999 1.99999999999999 123456789");
    for (int i = 0; i < COUNT_OF(expected); i++) {
        struct error error;
        int value;
        assert_true(scanner_rounded(&scanner, "it", INT_MIN, INT_MAX, &value, &error));
        assert_int_equal(value, expected[i]);
    }
}

static void what_is_no_whole_number_is_refused(void **state)
{
    (void)state;
    static const char *const texts[] = {"",    "-",   ".",     "1e",  "1.2.3",      "1,5",
                                        "0x1", "1.5", "1e999", "nan", "99999999999"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        struct scanner scanner = scan(texts[i]);
        struct error error;
        int value;
        assert_false(scanner_int(&scanner, "the size", INT_MIN, INT_MAX, &value, &error));
        assert_true(text_starts_with(error.message, "f:1: the size "));
    }
}

UNIT_TESTS(cmocka_unit_test(words_know_their_lines), cmocka_unit_test(numbers_round_to_the_nearest),
           cmocka_unit_test(what_is_no_whole_number_is_refused))
