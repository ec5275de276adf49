/* The command `screenshot`, which writes the canvas to the save folder. */
#pragma once

struct app;

void screenshot_install(struct app *app);
