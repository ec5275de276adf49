#include "audio/recital.h"

/* These two keep a score of no length, or one that is all events, from taking the machine. */
enum { SHORTEST_LOOP_MICROSECONDS = 50000, MOST_EVENTS_AT_ONCE = 256 };

bool recital_open(struct recital *recital, struct bytes score, bool loops, struct error *error)
{
    recital->is_over = !score_open(&recital->score, score, error);
    recital->next = (struct score_event){0};
    recital->time = 0;
    recital->loops = loops;
    return !recital->is_over;
}

void recital_advance(struct recital *recital, struct band *band, uint32_t microseconds)
{
    recital->time += microseconds;
    for (int played = 0;
         !recital->is_over && recital->next.time < recital->time && played < MOST_EVENTS_AT_ONCE;
         played++) {
        band_play(band, &recital->next);
        if (recital->next.action == SCORE_END) {
            recital->is_over = !recital->loops || recital->next.time < SHORTEST_LOOP_MICROSECONDS;
            recital->time -= recital->next.time;
            score_rewind(&recital->score);
        }
        recital->next = score_next(&recital->score);
    }
}
