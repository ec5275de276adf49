/* The options of the commands that draw. A bad value ends the program with EXIT_USAGE. */
#pragma once

#include "render/screen.h"
#include "tools/command.h"

/* --size WxH */
struct screen_size drawing_option_size(const struct command *command, const char *text);

enum { DEPTH_INDEXED = 8, DEPTH_TRUE_COLOUR = 32 };

/* --depth 8|32 */
int drawing_option_depth(const struct command *command, const char *text);

/* --cpu LEVEL, which this processor must be able to run. */
enum cpu_level drawing_option_cpu(const struct command *command, const char *text);
