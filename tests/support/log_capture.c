#include "tests/support/log_capture.h"

#include <stdio.h>

static char text[16384];
static FILE *real_stderr;

void log_capture_begin(void)
{
    text[0] = '\0';
    real_stderr = stderr;
    stderr = fmemopen(text, sizeof text - 1, "w");
}

const char *log_capture_end(void)
{
    fclose(stderr);
    stderr = real_stderr;
    return text;
}
