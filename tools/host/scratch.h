/* Folders for work in progress, under $TMPDIR. They last until the program ends. */
#pragma once

#include <stdio.h>

#include "base/file.h"

/* Makes an empty one. If it is to hold the contents of some file, `origin` is that file's path. */
bool scratch_open(const char *origin, char folder[FILE_PATH_SIZE], struct error *error);

bool scratch_holds(const char *path);

/* Prints the text, with "ORIGIN: NAME" for each path in a folder that has an origin. */
void scratch_print(FILE *out, const char *text);

/* Makes a file there of `size` bytes: those given, then zeros. */
bool scratch_put(const char *folder, const char *name, struct bytes start, uint64_t size,
                 struct error *error);
