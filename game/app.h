/* The whole program above the platform: start menu, console and main loop. */
#pragma once

/* Offers the games and levels in the platform's "." folder, runs the commands in its autoexec.cfg,
 * and returns when the player quits. */
void app_run(void);
