/* Preloaded into Chocolate Doom by test_screens.py: appends each frame, as palette indices, to the
 * file that CAUGHT_FRAMES names, at the moment when the port would hand it to SDL. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* The start of an SDL_Surface, as SDL 2's manual gives it. */
struct surface {
    uint32_t flags;
    const void *format;
    int width, height, pitch;
    const uint8_t *pixels;
};

int SDL_LowerBlit(const struct surface *frame, void *area, void *target, void *target_area);

int SDL_LowerBlit(const struct surface *frame, void *area, void *target, void *target_area)
{
    (void)area, (void)target, (void)target_area;
    static FILE *file;
    if (!file)
        file = fopen(getenv("CAUGHT_FRAMES"), "wb");
    if (!file || fwrite(frame->pixels, frame->pitch, frame->height, file) == 0 || fflush(file) != 0)
        abort();
    return 0;
}

/* Scaling each frame for a window that does not exist would take most of the time. */
int SDL_RenderCopy(void);

int SDL_RenderCopy(void)
{
    return 0;
}
