/* The canvas that everything is drawn on, its way to the framebuffer, and their settings. */
#pragma once

#include "game/console/console.h"
#include "render/screen.h"

struct display {
    struct canvas canvas;
    struct screen *screen;
    enum cpu_level cpu;
    int generation; /* grows when the above change: whatever was made to fit them is then stale */

    int most_rows;
    char cpu_name[VARIABLE_TEXT_SIZE];
};

/* Makes no canvas yet, so that settings at start-up cost nothing. */
void display_install(struct display *display, struct console *console);

/* Fits a new canvas to the framebuffer and the settings. Failure leaves the old one as it is. */
bool display_open(struct display *display, struct error *error);
void display_close(struct display *display);
