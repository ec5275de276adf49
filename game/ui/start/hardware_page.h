/* What was found in the machine, on a page whose photograph makes a bug report; and the commands
 * `hardware`, which opens it and logs the same, `uptime` and `reboot`. */
#pragma once

#include <stdbool.h>

struct app;

struct hardware_page {
    int first_row; /* that shows */
    bool has_more; /* below the last that does */
};

void hardware_page_install(struct app *app);
