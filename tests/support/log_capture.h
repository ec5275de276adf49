/* Reads back what the engine logs, which the host sends to standard error. */
#pragma once

void log_capture_begin(void);

/* Gives all that was logged since log_capture_begin. It lasts until the next call. */
const char *log_capture_end(void);
