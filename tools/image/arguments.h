/* What follows the options of `sector0 image` and `sector0 run`: files, and then commands in the
 * manner of Quake, each of which runs from a word with a '+' up to the next such word. */
#pragma once

#include "base/arena.h"
#include "tools/image/contents.h"

/* Adds them to the request, which then points into the arena and into the arguments.
 * `+set game DIR` with a folder of this machine stands for the files in it. */
bool image_arguments_read(struct image_request *request, char *const *arguments, int count,
                          struct arena *arena, struct error *error);
