/* Formatting and comparing text. Letter case means ASCII's. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* As snprintf, without floating point. Returns the length that the whole text would have. */
PRINTF_LIKE(3) int text_format(char *out, size_t size, const char *format, ...);
int text_format_list(char *out, size_t size, const char *format, va_list arguments);

/* Formats onto the end of the text that is there, as much as fits. */
PRINTF_LIKE(3) void text_append(char *out, size_t size, const char *format, ...);

/* Copies as much as fits, always terminated. Returns whether all of it did. */
bool text_copy(char *out, size_t size, const char *text);

static inline char text_upper(char c)
{
    return c >= 'a' && c <= 'z' ? (char)(c - 'a' + 'A') : c;
}

static inline bool text_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* What a count adds to its noun. */
static inline const char *text_plural(int count)
{
    return count == 1 ? "" : "s";
}

/* These ignore letter case. */
int text_order(const char *a, const char *b);
bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);

/* Reads a decimal integer with an optional sign. Fails on anything else, and on overflow. */
bool text_to_int(const char *text, int *value);
