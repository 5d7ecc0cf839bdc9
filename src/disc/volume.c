/* psx-spx: CDROM ISO Volume Descriptors; CDROM ISO File and Directory Descriptors */
#include "disc/volume.h"

#include <string.h>

/* Offsets in the primary volume descriptor. */
enum {
    DESCRIPTOR_SYSTEM = 0x008,
    DESCRIPTOR_LABEL = 0x028,
    DESCRIPTOR_SECTOR_COUNT = 0x050,
    DESCRIPTOR_SET_SIZE = 0x078,
    DESCRIPTOR_SET_MEMBER = 0x07C,
    DESCRIPTOR_SECTOR_SIZE = 0x080,
    DESCRIPTOR_PATH_TABLE_SIZE = 0x084,
    DESCRIPTOR_PATH_TABLES = 0x08C,
    DESCRIPTOR_SET_NAME = 0x0BE,
    DESCRIPTOR_PREPARER = 0x1BE,
    DESCRIPTOR_APPLICATION = 0x23E,
    DESCRIPTOR_DATES = 0x32D,
    DESCRIPTOR_STRUCTURE_VERSION = 0x371,
    DESCRIPTOR_XA_MARK = 0x400,
};

enum {
    LABEL_SIZE = 32,
    DATE_SIZE = 17,
    PATH_TABLES = 4,
    FIRST_PATH_TABLE = 2, /* among the header's sectors */
    PATH_ENTRY_NAME = 8,
    XA_RECORD_SIZE = 14,
};

static const uint16_t xa_attributes[] = {
    [DISC_FOLDER] = 0x8D55,
    [DISC_DATA] = 0x0D55,
    [DISC_XA] = 0x3D55,
};

/* Every date is the same, so that a disc depends on its files alone. */
static const char volume_date[] = "2000010100000000";
static const uint8_t record_date[] = {2000 - 1900, 1, 1};

static void put_number(uint8_t *at, size_t size, int byte_order, uint32_t value)
{
    for (size_t i = 0; i < size; i++) {
        at[byte_order == G_BIG_ENDIAN ? size - 1 - i : i] = (uint8_t)(value >> 8 * i);
    }
}

static void put_both_orders(uint8_t *at, size_t size, uint32_t value)
{
    put_number(at, size, G_LITTLE_ENDIAN, value);
    put_number(at + size, size, G_BIG_ENDIAN, value);
}

/* Without its terminator. */
static void put_text(uint8_t *at, const char *text)
{
    while (*text != '\0') {
        *at++ = (uint8_t)*text++;
    }
}

