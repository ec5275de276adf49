/* sector0 check: reads each file through the engine's own loaders. */
#include <stdio.h>

#include "game/sector/demo_file.h"
#include "tools/command.h"

static int run(int argc, char **argv)
{
    static const struct option no_options[] = {{0}};
    command_option(&command_check, argc, argv, no_options);
    if (optind == argc)
        return command_misused(&command_check, "name at least one file");

    int status = EXIT_DONE;
    for (int i = optind; i < argc; i++) {
        char summary[CONTENT_SUMMARY_SIZE];
        struct error error;
        if (demo_file_is(argv[i]) ? demo_file_check(argv[i], summary, &error)
                                  : content_check(argv[i], summary, &error))
            printf("%s: %s\n", argv[i], summary);
        else
            status = command_failed(&error);
        fflush(stdout); /* to stay in order with the errors */
    }
    return status;
}

const struct command command_check = {
    "check", "FILE...", "Say what each file is and what is wrong with it", NULL, run,
};
