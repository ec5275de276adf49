/* Runs a program that helps to build an image. It sees no settings of the user's and no clock, so
 * the same calls give the same bytes. */
#pragma once

#include "base/error.h"

/* `line` ends with NULL. Standard input comes from the descriptor `input`. */
bool program_run(const char *const *line, const char *package, int input, struct error *error);
