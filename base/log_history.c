#include "base/log_history.h"

#include <string.h>

static char history[LOG_HISTORY_SIZE];
static size_t used;

/* A quarter at a time, so that it is seldom done. */
static void forget_oldest(void)
{
    const char *kept = strchr(history + LOG_HISTORY_SIZE / 4, '\n') + 1;
    used -= (size_t)(kept - history);
    memmove(history, kept, used);
}

void log_history_add(const char *line)
{
    size_t length = strlen(line);
    if (used + length + sizeof "\n" > LOG_HISTORY_SIZE)
        forget_oldest();
    memcpy(history + used, line, length);
    memcpy(history + used + length, "\n", sizeof "\n");
    used += length + 1;
}

const char *log_history(void)
{
    return history;
}
