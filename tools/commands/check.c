#include "tools/command.h"

static int run(int argc, char **argv)
{
    (void)argc, (void)argv;
    return command_misused(&command_check, "no format can be read yet");
}

const struct command command_check = {
    "check", "FILE...", "Say what each file is and what is wrong with it", NULL, run,
};
