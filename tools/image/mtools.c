/* mtools gives its own meaning to "@@", ":" and wildcards in a path, so the user's paths never
 * reach it: it gets descriptors. */
#include "tools/image/mtools.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 40 };

static char *const environment[] = {
    "SOURCE_DATE_EPOCH=755481600", /* 10 December 1993 */
    "TZ=UTC",
    "HOME=/nonexistent",
    "MTOOLS_SKIP_CHECK=1",
    NULL,
};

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

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    pid_t child;
    int problem = posix_spawnp(&child, program, &actions, NULL, (char *const *)line, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (problem)
        return error_set(error, "%s, of the mtools package: %s", program, strerror(problem));

    int status;
    if (waitpid(child, &status, 0) < 0)
        return error_set(error, "%s: %s", program, strerror(errno));
    return status == 0 || error_set(error, "%s failed", program);
}
