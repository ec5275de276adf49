/* A score being played: hands its events to a band as their times come. The caller is the clock. */
#pragma once

#include "audio/band.h"

struct recital {
    struct score score;
    struct score_event next;
    uint64_t time; /* microseconds since the score last began */
    bool loops, is_over;
};

/* The bytes must outlast the recital. */
bool recital_open(struct recital *recital, struct bytes score, bool loops, struct error *error);

/* Plays what is due in the next so many microseconds. */
void recital_advance(struct recital *recital, struct band *band, uint32_t microseconds);
