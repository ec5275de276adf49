/* Reads --size, --depth and --cpu. */
#include "tools/drawing_options.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/numbers.h"

struct screen_size drawing_option_size(const struct command *command, const char *text)
{
    struct screen_size size;
    char excess;
    if (sscanf(text, "%9d%*1[xX]%9d%c", &size.width, &size.height, &excess) != 2 ||
        int_min(size.width, size.height) < 1 || int_max(size.width, size.height) > CANVAS_MAX_SIDE)
        exit(command_misused(command, "--size %s: give WIDTHxHEIGHT, each from 1 to %d", text,
                             CANVAS_MAX_SIDE));
    return size;
}

int drawing_option_depth(const struct command *command, const char *text)
{
    int depth;
    if (!text_to_int(text, &depth) || (depth != DEPTH_INDEXED && depth != DEPTH_TRUE_COLOUR))
        exit(command_misused(command, "--depth %s: give 8 or 32", text));
    return depth;
}

enum cpu_level drawing_option_cpu(const struct command *command, const char *text)
{
    enum cpu_level level;
    if (cpu_from_name(text, &level) && (level <= cpu_highest() || level == CPU_FASTEST))
        return level;

    char choices[128];
    int length = text_format(choices, sizeof choices, "%s", cpu_name(CPU_FASTEST));
    for (level = CPU_PORTABLE; level <= cpu_highest(); level++)
        length += text_format(choices + length, sizeof choices - length, ", %s", cpu_name(level));
    exit(command_misused(command, "--cpu %s: the choices here are %s", text, choices));
}
