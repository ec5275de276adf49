/* Measuring frames a second: the counter that `showfps` turns on, and the command `timeframes`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct app;

struct frame_rate {
    bool shown;
    uint64_t since;
    int frames;    /* since then */
    char text[16]; /* the last reading */
};

void frame_rate_install(struct app *app);

/* Logs "N frames, S s, F fps". */
void frame_rate_report(int frames, uint64_t microseconds);
