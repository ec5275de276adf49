/* mtools gives its own meaning to "@@", ":" and wildcards in a path, so the user's paths never
 * reach it: it gets descriptors. */
#include "tools/image/mtools.h"

#include "tools/host/program.h"

enum { MAX_ARGUMENTS = 256 };

bool mtools_run(struct mtools_volume volume, const char *program, const char *const *arguments,
                int input, struct error *error)
{
    char image[64];
    text_format(image, sizeof image, "/dev/fd/%d@@%us", volume.descriptor,
                (unsigned)volume.first_sector);
    const char *line[MAX_ARGUMENTS] = {program, "-i", image};
    for (int count = 3; *arguments; count++) {
        if (count == MAX_ARGUMENTS - 1)
            panic("too many arguments for %s", program);
        line[count] = *arguments++;
    }

    return program_run(line, "mtools", input, error);
}
