#include "game/console/console.h"

#include <string.h>

#include "base/file.h"

/* The first two stop files that run each other, however they branch. */
enum { MOST_DEPTH = 8, MOST_FILES = 256, LARGEST_FILE = 1024 * 1024 };

void console_add(struct console *console, const struct console_command *commands,
                 const struct variable *variables, void *context)
{
    if (console->module_count == CONSOLE_MOST_MODULES)
        panic("the console has no room for another module");
    console->modules[console->module_count++] =
        (struct console_module){commands, variables, context};

    for (const struct variable *variable = variables; variable && variable->name; variable++) {
        struct error error;
        if (!variable_parse(variable, context, variable->initial, &error))
            panic("%s", error.message);
    }
}

const struct console_command *console_command(const struct console *console, const char *name,
                                              void **context)
{
    for (int i = 0; i < console->module_count; i++) {
        *context = console->modules[i].context;
        for (const struct console_command *c = console->modules[i].commands; c && c->name; c++) {
            if (text_equal(c->name, name))
                return c;
        }
    }
    return NULL;
}

const struct variable *console_variable(const struct console *console, const char *name,
                                        void **context)
{
    for (int i = 0; i < console->module_count; i++) {
        *context = console->modules[i].context;
        for (const struct variable *v = console->modules[i].variables; v && v->name; v++) {
            if (text_equal(v->name, name))
                return v;
        }
    }
    return NULL;
}

bool console_set(struct console *console, const char *name, const char *value, struct error *error)
{
    void *context;
    const struct variable *variable = console_variable(console, name, &context);
    if (!variable)
        return error_set(error, "%s: no such variable", name);
    if (value)
        return variable_set(variable, context, value, error);

    char text[VARIABLE_TEXT_SIZE];
    variable_format(variable, context, text);
    log_line("%s is %s", variable->name, text);
    return true;
}

static bool run_command(struct console *console, const struct words *words, struct error *error)
{
    const char *name = words->list[0] + (words->list[0][0] == '+'); /* as on a command line */
    int arguments = words->count - 1;
    void *context;

    const struct console_command *command = console_command(console, name, &context);
    if (command && (arguments < command->fewest || arguments > command->most))
        return error_set(error, "%s: usage: %s %s", name, command->name, command->arguments);
    if (command)
        return command->run(context, words, error);

    if (!console_variable(console, name, &context))
        return error_set(error, "%s: no such command", words->list[0]);
    if (arguments > 1)
        return error_set(error, "%s: %s takes one value", words->list[2], name);
    return console_set(console, name, arguments ? words->list[1] : NULL, error);
}

bool console_run(struct console *console, const char *text, const char *source)
{
    bool all_succeeded = true;
    for (struct script script = script_start(text); *script.next && !console->closed;) {
        int line = script.line;
        struct words words;
        struct error error;
        if (script_next(&script, &words, &error) &&
            (words.count == 0 || run_command(console, &words, &error)))
            continue;
        if (source)
            error_prefix(&error, "%s:%d", source, line);
        log_line("%s", error.message);
        all_succeeded = false;
    }
    return all_succeeded;
}

bool console_run_file(struct console *console, const char *path, struct error *error)
{
    if (console->depth == 0)
        console->files_run = 0;
    if (console->depth == MOST_DEPTH || ++console->files_run > MOST_FILES)
        return error_set(error, "%s: files may run %d others, %d deep; do they run each other?",
                         path, MOST_FILES, MOST_DEPTH);

    struct arena arena = {0};
    struct bytes contents;
    bool usable = file_load(&arena, path, LARGEST_FILE, &contents, error);
    if (usable && strlen((const char *)contents.data) < contents.size)
        usable = error_set(error, "%s: not ASCII or UTF-8 text", path);
    if (usable) {
        console->depth++;
        console_run(console, (const char *)contents.data, file_name(path));
        console->depth--;
    }
    arena_release(&arena);
    return usable;
}
