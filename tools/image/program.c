#include "tools/image/program.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *const environment[] = {
    "SOURCE_DATE_EPOCH=755481600", /* 10 December 1993 */
    "TZ=UTC",
    "HOME=/nonexistent",
    "MTOOLS_SKIP_CHECK=1",
    "LC_ALL=C.UTF-8",
    NULL,
};

bool program_run(const char *const *line, const char *package, int input, struct error *error)
{
    const char *program = line[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    pid_t child;
    int problem = posix_spawnp(&child, program, &actions, NULL, (char *const *)line, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (problem)
        return error_set(error, "%s, of the %s package: %s", program, package, strerror(problem));

    int status;
    if (waitpid(child, &status, 0) < 0)
        return error_set(error, "%s: %s", program, strerror(errno));
    return status == 0 || error_set(error, "%s failed", program);
}
