/* The files that the build links in from data/. base/file.h serves them under BUILTIN_FOLDER. */
#pragma once

#include "base/reader.h"

#define BUILTIN_FOLDER "builtin:"

struct builtin_file {
    const char *name;
    struct bytes bytes;
};

/* Ends with a null name. */
extern const struct builtin_file builtin_files[];
