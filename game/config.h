/* Files of commands: `exec`, and autoexec.cfg. */
#pragma once

struct app;

void config_install(struct app *app);

/* Runs autoexec.cfg, if there is one. */
void config_run_startup(struct app *app);
