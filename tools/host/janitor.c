/* The janitor reads paths from a pipe, whose end of file tells it that the program has gone. The
 * programs that we run inherit the pipe, so nothing is removed while one of them still writes. */
#include "tools/host/janitor.h"

#include <ftw.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/list.h"

enum { OPEN_FOLDERS = 16 };

static struct {
    pid_t process; /* zero until there is something to remove */
    int pipe;
} janitor;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

static _Noreturn void serve(int pipe)
{
    setsid(); /* what ends the program's whole group must not end this */
    dup2(pipe, STDIN_FILENO);
    closefrom(STDERR_FILENO + 1);
    LIST(char) paths = {0};
    ssize_t got;
    while (LIST_RESERVE(&paths, BUFSIZ) &&
           (got = read(STDIN_FILENO, paths.items + paths.count, BUFSIZ)) > 0)
        paths.count += (int)got;
    for (int at = 0; at < paths.count; at += (int)strlen(paths.items + at) + 1)
        nftw(paths.items + at, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    _exit(0);
}

static bool hire(void)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    pid_t child = fork();
    if (child == 0) {
        close(ends[1]);
        serve(ends[0]);
    }
    close(ends[0]);
    if (child < 0) {
        close(ends[1]);
        return false;
    }
    janitor.process = child;
    janitor.pipe = ends[1];
    return atexit(janitor_sweep) == 0;
}

/* Signals wait, so that none comes between making a thing and telling the janitor of it. */
static int make(char *pattern, bool is_folder)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    int result = -1;
    if (janitor.process || hire())
        result = !is_folder ? mkstemp(pattern) : mkdtemp(pattern) ? 0 : -1;
    if (result >= 0 && write(janitor.pipe, pattern, strlen(pattern) + 1) < 0)
        result = -1;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return result;
}

int janitor_make_file(char *pattern)
{
    return make(pattern, false);
}

int janitor_make_folder(char *pattern)
{
    return make(pattern, true);
}

void janitor_sweep(void)
{
    if (!janitor.process)
        return;
    close(janitor.pipe);
    waitpid(janitor.process, NULL, 0);
    janitor.process = 0;
}
