#include "base/log_history.h"

#include <string.h>

#include "base/text.h"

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
    if (used + strlen(line) + sizeof "\n" > LOG_HISTORY_SIZE)
        forget_oldest();
    used += (size_t)text_format(history + used, LOG_HISTORY_SIZE - used, "%s\n", line);
}

const char *log_history(void)
{
    return history;
}
