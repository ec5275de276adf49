/* Files are replaced on volumes that mtools makes, and the power is cut after every single sector:
 * each time fsck.fat must find nothing, and the file must be the old one or the new one, whole. */
#include "tests/support/unit.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "kernel/files/fat_folder.h"
#include "kernel/files/fat_replace.h"

/* Sixteen spares, four to a sector, and files from another system: the long name of the last one
 * starts in one sector and ends in the next. */
static const char recipe[] =
    "set -e; cd %s; mformat -C -i volume %s ::; mmd -i volume ::SAVES; touch 'Read me.txt';"
    "for n in 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25; do"
    "  truncate -s $((n < 18 ? 1024 : 4096)) \"Room for a later save 000000$n.SZR\"; done;"
    "mcopy -i volume R* ::SAVES; printf aaaaa > a;"
    "for name in A B C D E F G H I J PLAIN.CFG 'copied from elsewhere.sav'; do"
    "  mcopy -i volume a \"::SAVES/$name\"; done; mdel -i volume ::SAVES/A";

struct version {
    char letter;
    size_t size; /* zero if there is no file */
};

static struct rig {
    struct disk disk;
    char folder[32];
    int file;
    const char *path;
    struct version old, new;
    int cuts, unflushed, writes_left;
    bool holds_new;
} rig;

static bool read_sectors(struct disk *disk, uint32_t first, uint32_t count, void *buffer,
                         struct error *error)
{
    (void)disk, (void)error;
    ssize_t size = count * DISK_SECTOR_SIZE;
    return pread(rig.file, buffer, size, first * DISK_SECTOR_SIZE) == size;
}

static bool matches(const char *text, struct version version)
{
    size_t length = strspn(text, (char[]){version.letter, '\0'});
    return length == version.size && text[length + strspn(text + length, "\n")] == '\0';
}

/* As the next boot would see it. */
static void inspect(void)
{
    char text[8192] = "";
    text_format(text, sizeof text, "test $(/sbin/fsck.fat -n %s/volume | wc -l) = 2", rig.folder);
    assert_int_equal(system(text), 0);

    struct arena arena = {0};
    struct disk_cache cache;
    struct fat_volume volume;
    struct fat_entry entry;
    struct fat_file file;
    struct error error;
    memset(text, 0, sizeof text);
    assert_true(disk_cache_create(&cache, &rig.disk, 0, &arena, &error));
    assert_true(fat_mount(&volume, &cache, &error));
    if (fat_find(&volume, rig.path, &entry, &error)) {
        assert_true(fat_open_file(&volume, entry.cluster, entry.size, &file, &error));
        assert_true(fat_read(&file, 0, text, entry.size, &error));
        fat_close(&file);
    }
    arena_release(&arena);
    bool held_old = !rig.holds_new;
    rig.holds_new = matches(text, rig.new);
    assert_true(rig.holds_new || (held_old && matches(text, rig.old)));
    if (held_old && rig.holds_new) /* or the disk might store the name before the contents */
        assert_int_equal(rig.unflushed, 1);
}

static bool write_sectors(struct disk *disk, uint32_t first, uint32_t count, const void *data,
                          struct error *error)
{
    (void)disk;
    for (uint32_t i = 0; i < count; i++, rig.cuts++) {
        if (rig.writes_left-- == 0)
            return error_set(error, "no power");
        assert_int_equal(pwrite(rig.file, (const char *)data + i * DISK_SECTOR_SIZE,
                                DISK_SECTOR_SIZE, (first + i) * DISK_SECTOR_SIZE),
                         DISK_SECTOR_SIZE);
        rig.unflushed++;
        inspect();
    }
    return true;
}

static bool flush(struct disk *disk, struct error *error)
{
    (void)disk, (void)error;
    rig.unflushed = 0;
    return true;
}

static void make_volume(const char *options)
{
    char text[FILE_PATH_SIZE];
    rig = (struct rig){.folder = "/tmp/sector0-XXXXXX", .writes_left = -1};
    assert_non_null(mkdtemp(rig.folder));
    text_format(text, sizeof text, recipe, rig.folder, options);
    assert_int_equal(system(text), 0);
    text_format(text, sizeof text, "%s/volume", rig.folder);
    rig.file = open(text, O_RDWR);
    rig.disk = (struct disk){lseek(rig.file, 0, SEEK_END) / DISK_SECTOR_SIZE, read_sectors,
                             write_sectors, flush};
}

static void remove_volume(void)
{
    char text[64];
    close(rig.file);
    text_format(text, sizeof text, "rm -r %s", rig.folder);
    assert_int_equal(system(text), 0);
}

static bool save(size_t size, struct error *error)
{
    static uint8_t contents[8192];
    rig.new = (struct version){
        rig.new.letter >= 'b' && rig.new.letter < 'z' ? rig.new.letter + 1 : 'b', size};
    rig.holds_new = false;
    memset(contents, rig.new.letter, size);
    bool saved = fat_replace(&rig.disk, rig.path, (struct bytes){contents, size}, error);
    assert_true(!saved || (rig.holds_new && rig.unflushed == 0));
    rig.old = rig.holds_new ? rig.new : rig.old;
    return saved;
}

static void every_cut_leaves_a_whole_file_and_a_clean_volume(void **state)
{
    (void)state;
    static const char *const volumes[] = {"-T 9000 -c 2", "-F -T 70000 -c 1"};
    static const char *const paths[] = {"SAVES/copied from elsewhere.sav", "SAVES/plain.cfg",
                                        "SAVES/A new one, with a long name.sav"};
    static const size_t sizes[] = {700, 4096, 1025, 1};
    for (int kind = 0; kind < 2; kind++) {
        make_volume(volumes[kind]);
        for (int i = 0; i < 3; i++) {
            struct error error;
            rig.path = paths[i];
            rig.old = (struct version){'a', i < 2 ? 5 : 0};
            for (int turn = 0; turn < 4; turn++)
                assert_true(save(sizes[turn], &error));
        }
        assert_in_range(rig.cuts, 70, 200);
        remove_volume();
    }
}

static void saving_goes_on_after_any_cut(void **state)
{
    (void)state;
    struct error error;
    make_volume("-T 9000 -c 2");
    rig.path = "SAVES/1.sav";
    for (int writes = 0; writes < 12; writes++) {
        assert_true(save(100, &error));
        rig.writes_left = writes;
        bool saved = save(3000, &error);
        assert_true(saved == (writes >= 9));
        rig.writes_left = -1;
    }
    remove_volume();
}

static void a_full_folder_refuses_new_files_but_replaces_old_ones(void **state)
{
    (void)state;
    struct error error;
    char path[32];
    make_volume("-T 9000 -c 2");
    rig.path = path;
    for (int i = 0; i <= 6; i++) {
        rig.old.size = 0;
        text_format(path, sizeof path, "SAVES/%d.png", i);
        assert_true(save(2000, &error) == (i < 6));
    }
    assert_string_equal(error.message, "the disk's room for saves is full");
    rig.path = "SAVES/5.png";
    rig.old = (struct version){rig.new.letter - 1, 2000};
    assert_true(save(4000, &error));
    assert_false(save(4097, &error));
    remove_volume();
}

UNIT_TESTS(cmocka_unit_test(every_cut_leaves_a_whole_file_and_a_clean_volume),
           cmocka_unit_test(saving_goes_on_after_any_cut),
           cmocka_unit_test(a_full_folder_refuses_new_files_but_replaces_old_ones))
