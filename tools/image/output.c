#include "tools/image/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "tools/host/drafts.h"
#include "tools/image/disk.h"

int image_output_claim(const char *path, struct error *error)
{
    int descriptor = open(path, O_RDWR);
    if (descriptor < 0) {
        error_set(error, "%s: %s", path, strerror(errno));
    } else if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        error_set(error, "%s: a machine is running from it; quit that first", path);
        close(descriptor);
        return -1;
    }
    return descriptor;
}

static bool fill(const struct image_contents *contents, const char *path, int draft,
                 struct error *error)
{
    /* As in `sector0 image -o *.map`, where the output's name was forgotten. */
    enum content_kind kind = drafts_kind_at(path);
    if (content_kind_is_playable(kind) || kind == CONTENT_WAD2)
        return error_set(error, "%s: is game data (%s), and is left as it was", path,
                         content_kind_name(kind));
    if (text_ends_with(path, ".zip") || text_ends_with(path, ".pk3"))
        return error_set(error, "%s: an image's name ends in .img or .iso", path);

    struct image_target target = {draft, -1, text_ends_with(path, ".iso")};
    if (access(path, F_OK) == 0 && (target.earlier = image_output_claim(path, error)) < 0)
        return false;
    bool written = image_disk_write(contents, target, error);
    if (target.earlier >= 0)
        close(target.earlier);
    return written || error_prefix(error, "%s", path);
}

bool image_output_save(const struct image_contents *contents, const char *path, struct error *error)
{
    int draft = draft_open(path, error);
    if (draft < 0)
        return false;
    bool filled = fill(contents, path, draft, error);
    return close(draft) == 0 || !filled ? filled
                                        : error_set(error, "%s: %s", path, strerror(errno));
}
