#include "disc/disc.h"

#include <string.h>

#include "disc/licence.h"
#include "disc/volume.h"
#include "project/error.h"

enum { MAX_DEPTH = 8, LARGEST_SHOWN = 3 };

struct Disc {
    char *name;
    Region region;
    GBytes *licence;

    GHashTable *nodes;  /* by path; owns them */
    GPtrArray *folders; /* once finished, in the path table's order, which is theirs on the disc */
    GPtrArray *files;
    GError *mistake; /* the first in adding a file */

    GBytes *header;
    uint32_t postgap_sector;
};

static void free_node(void *memory)
{
    VolumeNode *node = memory;
    if (node->free_user != NULL) {
        node->free_user(node->user);
    }
    g_clear_pointer(&node->children, g_ptr_array_unref);
    g_bytes_unref(node->bytes);
    g_free((char *)node->entry.path);
    g_free(node);
}

static VolumeNode *new_node(Disc *disc, const char *path, DiscEntryKind kind)
{
    VolumeNode *node = g_new0(VolumeNode, 1);
    char *own_path = g_strdup(path);
    const char *slash = strrchr(own_path, '/');
    node->entry = (DiscEntry){.path = own_path, .kind = kind};
    node->name = slash != NULL ? slash + 1 : own_path;
    node->parent = node;
    node->children = kind == DISC_FOLDER ? g_ptr_array_new() : NULL;
    g_hash_table_insert(disc->nodes, own_path, node);
    return node;
}

Disc *disc_new(const char *name, Region region)
{
    Disc *disc = g_atomic_rc_box_new0(Disc);
    disc->name = g_strdup(name);
    disc->region = region;
    disc->nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_node);
    disc->folders = g_ptr_array_new();
    disc->files = g_ptr_array_new();
    g_ptr_array_add(disc->folders, new_node(disc, "", DISC_FOLDER));
    return disc;
}

Disc *disc_ref(Disc *disc)
{
    return g_atomic_rc_box_acquire(disc);
}

static void clear_disc(void *memory)
{
    Disc *disc = memory;
    g_free(disc->name);
    g_bytes_unref(disc->licence);
    g_hash_table_unref(disc->nodes);
    g_ptr_array_unref(disc->folders);
    g_ptr_array_unref(disc->files);
    g_clear_error(&disc->mistake);
    g_bytes_unref(disc->header);
}

void disc_unref(Disc *disc)
{
    g_atomic_rc_box_release_full(disc, clear_disc);
}

gboolean disc_set_licence(Disc *disc, const char *path, GBytes *licence, GError **error)
{
    if (!licence_check(path, licence, disc->region, error)) {
        return FALSE;
    }
    g_bytes_unref(disc->licence);
    disc->licence = g_bytes_ref(licence);
    return TRUE;
}

static VolumeNode *refuse(Disc *disc, const char *path, const char *reason)
{
    if (disc->mistake == NULL) {
        error_set(&disc->mistake, "%s: %s", path, reason);
    }
    return NULL;
}

static unsigned depth_of(const VolumeNode *node)
{
    return node->parent == node ? 1 : 1 + depth_of(node->parent);
}

/* Returns NULL after noting a mistake. */
static VolumeNode *add_node(Disc *disc, const char *path, DiscEntryKind kind)
{
    VolumeNode *node = g_hash_table_lookup(disc->nodes, path);
    if (node != NULL) {
        return kind == DISC_FOLDER && node->entry.kind == DISC_FOLDER
                   ? node
                   : refuse(disc, path, "the disc already has this name; choose another");
    }
    const char *slash = strrchr(path, '/');
    g_autofree char *folder = g_strndup(path, slash != NULL ? (gsize)(slash - path) : 0);
    VolumeNode *parent = add_node(disc, folder, DISC_FOLDER);
    if (parent == NULL) {
        return NULL;
    }
    if (!volume_name_valid(slash != NULL ? slash + 1 : path, kind == DISC_FOLDER)) {
        return refuse(disc, path,
                      "the console cannot read this name; use up to 8 capitals, digits or '_', and "
                      "for a file a dot and up to 3 more");
    }
    if (kind == DISC_FOLDER && depth_of(parent) == MAX_DEPTH) {
        return refuse(disc, path, "a disc's folders go 7 deep at most; move this one up");
    }
    node = new_node(disc, path, kind);
    node->parent = parent;
    g_ptr_array_add(parent->children, node);
    if (kind != DISC_FOLDER) {
        g_ptr_array_add(disc->files, node);
    }
    return node;
}

