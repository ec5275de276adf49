#include "tools/command.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/platform.h"

int command_failed(const struct error *error)
{
    platform_log(error->message);
    return EXIT_FAILED;
}

int command_misused(const struct command *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "sector0 %s: ", command->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nusage: sector0 %s %s\n", command->name, command->arguments);
    va_end(arguments);
    return EXIT_USAGE;
}

int command_option(const struct command *command, int argc, char **argv,
                   const struct option *options)
{
    char letters[64] = ":", *end = letters + 1;
    for (const struct option *option = options; option->name; option++) {
        if (option->val < 'a' || option->val > 'z')
            continue;
        *end++ = (char)option->val;
        if (option->has_arg)
            *end++ = ':';
    }
    int found = getopt_long(argc, argv, letters, options, NULL);
    if (found == ':')
        exit(command_misused(command, "%s needs a value", argv[optind - 1]));
    for (; found == '?' && options->name; options++)
        if (options->val == optopt && text_starts_with(argv[optind - 1], "--") && !options->has_arg)
            exit(command_misused(command, "--%s takes no value", options->name));
    if (found == '?' && optopt > ' ' && optopt <= '~')
        exit(command_misused(command, "unknown option -%c (put ./ before a file's name)", optopt));
    if (found == '?')
        exit(command_misused(command, "unknown option %s", argv[optind - 1]));
    return found;
}
