/* The image is drafted beside its place, and renamed into it when it is complete. */
#include "tools/image/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/image/disk.h"
#include "world/content.h"

static bool may_replace(const struct image_contents *contents, const char *path,
                        struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return error_set(error, "not an ordinary file; make an image, then copy it there");
    if (image_contents_include(contents, path))
        return error_set(error, "is one of the inputs, and is left as it was");

    /* As in `sector0 image -o *.wad`, where the output's name was forgotten. */
    enum content_kind kind;
    if (content_identify(path, &kind, error) &&
        (content_kind_is_playable(kind) || kind == CONTENT_WAD2))
        return error_set(error, "is game data (%s), and is left as it was",
                         content_kind_name(kind));
    return true;
}

static bool save_by_draft(const struct image_contents *contents, const char *path,
                          struct error *error)
{
    char draft[PATH_MAX + 32];
    text_format(draft, sizeof draft, "%s.%d.part", path, (int)getpid());
    int descriptor = open(draft, O_RDWR | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0)
        return error_set(error, "%s", strerror(errno));
    struct image_target target = {descriptor, open(path, O_RDONLY), text_ends_with(path, ".iso")};
    bool saved = target.earlier >= 0 || errno == ENOENT ? image_disk_write(contents, target, error)
                                                        : error_set(error, "%s", strerror(errno));
    close(target.earlier);
    if (close(descriptor) != 0 || (saved && rename(draft, path) != 0))
        saved = error_set(error, "%s", strerror(errno));
    if (!saved)
        unlink(draft);
    return saved;
}

bool image_output_save(const struct image_contents *contents, const char *path, struct error *error)
{
    /* A link stays a link: it is its target that is replaced. */
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;

    /* Ctrl-C waits for a moment, so that no draft is left behind. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool saved = may_replace(contents, target, error) && save_by_draft(contents, target, error);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return saved || error_prefix(error, "%s", path);
}
