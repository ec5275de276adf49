/* The PC speaker: a square wave from channel 2 of the interval timer. Whether a speaker is wired to
 * it cannot be told. */
#pragma once

/* Zero is silence. */
void speaker_sound(int hertz);
