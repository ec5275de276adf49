#include "tools/image/saves.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/boot_info.h"
#include "base/boot_volume.h"
#include "base/list.h"
#include "boot/layout.h"
#include "tools/host/scratch.h"

#define FOLDER     "::/" SAVE_FOLDER
#define GUIDE_NAME "Read me.txt" /* two records: with "." and "..", as many as a spare takes */

enum { LARGEST_CLUSTER = 8192, PARTITION_START_OFFSET = MBR_PARTITIONS + 8 };

/* Four spares share a sector of the folder, so each size comes in fours. */
static const struct {
    int kib, count;
} spares[] = {{8, 16},   {16, 16},  {32, 20},  {64, 24}, {128, 24},
              {256, 16}, {512, 12}, {1024, 4}, {4096, 4}};

static const char guide[] =
    "Sector Zero keeps saves, settings, demos and screenshots here. Copy them on and off "
    "freely.\r\n"
    "The hidden ." SPARE_EXTENSION " files are its room for more: do not delete them.\r\n";

static bool put_file(const char *folder, const char *name, const char *text, off_t size,
                     struct error *error)
{
    return scratch_put(folder, name, (struct bytes){(const uint8_t *)text, strlen(text)}, size,
                       error);
}

static bool find_files(const struct image_saves *saves, const char *pattern, glob_t *found)
{
    char path[3 * FILE_PATH_SIZE], *end = path;
    for (const char *c = saves->scratch; *c; *end++ = *c++)
        if (strchr("\\*?[", *c))
            *end++ = '\\';
    text_format(end, FILE_PATH_SIZE, "/%s", pattern);
    return glob(path, 0, NULL, found) == 0;
}

static bool run(struct mtools_volume volume, const char *program, const char *first,
                const char *second, const char *third, struct error *error)
{
    return mtools_run(volume, program, (const char *[]){first, second, third, NULL}, STDIN_FILENO,
                      error);
}

/* Only an image with a place for the boot mark can have been saved to. */
static bool find_volume(struct mtools_volume *volume)
{
    uint32_t signature;
    return pread(volume->descriptor, &volume->first_sector, sizeof volume->first_sector,
                 PARTITION_START_OFFSET) == sizeof volume->first_sector &&
           pread(volume->descriptor, &signature, sizeof signature,
                 ((off_t)volume->first_sector + BOOT_MARK_SECTOR) * BOOT_SECTOR_SIZE) ==
               sizeof signature &&
           signature == BOOT_MARK_SIGNATURE;
}

static bool fetch_earlier(struct image_saves *saves, struct mtools_volume volume,
                          struct error *error)
{
    char copy[FILE_PATH_SIZE];
    text_format(copy, sizeof copy, "%s/" SAVE_FOLDER, saves->scratch);
    mkdir(copy, S_IRWXU);
    if (!run(volume, "mcopy", "-smn", FOLDER "/*", copy, error))
        return error_prefix(error, "its saves cannot be read; delete it to do without them");
    glob_t found = {0};
    find_files(saves, SAVE_FOLDER "/*", &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        struct stat status;
        if (text_ends_with(path, "." SPARE_EXTENSION) || text_equal(file_name(path), GUIDE_NAME))
            unlink(path);
        else if (stat(path, &status) == 0)
            saves->size += status.st_size + LARGEST_CLUSTER;
    }
    globfree(&found);
    saves->has_earlier = saves->size > 0;
    return true;
}

bool image_saves_gather(struct image_saves *saves, int earlier, struct error *error)
{
    *saves = (struct image_saves){0};
    struct mtools_volume volume = {.descriptor = earlier};
    if (!scratch_open(NULL, saves->scratch, error) ||
        !put_file(saves->scratch, GUIDE_NAME, guide, strlen(guide), error) ||
        (find_volume(&volume) && !fetch_earlier(saves, volume, error)))
        return false;
    unsigned number = 0;
    for (size_t i = 0; i < sizeof spares / sizeof *spares; i++)
        for (int copy = 0; copy < spares[i].count; copy++) {
            char name[64];
            text_format(name, sizeof name, SPARE_NAME_FORMAT, ++number);
            if (!put_file(saves->scratch, name, SPARE_SIGNATURE, spares[i].kib << 10, error))
                return false;
            saves->size += spares[i].kib << 10;
        }
    return true;
}

bool image_saves_store(const struct image_saves *saves, struct mtools_volume volume,
                       struct error *error)
{
    /* In the order of their names, the guide comes first and the spares grow. */
    glob_t found = {0};
    LIST(const char *) line = {0};
    bool stored =
        (find_files(saves, "*.*", &found) && LIST_RESERVE(&line, (int)found.gl_pathc + 2)) ||
        error_set(error, "out of memory");
    if (stored) {
        memcpy(line.items, found.gl_pathv, found.gl_pathc * sizeof *line.items);
        line.items[found.gl_pathc] = FOLDER;
        line.items[found.gl_pathc + 1] = NULL;
        stored = run(volume, "mmd", FOLDER, NULL, NULL, error) &&
                 mtools_run(volume, "mcopy", line.items, STDIN_FILENO, error) &&
                 run(volume, "mattrib", "+h", FOLDER "/*." SPARE_EXTENSION, NULL, error);
    }
    LIST_RELEASE(&line);
    globfree(&found);
    char earlier[FILE_PATH_SIZE];
    text_format(earlier, sizeof earlier, "%s/" SAVE_FOLDER, saves->scratch);
    return stored && (!saves->has_earlier || run(volume, "mcopy", "-smDo", earlier, "::/", error));
}
