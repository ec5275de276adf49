/* The title loop: the WAD's pages and demos in turn, while nobody plays. */
#pragma once

#include <stdbool.h>

struct session;

struct attract {
    bool running;
    int step;
    int tics; /* left on this page */
};

void attract_begin(struct session *session);

/* For when a demo has ended: goes to the next step, or to the title if the loop was not running. */
void attract_go_on(struct session *session);

void attract_page_tic(struct session *session);
