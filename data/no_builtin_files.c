/* The empty table of the bootstrap command, which runs before the linked-in files exist. */
#include "base/builtin.h"

const struct builtin_file builtin_files[] = {{0}};