static size_t round_up(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

gboolean volume_name_valid(const char *name, gboolean is_folder)
{
    static const char allowed[] = G_CSET_A_2_Z G_CSET_DIGITS "_";
    size_t stem = strspn(name, allowed);
    const char *extension = name + stem + (name[stem] == '.' && !is_folder);
    size_t length = strspn(extension, allowed);
    return stem >= 1 && stem <= 8 && length <= 3 && extension[length] == '\0';
}

/* Writes a record without its XA attributes, and returns its length. An empty `name` is ".". */
static size_t put_record(uint8_t *record, const VolumeNode *node, const char *name)
{
    size_t name_length = MAX(strlen(name), 1);
    record[ISO_RECORD_LENGTH] = (uint8_t)round_up(ISO_RECORD_NAME + name_length, 2);
    put_both_orders(record + ISO_RECORD_SECTOR, 4, node->entry.sector);
    put_both_orders(record + ISO_RECORD_SIZE, 4, (uint32_t)node->entry.size);
    memcpy(record + ISO_RECORD_DATE, record_date, sizeof record_date);
    record[ISO_RECORD_FLAGS] = node->entry.kind == DISC_FOLDER ? ISO_FLAG_FOLDER : 0;
    put_both_orders(record + ISO_RECORD_VOLUME, 2, 1);
    record[ISO_RECORD_NAME_LENGTH] = (uint8_t)name_length;
    put_text(record + ISO_RECORD_NAME, name);
    return record[ISO_RECORD_LENGTH];
}

static void fill_sector(GByteArray *directory)
{
    static const uint8_t zeros[SECTOR_DATA_SIZE];
    g_byte_array_append(directory, zeros,
                        (guint)round_up(directory->len, SECTOR_DATA_SIZE) - directory->len);
}

static void append_record(GByteArray *directory, const VolumeNode *node, const char *name)
{
    uint8_t record[UINT8_MAX] = {0};
    uint8_t *xa = record + put_record(record, node, name);
    put_number(xa + 4, 2, G_BIG_ENDIAN, xa_attributes[node->entry.kind]);
    put_text(xa + 6, "XA");
    xa[8] = node->xa_file;
    record[ISO_RECORD_LENGTH] += XA_RECORD_SIZE;

    if (directory->len % SECTOR_DATA_SIZE + record[ISO_RECORD_LENGTH] > SECTOR_DATA_SIZE) {
        fill_sector(directory);
    }
    g_byte_array_append(directory, record, record[ISO_RECORD_LENGTH]);
}

GBytes *volume_directory(const VolumeNode *folder)
{
    GByteArray *directory = g_byte_array_new();
    append_record(directory, folder, "");
    append_record(directory, folder->parent, "\1");
    for (guint i = 0; i < folder->children->len; i++) {
        const VolumeNode *child = folder->children->pdata[i];
        const char *ending = child->entry.kind == DISC_FOLDER   ? ""
                             : strchr(child->name, '.') != NULL ? ";1"
                                                                : ".;1";
        g_autofree char *name = g_strconcat(child->name, ending, NULL);
        append_record(directory, child, name);
    }
    fill_sector(directory);
    return g_byte_array_free_to_bytes(directory);
}

/* Returns the table's size, or 0 if it does not fit in its sector. */
static uint32_t put_path_table(uint8_t *table, const GPtrArray *folders, int byte_order)
{
    size_t size = 0;
    for (guint i = 0; i < folders->len; i++) {
        const VolumeNode *folder = folders->pdata[i];
        size_t name_length = MAX(strlen(folder->name), 1);
        uint8_t *entry = table + size;
        size += round_up(PATH_ENTRY_NAME + name_length, 2);
        if (size > SECTOR_DATA_SIZE) {
            return 0;
        }
        entry[0] = (uint8_t)name_length;
        put_number(entry + 2, 4, byte_order, folder->entry.sector);
        put_number(entry + 6, 2, byte_order, folder->parent->number);
        put_text(entry + PATH_ENTRY_NAME, folder->name);
    }
    return (uint32_t)size;
}

static void put_label(uint8_t *at, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    g_autofree char *label = g_ascii_strup(ascii, MIN((gssize)strlen(ascii), LABEL_SIZE));
    put_text(at, g_strcanon(label, G_CSET_A_2_Z G_CSET_DIGITS, '_'));
}

static void put_descriptor(uint8_t *descriptor, const char *name, const VolumeNode *root,
                           uint32_t sector_count)
{
    put_text(descriptor, "\1CD001\1");
    memset(descriptor + DESCRIPTOR_SYSTEM, ' ', DESCRIPTOR_LABEL + LABEL_SIZE - DESCRIPTOR_SYSTEM);
    put_text(descriptor + DESCRIPTOR_SYSTEM, "PLAYSTATION");
    put_label(descriptor + DESCRIPTOR_LABEL, name);
    put_both_orders(descriptor + DESCRIPTOR_SECTOR_COUNT, 4, sector_count);
    put_both_orders(descriptor + DESCRIPTOR_SET_SIZE, 2, 1);
    put_both_orders(descriptor + DESCRIPTOR_SET_MEMBER, 2, 1);
    put_both_orders(descriptor + DESCRIPTOR_SECTOR_SIZE, 2, SECTOR_DATA_SIZE);
    put_record(descriptor + ISO_VOLUME_ROOT, root, "");

    memset(descriptor + DESCRIPTOR_SET_NAME, ' ', DESCRIPTOR_DATES - DESCRIPTOR_SET_NAME);
    put_text(descriptor + DESCRIPTOR_PREPARER, "TRIGON");
    put_text(descriptor + DESCRIPTOR_APPLICATION, "PLAYSTATION");
    /* Created; then modified, expiring and effective, which are not given. */
    put_text(descriptor + DESCRIPTOR_DATES, volume_date);
    for (size_t i = 1; i < 4; i++) {
        memset(descriptor + DESCRIPTOR_DATES + i * DATE_SIZE, '0', DATE_SIZE - 1);
    }
    descriptor[DESCRIPTOR_STRUCTURE_VERSION] = 1;
    put_text(descriptor + DESCRIPTOR_XA_MARK, "CD-XA001");
}

GBytes *volume_header(const char *name, const GPtrArray *folders, uint32_t sector_count)
{
    uint8_t sectors[VOLUME_HEADER_SECTORS][SECTOR_DATA_SIZE] = {0};
    uint8_t *descriptor = sectors[0];
    put_descriptor(descriptor, name, folders->pdata[0], sector_count);
    put_text(sectors[1], "\377CD001\1");
    for (uint32_t i = 0; i < PATH_TABLES; i++) {
        int byte_order = i < PATH_TABLES / 2 ? G_LITTLE_ENDIAN : G_BIG_ENDIAN;
        uint32_t size = put_path_table(sectors[FIRST_PATH_TABLE + i], folders, byte_order);
        if (size == 0) {
            return NULL;
        }
        put_both_orders(descriptor + DESCRIPTOR_PATH_TABLE_SIZE, 4, size);
        put_number(descriptor + DESCRIPTOR_PATH_TABLES + 4 * i, 4, byte_order,
                   ISO_VOLUME_SECTOR + FIRST_PATH_TABLE + i);
    }
    return g_bytes_new(sectors, sizeof sectors);
}
