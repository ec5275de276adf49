/* The newest lines of the log, kept so that they can be shown on the screen. */
#pragma once

enum { LOG_HISTORY_SIZE = 12 * 1024 };

/* For log_line. The line must be far shorter than the history. */
void log_history_add(const char *line);

/* Whole lines, oldest first, each with its newline. The next line that is logged may move them. */
const char *log_history(void);