static void set_bytes(VolumeNode *node, GBytes *taken)
{
    g_bytes_unref(node->bytes);
    node->bytes = taken;
    node->entry.size = g_bytes_get_size(taken);
    node->entry.sectors = (uint32_t)((node->entry.size + SECTOR_DATA_SIZE - 1) / SECTOR_DATA_SIZE);
}

void disc_add_folder(Disc *disc, const char *path)
{
    add_node(disc, path, DISC_FOLDER);
}

void disc_add_file(Disc *disc, const char *path, GBytes *bytes)
{
    VolumeNode *node = add_node(disc, path, DISC_DATA);
    if (node != NULL) {
        set_bytes(node, g_bytes_ref(bytes));
    }
}

void disc_add_xa(Disc *disc, const char *path, uint32_t sectors, DiscXaSource *source, void *user,
                 GDestroyNotify free_user)
{
    VolumeNode *node = add_node(disc, path, DISC_XA);
    if (node == NULL) {
        free_user(user);
        return;
    }
    node->entry.sectors = sectors;
    node->entry.size = (uint64_t)sectors * SECTOR_DATA_SIZE;
    node->source = source;
    node->user = user;
    node->free_user = free_user;
    if (sectors > 0) {
        SectorBody first = {0};
        source(user, 0, &first);
        node->xa_file = first.subheader.file;
    }
}

static VolumeNode *node_at(const Disc *disc, guint index)
{
    if (index < disc->folders->len) {
        return disc->folders->pdata[index];
    }
    index -= disc->folders->len;
    return index < disc->files->len ? disc->files->pdata[index] : NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(VolumeNode *const *)a)->name, (*(VolumeNode *const *)b)->name);
}

static int compare_sizes(const void *a, const void *b)
{
    uint32_t first = (*(VolumeNode *const *)a)->entry.sectors;
    uint32_t second = (*(VolumeNode *const *)b)->entry.sectors;
    return (first < second) - (first > second);
}

/* Level by level, as the path table wants them. */
static void number_folders(Disc *disc)
{
    for (guint i = 0; i < disc->folders->len; i++) {
        VolumeNode *folder = disc->folders->pdata[i];
        folder->number = (uint16_t)(i + 1);
        g_ptr_array_sort(folder->children, compare_names);
        for (guint j = 0; j < folder->children->len; j++) {
            VolumeNode *child = folder->children->pdata[j];
            if (child->entry.kind == DISC_FOLDER) {
                g_ptr_array_add(disc->folders, child);
            }
        }
    }
}

static void make_directories(Disc *disc)
{
    for (guint i = 0; i < disc->folders->len; i++) {
        set_bytes(disc->folders->pdata[i], volume_directory(disc->folders->pdata[i]));
    }
}

/* Returns the sector after the last file. */
static uint64_t place_nodes(Disc *disc)
{
    uint64_t sector = VOLUME_ROOT_SECTOR;
    VolumeNode *node = NULL;
    for (guint i = 0; (node = node_at(disc, i)) != NULL; i++) {
        node->entry.sector = (uint32_t)sector;
        sector += node->entry.sectors;
    }
    return sector;
}

static double megabytes(uint64_t sectors)
{
    return (double)sectors * SECTOR_DATA_SIZE / (1024 * 1024);
}

