/* Runs the programs of GNU mtools on a FAT volume inside an open file. */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct mtools_volume {
    int descriptor; /* must stay open across exec */
    uint32_t first_sector;
};

/* `arguments` ends with NULL; the volume's paths start with "::". Standard input comes from the
 * descriptor `input`. */
bool mtools_run(struct mtools_volume volume, const char *program, const char *const *arguments,
                int input, struct error *error);
