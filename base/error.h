/* Errors are values. A function that can fail takes a struct error last, and returns false or NULL
 * once it has filled in a message of the form "file:line: cause" or "file: lump NAME: cause". */
#pragma once

#include "base/text.h"

struct error {
    char message[512];
};

/* Both return false, so that a failure reads `return error_set(error, ...)`. */
PRINTF_LIKE(2) bool error_set(struct error *error, const char *format, ...);

/* Puts "PLACE: " before the message. */
PRINTF_LIKE(2) bool error_prefix(struct error *error, const char *format, ...);

/* One line, without its newline, to COM1 or the host's standard error. */
PRINTF_LIKE(1) void log_line(const char *format, ...);

/* For broken invariants only, never for bad input. */
PRINTF_LIKE(1) _Noreturn void panic(const char *format, ...);
