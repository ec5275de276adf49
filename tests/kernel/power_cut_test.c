/* Files are replaced on volumes that mtools makes, and the power is cut after every single sector:
 * each time fsck.fat must find nothing, and the file must be the old one or the new one, whole. */
#include "tests/support/unit.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/numbers.h"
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

static const char *const volumes[] = {"-T 9000 -c 2", "-F -T 70000 -c 1"};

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
    bool may_allocate; /* and so be untidy for a moment */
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

static void shell(const char *command)
{
    char text[FILE_PATH_SIZE];
    text_format(text, sizeof text, "set -e; cd %s; %s", rig.folder, command);
    assert_int_equal(system(text), 0);
}

static void expect_clean_volume(void)
{
    shell("test $(/sbin/fsck.fat -n volume | wc -l) = 2");
}

/* As the next boot would see it. */
static void inspect(void)
{
    char text[8192] = "";
    if (!rig.may_allocate)
        expect_clean_volume();
    struct arena arena = {0};
    struct disk_cache cache;
    struct fat_volume volume;
    struct fat_entry entry;
    struct fat_file file;
    struct error error;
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
    close(rig.file);
    shell("rm -r \"$PWD\"");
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
        if (writes == 8) /* after the new file is named, and before the old is a spare */
            shell("test $(mdir -b -i volume ::SAVES | grep -c /1.sav) = 2");
    }
    shell("test $(mdir -b -i volume ::SAVES | grep -c /1.sav) = 1");
    remove_volume();
}

static void a_full_volume_refuses_new_files_but_replaces_old_ones(void **state)
{
    (void)state;
    struct error error;
    char path[32];
    make_volume("-T 9000 -c 2");
    shell("truncate -s $(mdir -i volume :: | sed -n 's/bytes free//p' | tr -d ' ') rest;"
          "mcopy -i volume rest ::");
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

static void saving_goes_on_after_another_system_has_deleted_everything(void **state)
{
    (void)state;
    for (int kind = 0; kind < COUNT_OF(volumes); kind++) {
        struct error error;
        char path[32];
        make_volume(volumes[kind]);
        shell("mdel -i volume '::SAVES/*'");
        rig.path = path;
        for (int i = 0; i < 4; i++) {
            text_format(path, sizeof path, "SAVES/%d.sav", i);
            rig.old.size = 0;
            rig.may_allocate = true;
            assert_true(save(1000 * (i + 1), &error) && save(1000 * (i + 1), &error));
            expect_clean_volume();
            rig.may_allocate = false; /* it has a spare again */
            assert_true(save(900 * (i + 1), &error));
        }
        shell("test $(mtype -i volume ::SAVES/3.sav | tr -d '\\n' | wc -c) = 3600");
        remove_volume();
    }
}

static void a_damaged_or_far_too_large_spare_is_passed_over(void **state)
{
    (void)state;
    struct error error;
    make_volume("-T 9000 -c 2");
    shell("mdel -i volume '::SAVES/*.SZR'; truncate -s 2M large; truncate -s 2K cut;"
          "for n in 1 2 3; do mcopy -i volume cut \"::SAVES/Cut short by the zeros $n.SZR\"; done;"
          "mcopy -i volume large '::SAVES/Too large for a small file.SZR';"
          "for c in $(mshowfat -i volume '::SAVES/Cut*' | sed 's/.*<\\([0-9]*\\)-.*/\\1/'); do"
          "  printf '\\377\\377' | dd of=volume bs=2 seek=$((256 + c)) conv=notrunc status=none; "
          "done");
    rig.path = "SAVES/plain.cfg";
    rig.old = (struct version){'a', 5};
    rig.may_allocate = true;
    assert_true(save(2000, &error));
    shell("test $(mtype -i volume ::SAVES/plain.cfg | wc -c) = 2000");
    remove_volume();
}

UNIT_TESTS(cmocka_unit_test(every_cut_leaves_a_whole_file_and_a_clean_volume),
           cmocka_unit_test(saving_goes_on_after_any_cut),
           cmocka_unit_test(a_full_volume_refuses_new_files_but_replaces_old_ones),
           cmocka_unit_test(saving_goes_on_after_another_system_has_deleted_everything),
           cmocka_unit_test(a_damaged_or_far_too_large_spare_is_passed_over))
