/* Lines typed at a model of the serial port. */
#include "tests/support/unit.h"

#include <string.h>

#include "drivers/serial.h"
#include "tests/support/hardware_model.h"

static const char *typed;

static uint32_t read_port(uint16_t port)
{
    return port == SERIAL_COM1 ? (uint8_t)*typed++ : *typed != '\0';
}

/* Gives the lines that come of the text, each followed by '|', with '!' for a refused one. */
static void expect_lines(const char *text, const char *expected)
{
    struct serial serial = {.port = SERIAL_COM1};
    char all[64] = "", line[8];
    hardware_model_reset()->read = read_port;
    for (typed = text; *typed || serial.count > 0;) {
        enum serial_line result = serial_next_line(&serial, line, sizeof line);
        if (result != SERIAL_NO_LINE)
            strcat(strcat(all, result == SERIAL_LINE ? line : "!"), "|");
    }
    assert_string_equal(all, expected);
}

static void any_line_ending_and_backspace_work(void **state)
{
    (void)state;
    expect_lines("one\r\ntwo\r\n\n\bthrex\x7f"
                 "e\r",
                 "one|two|three|");
}

static void no_part_of_a_long_line_runs(void **state)
{
    (void)state;
    char flood[SERIAL_BUFFER_SIZE + 16];
    memset(flood, ' ', SERIAL_BUFFER_SIZE);
    strcpy(flood + SERIAL_BUFFER_SIZE, "quit\nwhere\n");
    expect_lines(flood, "!|where|");
    expect_lines("1234567\n12345678\n", "1234567|!|");
}

static void a_missing_port_is_never_touched_again(void **state)
{
    (void)state;
    struct hardware_model *model = hardware_model_reset();
    struct serial serial;
    char line[8];
    serial_start(&serial, SERIAL_COM1);
    uint64_t started = model->microseconds;
    serial_write_line(&serial, "hello");
    assert_int_equal(serial_next_line(&serial, line, sizeof line), SERIAL_NO_LINE);
    assert_int_equal(model->microseconds, started);
}

UNIT_TESTS(cmocka_unit_test(any_line_ending_and_backspace_work),
           cmocka_unit_test(no_part_of_a_long_line_runs),
           cmocka_unit_test(a_missing_port_is_never_touched_again))
