/* Follows Microsoft's FAT Specification (2005): section 6, folders, and 7, long names. */
#include "kernel/files/fat_folder.h"

#include <string.h>

#include "base/boot_volume.h"
#include "base/reader.h"
#include "kernel/files/fat_record.h"

enum { LOWER_STEM = 0x08, LOWER_EXTENSION = 0x10 }; /* Windows NT's, and since then everyone's */
enum { MOST_PIECES = FAT_NAME_UNITS / PIECE_UNITS };
enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10 };

/* A long name comes before its file's own record, in numbered pieces, the last first. */
struct long_name {
    uint16_t units[FAT_NAME_UNITS + 1];
    int last_piece; /* zero if there is no name, or it is broken; one once it is whole */
    int piece_count;
    uint8_t checksum;
};

static void add_piece(struct long_name *name, const uint8_t *record)
{
    int piece = record[0] & ~MARK_LAST_PIECE;
    if (record[0] & MARK_LAST_PIECE)
        *name = (struct long_name){
            .last_piece = piece + 1, .piece_count = piece, .checksum = record[AT_CHECKSUM]};
    bool follows = piece >= 1 && piece <= MOST_PIECES && piece == name->last_piece - 1 &&
                   record[AT_CHECKSUM] == name->checksum;
    name->last_piece = follows ? piece : 0;
    for (int i = 0; follows && i < PIECE_UNITS; i++) {
        const uint8_t *unit = record + fat_record_unit_place(i);
        name->units[(piece - 1) * PIECE_UNITS + i] = unit[0] | unit[1] << 8;
    }
}

static bool belongs_to(const struct long_name *name, const uint8_t *record)
{
    return name->last_piece == 1 && name->checksum == fat_record_checksum(record) && name->units[0];
}

static void write_utf8(const uint16_t *units, char *out)
{
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    while (*units) {
        uint32_t code = *units++, high = code - HIGH_SURROGATE, low = *units - LOW_SURROGATE;
        if ((high | low) >> SURROGATE_BITS == 0) {
            code = 0x10000 + (high << SURROGATE_BITS | low);
            units++;
        }
        int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        *out++ = (char)(leads[tail] | code >> 6 * tail);
        while (tail-- > 0)
            *out++ = (char)(0x80 | (code >> 6 * tail & 0x3f));
    }
    *out = '\0';
}

static char *write_short_part(const uint8_t *part, int size, bool lower, char *out)
{
    while (size > 0 && part[size - 1] == ' ')
        size--;
    for (int i = 0; i < size; i++)
        *out++ = (char)(lower && part[i] >= 'A' && part[i] <= 'Z' ? part[i] - 'A' + 'a' : part[i]);
    *out = '\0';
    return out;
}

static void parse_entry(const struct fat_volume *volume, const uint8_t *record,
                        const struct long_name *name, struct fat_entry *entry)
{
    entry->pieces = belongs_to(name, record) ? name->piece_count : 0;
    if (entry->pieces) {
        write_utf8(name->units, entry->name);
    } else {
        char *end = write_short_part(record, STEM_SIZE, record[AT_CASE] & LOWER_STEM, entry->name);
        if (record[STEM_SIZE] != ' ')
            *end++ = '.';
        write_short_part(record + STEM_SIZE, EXTENSION_SIZE, record[AT_CASE] & LOWER_EXTENSION,
                         end);
    }
    struct reader high = reader_at((struct bytes){record, RECORD_SIZE}, AT_CLUSTER_HIGH);
    struct reader low = reader_at(high.bytes, AT_CLUSTER_LOW);
    entry->is_folder = record[AT_ATTRIBUTES] & IS_FOLDER;
    entry->is_spare =
        !entry->is_folder && !memcmp(record + STEM_SIZE, SPARE_EXTENSION, EXTENSION_SIZE);
    entry->cluster =
        reader_u16(&low) | (volume->bits == 32 ? (uint32_t)reader_u16(&high) << 16 : 0);
    entry->size = reader_u32(&low);
}

static bool visit_records(const struct fat_file *folder, fat_visitor *visit, void *context,
                          struct error *error)
{
    struct long_name name = {0};
    for (uint32_t offset = 0; offset < folder->size; offset += RECORD_SIZE) {
        uint8_t record[RECORD_SIZE];
        if (!fat_read(folder, offset, record, sizeof record, error))
            return false;
        if (record[0] == MARK_END)
            break;
        if ((record[AT_ATTRIBUTES] & ATTRIBUTE_MASK) == IS_PIECE) {
            add_piece(&name, record); /* a deleted one's number is out of range */
            continue;
        }
        if (record[0] != MARK_DELETED && record[0] != '.' && !(record[AT_ATTRIBUTES] & IS_LABEL)) {
            struct fat_entry entry;
            entry.place = offset;
            parse_entry(folder->volume, record, &name, &entry);
            if (!visit(context, &entry))
                break;
        }
        name.last_piece = 0;
    }
    return true;
}

bool fat_list(const struct fat_volume *volume, const struct fat_entry *folder, fat_visitor *visit,
              void *context, struct error *error)
{
    struct fat_file records;
    if (!folder->is_folder)
        return error_set(error, "not a folder");
    if (!fat_open_folder(volume, folder->cluster, &records, error))
        return false;
    bool listed = visit_records(&records, visit, context, error);
    fat_close(&records);
    return listed;
}

struct search {
    const char *path;
    size_t length; /* of its first name */
    bool found;
    struct fat_entry entry;
};

static bool consider(void *context, const struct fat_entry *entry)
{
    struct search *search = context;
    search->found = !entry->is_spare && strlen(entry->name) == search->length &&
                    text_starts_with(search->path, entry->name);
    if (search->found)
        search->entry = *entry;
    return !search->found;
}

bool fat_find(const struct fat_volume *volume, const char *path, struct fat_entry *entry,
              struct error *error)
{
    *entry = (struct fat_entry){.is_folder = true};
    while (*path) {
        struct search search = {.path = path, .length = strcspn(path, "/")};
        if (!fat_list(volume, entry, consider, &search, error))
            return false;
        if (!search.found)
            return error_set(error, "no such file or folder");
        *entry = search.entry;
        path += search.length + (path[search.length] == '/');
    }
    return true;
}
