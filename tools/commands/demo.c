/* Plays a demo without a screen. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "game/rules/demo.h"
#include "game/rules/trace.h"
#include "tools/command.h"
#include "world/wad/wad.h"

enum { FILE_LIMIT = 64 };

struct request {
    const char *demo;
    const char *files[FILE_LIMIT]; /* the IWAD first */
    int file_count;
    bool trace;
};

/* A file of that name if there is one, else a lump. */
static bool load_demo(struct content *content, const char *name, struct arena *arena,
                      struct bytes *bytes, struct error *error)
{
    struct wad *wad = content_wad(content);
    bool may_be_lump = wad && access(name, F_OK) != 0 && strlen(name) <= WAD_NAME_LENGTH;
    int lump = may_be_lump ? wad_find(wad, name) : WAD_NONE;
    return lump == WAD_NONE ? file_load(arena, name, DEMO_MAX_SIZE, bytes, error)
                            : wad_load(wad, lump, arena, bytes, error);
}

static void print_trace(const struct game *game)
{
    char line[TRACE_LINE_SIZE];
    trace_line(game, line);
    puts(line);
}

static bool play(const struct request *request, struct content *content, struct bytes bytes,
                 struct error *error)
{
    struct demo demo;
    if (!demo_open(&demo, bytes, edition_of(content), error))
        return error_prefix(error, "%s", request->demo);
    struct game *game = game_create(content, &definitions_original, &demo.setup, error);
    bool fine = game != NULL;
    struct player_command commands[PLAYER_LIMIT];
    while (fine && demo_next(&demo, commands)) {
        fine = game_tick(game, commands, error);
        if (fine && request->trace && game->phase == PHASE_LEVEL)
            print_trace(game);
    }
    if (fine && !request->trace)
        printf("%d tics\n", game->tic);
    game_destroy(game);
    return fine || error_prefix(error, "%s", request->demo);
}

static int carry_out(const struct request *request)
{
    struct error error;
    struct arena arena = {0};
    struct bytes bytes;
    struct content *content = content_open(request->files, request->file_count, &error);
    bool fine = content && load_demo(content, request->demo, &arena, &bytes, &error) &&
                play(request, content, bytes, &error);
    arena_release(&arena);
    content_close(content);
    return fine ? EXIT_DONE : command_failed(&error);
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        {"iwad", required_argument, NULL, 'i'},
        {"file", required_argument, NULL, 'f'},
        {"trace", no_argument, NULL, 't'},
        {0},
    };
    struct request request = {.file_count = 1};
    for (int option; (option = command_option(&command_demo, argc, argv, options)) != -1;) {
        if (option == 'i')
            request.files[0] = optarg;
        else if (option == 't')
            request.trace = true;
        else if (request.file_count < FILE_LIMIT)
            request.files[request.file_count++] = optarg;
        else
            return command_misused(&command_demo, "more than %d files", FILE_LIMIT);
    }
    if (optind != argc - 1 || !request.files[0])
        return command_misused(&command_demo, "give one demo and --iwad");
    request.demo = argv[optind];
    return carry_out(&request);
}

const struct command command_demo = {
    "demo",
    "DEMO --iwad WAD [--file PWAD]... [--trace]",
    "Play a .lmp file, or a lump such as DEMO1, without a screen",
    "  --iwad WAD    the game that it was recorded in\n"
    "  --file PWAD   a WAD to lay over it; may be repeated\n"
    "  --trace       for each tic in a level, print: tic x y z angle health random things sum\n",
    run,
};
