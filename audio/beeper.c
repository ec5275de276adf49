#include "audio/beeper.h"

enum { TONE_MICROSECONDS = 1000000 / CLIP_TONES_PER_SECOND };

static void forget_if_over(struct beeper *beeper, uint64_t now)
{
    if (beeper->clip && now - beeper->began >= (uint64_t)beeper->clip->count * TONE_MICROSECONDS)
        beeper->clip = NULL;
}

void beeper_start(struct beeper *beeper, const struct clip *tones, int priority, uint64_t now)
{
    forget_if_over(beeper, now);
    if (!beeper->clip || priority <= beeper->priority)
        *beeper = (struct beeper){tones, priority, now};
}

int beeper_hertz(struct beeper *beeper, uint64_t now)
{
    forget_if_over(beeper, now);
    if (!beeper->clip)
        return 0;
    uint32_t elapsed = (uint32_t)(now - beeper->began);
    return clip_tone_hertz(beeper->clip->samples[elapsed / TONE_MICROSECONDS]);
}
