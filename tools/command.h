/* The subcommands of sector0. tools/commands/NAME.c defines command_NAME, and the build lists it.
 */
#pragma once

#include <getopt.h>

#include "base/error.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

struct command {
    const char *name;
    const char *arguments; /* the rest of its usage line */
    const char *summary;   /* one line */
    const char *details;   /* the options, for its own --help; may be NULL */

    /* argv[0] is the command's name, ready for getopt_long. Returns the exit status. */
    int (*run)(int argc, char **argv);
};

#define COMMAND(name) extern const struct command command_##name;
#include "commands.inc"
#undef COMMAND

/* Prints the message and returns EXIT_FAILED. */
int command_failed(const struct error *error);

/* Prints the complaint and the usage line, and returns EXIT_USAGE. */
PRINTF_LIKE(2) int command_misused(const struct command *command, const char *format, ...);

/* getopt_long, where each option whose `val` is a letter is also that short option. An unknown or
 * incomplete option ends the program with EXIT_USAGE. */
int command_option(const struct command *command, int argc, char **argv,
                   const struct option *options);
