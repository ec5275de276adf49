#include "tools/image/autoexec.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"

const char *autoexec_reader_of(const char *path)
{
    if (text_ends_with(path, ".cfg"))
        return "exec";
    return text_ends_with(path, ".lst") ? "maplist" : NULL;
}

void autoexec_name_for(const char *path, char name[IMAGE_NAME_SIZE])
{
    image_name_for(text_equal(file_name(path), AUTOEXEC_NAME) ? "autoexec.user.cfg" : path, name);
}

static void put_command(FILE *script, const char *command, const char *const *paths, int count)
{
    fputs(command, script);
    for (int i = 0; i < count; i++) {
        char name[IMAGE_NAME_SIZE];
        image_name_for(paths[i], name);
        fprintf(script, " \"%s\"", name);
    }
    fputc('\n', script);
}

char *autoexec_compose(const struct autoexec_start *start, const struct image_request *request)
{
    char *text = NULL;
    size_t size;
    FILE *script = open_memstream(&text, &size);
    if (!script)
        return NULL;
    if (start->game.count > 0)
        put_command(script, "play", start->game.paths, start->game.count);
    else if (start->world)
        put_command(script, "play", &start->world, 1);
    if (start->demo)
        put_command(script, "playdemo", &start->demo, 1);
    for (int i = 0; i < request->file_count; i++) {
        const char *reader = autoexec_reader_of(request->files[i]);
        char name[IMAGE_NAME_SIZE];
        autoexec_name_for(request->files[i], name);
        if (reader) /* with its folder, or a saved file might be taken */
            fprintf(script, "%s \"./%s\"\n", reader, name);
    }
    for (int i = 0; i < request->command_count; i++)
        fprintf(script, "%s\n", request->commands[i]);
    if (fclose(script) == 0)
        return text;
    free(text);
    return NULL;
}
