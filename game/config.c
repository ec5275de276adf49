#include "game/config.h"

#include "game/app.h"

static bool run_exec(void *context, const struct words *words, struct error *error)
{
    struct app *app = context;
    char path[FILE_PATH_SIZE];
    if (!library_find(&app->library, words->list[1], path))
        return error_set(error, "%s: no such file", words->list[1]);
    return console_run_file(&app->console, path, error);
}

void config_run_startup(struct app *app)
{
    char path[FILE_PATH_SIZE];
    struct error error;
    if (library_find(&app->library, "autoexec.cfg", path) &&
        !console_run_file(&app->console, path, &error))
        log_line("%s", error.message);
}

static const struct console_command commands[] = {
    {"exec", "FILE", "Run the commands in a file", 1, 1, run_exec},
    {"config_load", "FILE", "The same as exec", 1, 1, run_exec},
    {0},
};

void config_install(struct app *app)
{
    console_add(&app->console, commands, NULL, app);
}
