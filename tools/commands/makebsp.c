/* sector0 makebsp: compiles a wall-list MAP file into a BSP file. */
#include <stdio.h>

#include "base/numbers.h"
#include "tools/command.h"
#include "world/content.h"
#include "world/walls/wall_tree.h"

/* Quake's maps become BSP files too, so theirs is a likely mistake. */
static bool refuse_brushes(const char *path, struct error *error)
{
    enum content_kind kind;
    return content_identify(path, &kind, error) &&
           (kind != CONTENT_BRUSH_MAP ||
            error_set(error, "%s: this brush map is not a wall list; `sector0 compile` takes it",
                      path));
}

static int run(int argc, char **argv)
{
    command_option(&command_makebsp, argc, argv, (const struct option[]){{0}});
    if (argc - optind != 2)
        return command_misused(&command_makebsp, "give one file to read and one to write");
    const char *in = argv[optind], *out = argv[optind + 1];

    struct error error;
    struct wall_list list = {0}, tree = {0};
    bool made = refuse_brushes(in, &error) && wall_list_load(&list, in, &error) &&
                wall_tree_build(&tree, &list, in, &error) && wall_list_save(&tree, out, &error);
    if (made)
        printf("%s: %d walls, %d splits\n", out, tree.walls.count,
               int_max(tree.walls.count - list.walls.count, 0));
    wall_list_release(&list);
    wall_list_release(&tree);
    return made ? EXIT_DONE : command_failed(&error);
}

const struct command command_makebsp = {
    "makebsp",
    "IN OUT",
    "Compile a wall-list MAP file into a BSP file",
    "Prints `OUT: N walls, N splits`. Either file plays; a large level starts sooner as a BSP.\n",
    run,
};