static gboolean refuse_size(const Disc *disc, uint64_t sectors, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_copy(disc->files, NULL, NULL);
    g_ptr_array_sort(files, compare_sizes);
    g_autoptr(GString) largest = g_string_new(NULL);
    for (guint i = 0; i < MIN(files->len, LARGEST_SHOWN); i++) {
        const VolumeNode *file = files->pdata[i];
        g_string_append_printf(largest, "%s%s (%s%.0f MB)", i > 0 ? ", " : "", file->entry.path,
                               file->entry.kind == DISC_XA ? "music, " : "",
                               megabytes(file->entry.sectors));
    }
    return error_set(error,
                     "%s: the disc needs %" G_GUINT64_FORMAT " sectors (%.0f MB), and its capacity "
                     "is %d (%.0f MB); shorten the music or remove scenes. The largest files: %s",
                     disc->name, sectors, megabytes(sectors), DISC_CAPACITY,
                     megabytes(DISC_CAPACITY), largest->str);
}

gboolean disc_finish(Disc *disc, GError **error)
{
    if (disc->mistake != NULL) {
        return error_set(error, "%s", disc->mistake->message);
    }
    number_folders(disc);
    make_directories(disc); /* for their sizes */
    uint64_t end = place_nodes(disc);
    if (end + DISC_POSTGAP > DISC_CAPACITY) {
        return refuse_size(disc, end + DISC_POSTGAP, error);
    }
    if (node_at(disc, 0)->entry.sectors > 1) {
        return error_set(error,
                         "%s: the disc's root lists more than the one sector that the BIOS reads; "
                         "move files into folders",
                         disc->name);
    }
    make_directories(disc);
    disc->postgap_sector = (uint32_t)end;
    disc->header = volume_header(disc->name, disc->folders, disc_sector_count(disc));
    return disc->header != NULL ||
           error_set(error, "%s: the disc has %u folders, more than the BIOS can list; merge some",
                     disc->name, disc->folders->len);
}

uint32_t disc_sector_count(const Disc *disc)
{
    return disc->postgap_sector + DISC_POSTGAP;
}

const DiscEntry *disc_entry(const Disc *disc, guint index)
{
    const VolumeNode *node = node_at(disc, index);
    return node != NULL ? &node->entry : NULL;
}

/* The last node that starts at or before the sector, which passes over empty files. */
static const VolumeNode *node_holding(const Disc *disc, uint32_t sector)
{
    guint low = 0;
    guint high = disc->folders->len + disc->files->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        if (node_at(disc, middle)->entry.sector <= sector) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return node_at(disc, low);
}

static void read_data(GBytes *bytes, uint32_t index, uint8_t ending, SectorBody *body)
{
    gsize size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    gsize offset = (gsize)index * SECTOR_DATA_SIZE;
    memcpy(body->data, data + offset, MIN(size - offset, SECTOR_DATA_SIZE));
    sector_set_subheader(body, (SectorSubheader){.submode = SUBMODE_DATA | ending});
}

static void read_body(const Disc *disc, uint32_t number, SectorBody *body)
{
    const uint8_t file_ending = SUBMODE_END_OF_RECORD | SUBMODE_END_OF_FILE;
    if (number < ISO_VOLUME_SECTOR) {
        licence_sector(disc->licence, disc->region, number, body);
    } else if (number < VOLUME_ROOT_SECTOR) {
        read_data(disc->header, number - ISO_VOLUME_SECTOR,
                  number == ISO_VOLUME_SECTOR ? SUBMODE_END_OF_RECORD : file_ending, body);
    } else if (number < disc->postgap_sector) {
        const VolumeNode *node = node_holding(disc, number);
        uint32_t index = number - node->entry.sector;
        if (node->entry.kind == DISC_XA) {
            node->source(node->user, index, body);
        } else {
            read_data(node->bytes, index, index + 1 == node->entry.sectors ? file_ending : 0, body);
        }
    } else {
        sector_set_subheader(body, (SectorSubheader){.submode = SUBMODE_FORM_2});
    }
}

gboolean disc_read_sector(const Disc *disc, uint32_t number, Sector *sector)
{
    if (number >= disc_sector_count(disc)) {
        return FALSE;
    }
    memset(sector, 0, sizeof *sector);
    sector_set_header(sector, number);
    read_body(disc, number, &sector->body);
    return TRUE;
}
