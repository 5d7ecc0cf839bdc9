#include "pipeline/graphics/atlas.h"

#include <string.h>

#include "pipeline/budget.h"
#include "pipeline/graphics/packer.h"
#include "pipeline/graphics/tile.h"
#include "project/error.h"

enum { PALETTE_ALIGNMENT = 16, OFFENDERS_SHOWN = 5 };

typedef struct Resident {
    const Picture *picture;
    char *name;
    gboolean magnified;
    gboolean cut_out; /* and on a mesh or a card */
    PackerItem texels, palette;
} Resident;

/* Finds residents by their pictures. */
typedef struct Index {
    GHashTable *by_address, *by_contents;
} Index;

struct Atlas {
    GPtrArray *residents;
    Index indices[2]; /* of those that are not magnified, and those that are */
    /* A palette that is white but for entry 0, the cut-out. It has no width if nothing needs it. */
    PackerItem silhouette;
};

static void resident_free(void *data)
{
    Resident *resident = data;
    g_free(resident->name);
    g_free(resident);
}

Atlas *atlas_new(void)
{
    Atlas *atlas = g_new(Atlas, 1);
    atlas->silhouette = (PackerItem){{.height = 1}, PALETTE_ALIGNMENT, 1, VRAM_WIDTH};
    atlas->residents = g_ptr_array_new_with_free_func(resident_free);
    for (int i = 0; i < 2; i++) {
        atlas->indices[i] = (Index){g_hash_table_new(NULL, NULL),
                                    g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                          (GDestroyNotify)g_bytes_unref, NULL)};
    }
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    g_ptr_array_unref(atlas->residents);
    for (int i = 0; i < 2; i++) {
        g_hash_table_unref(atlas->indices[i].by_address);
        g_hash_table_unref(atlas->indices[i].by_contents);
    }
    g_free(atlas);
}

static gboolean is_magnified(const Picture *picture, AtlasUse use)
{
    return use == ATLAS_FOR_MESHES && MIN(picture->width, picture->height) < TILE_LEAST_SIZE;
}

static Resident *find_resident(const Atlas *atlas, const Picture *picture, AtlasUse use)
{
    return g_hash_table_lookup(atlas->indices[is_magnified(picture, use)].by_address, picture);
}

static Resident *resident_new(const Picture *picture, const char *name, gboolean magnified)
{
    guint packed = picture_texels_per_halfword(picture);
    guint width = magnified ? tile_size(picture, 0) : picture->width;
    guint height = magnified ? tile_size(picture, 1) : picture->height;
    VramRect texels = {.width = (guint16)((width + packed - 1) / packed),
                       .height = (guint16)height};
    VramRect palette = {.width = (guint16)picture->palette_size, .height = 1};
    Resident *resident = g_new(Resident, 1);
    *resident = (Resident){picture,
                           g_strdup(name),
                           magnified,
                           FALSE,
                           {texels, 1, 1, TILE_PAGE / packed},
                           {palette, PALETTE_ALIGNMENT, 1, VRAM_WIDTH}};
    return resident;
}

void atlas_add(Atlas *atlas, const Picture *picture, const char *name, AtlasUse use)
{
    if (find_resident(atlas, picture, use) != NULL) {
        return;
    }
    const Index *index = &atlas->indices[is_magnified(picture, use)];
    g_autoptr(GBytes) contents = g_variant_get_data_as_bytes(picture->artifact);
    Resident *resident = g_hash_table_lookup(index->by_contents, contents);
    if (resident == NULL) {
        resident = resident_new(picture, name, is_magnified(picture, use));
        g_ptr_array_add(atlas->residents, resident);
        g_hash_table_insert(index->by_contents, g_steal_pointer(&contents), resident);
    }
    g_hash_table_insert(index->by_address, (void *)picture, resident);
}

/* A window starts at a multiple of its size within its page. */
void atlas_align(Atlas *atlas, const MeshSurface *surface)
{
    if (surface->picture == NULL) {
        return;
    }
    Resident *resident = find_resident(atlas, surface->picture, ATLAS_FOR_MESHES);
    if (!resident->cut_out && picture_has_cut_out(surface->picture)) {
        resident->cut_out = TRUE;
        atlas->silhouette.rect.width =
            (guint16)MAX(atlas->silhouette.rect.width, surface->picture->palette_size);
    }
    if (surface->windowed[0]) {
        resident->texels.align_x = MIN(resident->texels.rect.width, PACKER_PAGE_WIDTH);
    }
    if (surface->windowed[1]) {
        resident->texels.align_y = resident->texels.rect.height;
    }
}

static void pad_to(GByteArray *file, guint multiple)
{
    guint size = file->len;
    g_byte_array_set_size(file, (size + multiple - 1) / multiple * multiple);
    memset(file->data + size, 0, file->len - size);
}

/* In bands of as many rows as the current block still holds. */
static void write_rect(GByteArray *file, VramRect rect, const guint16 *pixels)
{
    guint row_bytes = 2U * rect.width;
    while (rect.height > 0) {
        guint room = FILE_BLOCK - file->len % FILE_BLOCK;
        if (room < sizeof rect + row_bytes) {
            pad_to(file, FILE_BLOCK);
            continue;
        }
        VramRect band = rect;
        band.height = (guint16)MIN(rect.height, (room - sizeof rect) / row_bytes);
        g_byte_array_append(file, (const void *)&band, sizeof band);
        g_byte_array_append(file, (const void *)pixels, band.height * row_bytes);
        pad_to(file, 4);
        pixels += band.height * rect.width;
        rect.y += band.height;
        rect.height -= band.height;
    }
}

static guint16 *magnify(const Picture *picture, VramRect rect)
{
    guint packed = picture_texels_per_halfword(picture);
    guint across = tile_magnification(picture->width);
    guint down = tile_magnification(picture->height);
    guint16 *rows = g_new0(guint16, (guint)rect.width * rect.height);
    for (guint y = 0; y < rect.height; y++) {
        for (guint x = 0; x < picture->width * across; x++) {
            rows[y * rect.width + x / packed] |=
                (guint16)(picture_texel(picture, x / across, y / down)
                          << x % packed * picture->bits);
        }
    }
    return rows;
}

static GBytes *write_file(const Atlas *atlas)
{
    GByteArray *file = g_byte_array_new();
    g_byte_array_set_size(file, sizeof(FileHeader));
    for (guint i = 0; i < atlas->residents->len; i++) {
        const Resident *resident = atlas->residents->pdata[i];
        const Picture *picture = resident->picture;
        g_autofree guint16 *magnified =
            resident->magnified ? magnify(picture, resident->texels.rect) : NULL;
        write_rect(file, resident->texels.rect, magnified != NULL ? magnified : picture->rows);
        if (picture->palette_size > 0) {
            write_rect(file, resident->palette.rect, picture->palette);
        }
    }
    if (atlas->silhouette.rect.width > 0) {
        guint16 white[256];
        memset(white, 0xFF, sizeof white);
        white[0] = 0;
        write_rect(file, atlas->silhouette.rect, white);
    }
    file_seal(file->data, FILE_TEXTURES, file->len);
    return g_byte_array_free_to_bytes(file);
}

static int compare_largest_first(const void *a, const void *b)
{
    return (int)((const GraphicsTexture *)b)->bytes - (int)((const GraphicsTexture *)a)->bytes;
}

static gboolean report_overflow(const GraphicsFiles *files, const char *scene_path, GError **error)
{
    /* A large sprite or a font lies in several pieces. */
    const GraphicsTexture *textures = (const void *)files->textures->data;
    Budget sums = budget_new();
    g_autoptr(GArray) shares = sums.shares;
    for (guint i = 0; i < files->textures->len; i++) {
        budget_share(&sums, textures[i].path, textures[i].bytes);
    }
    g_autoptr(GString) largest = g_string_new(NULL);
    for (guint i = 0; i < MIN(shares->len, OFFENDERS_SHOWN); i++) {
        const BudgetShare *share = &g_array_index(shares, BudgetShare, i);
        const GraphicsTexture *first = textures;
        while (strcmp(first->path, share->name) != 0) {
            first++;
        }
        g_string_append_printf(largest, "%s%s (", i > 0 ? ", " : "", share->name);
        if (first->bytes == share->bytes) {
            g_string_append_printf(largest, "%u x %u at %u bits, ", first->width, first->height,
                                   first->bits);
        }
        g_string_append_printf(largest, "%u bytes)", (guint)share->bytes);
    }
    return error_set(error,
                     "%s: its textures need %u bytes of VRAM, and the limit is %u%s; the largest "
                     "are %s; lower \"maxSize\" or \"depth\" in their .meta files, or use fewer",
                     scene_path, files->vram_used, files->vram_available,
                     files->vram_used <= files->vram_available
                         ? ", but what is free is in pieces too small for them"
                         : "",
                     largest->str);
}

gboolean atlas_pack(Atlas *atlas, guint screen_width, const char *scene_path, GraphicsFiles *files,
                    GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < atlas->residents->len; i++) {
        Resident *resident = atlas->residents->pdata[i];
        const Picture *picture = resident->picture;
        g_ptr_array_add(items, &resident->texels);
        if (picture->palette_size > 0) {
            g_ptr_array_add(items, &resident->palette);
        }
        guint halfwords = (guint)resident->texels.rect.width * resident->texels.rect.height;
        GraphicsTexture entry = {g_strdup(resident->name), picture->width, picture->height,
                                 picture->bits, 2 * (halfwords + picture->palette_size)};
        g_array_append_val(files->textures, entry);
        files->vram_used += entry.bytes;
    }
    if (atlas->silhouette.rect.width > 0) {
        g_ptr_array_add(items, &atlas->silhouette);
        files->vram_used += 2U * atlas->silhouette.rect.width;
    }
    g_array_sort(files->textures, compare_largest_first);
    files->vram_available = packer_available_bytes(screen_width);
    if (files->vram_used > files->vram_available || !packer_place(items, screen_width)) {
        return report_overflow(files, scene_path, error);
    }
    files->texture_file = write_file(atlas);
    return TRUE;
}

static guint16 palette_attribute(VramRect palette)
{
    return (guint16)(palette.x / PALETTE_ALIGNMENT | palette.y << 6);
}

void atlas_survey(const Atlas *atlas, GArray *places)
{
    for (guint i = 0; i < atlas->residents->len; i++) {
        const Resident *resident = atlas->residents->pdata[i];
        const VramPlace place = {g_strdup(resident->name), resident->texels.rect,
                                 resident->palette.rect, resident->picture->bits};
        g_array_append_val(places, place);
    }
}

/* The fields are those of psx-spx: GPU Rendering Attributes. */
Texture atlas_texture(const Atlas *atlas, const Picture *picture, AtlasUse use)
{
    const Resident *resident = find_resident(atlas, picture, use);
    VramRect at = resident->texels.rect;
    int depth = picture->bits == 4 ? 0 : picture->bits == 8 ? 1 : 2;
    return (Texture){
        .page = (guint16)(at.x / PACKER_PAGE_WIDTH | at.y / PACKER_PAGE_HEIGHT << 4 | depth << 7),
        .palette = palette_attribute(resident->palette.rect),
        .u = (guint8)(at.x % PACKER_PAGE_WIDTH * picture_texels_per_halfword(picture)),
        .v = (guint8)(at.y % PACKER_PAGE_HEIGHT),
        .width = (guint16)(resident->magnified ? tile_size(picture, 0) : picture->width),
        .height = at.height,
    };
}

Material atlas_material(const Atlas *atlas, const MeshSurface *surface, guint8 uv_offset[2])
{
    Texture texture = surface->picture != NULL
                          ? atlas_texture(atlas, surface->picture, ATLAS_FOR_MESHES)
                          : (Texture){0};
    int blend = MAX(surface->blend - BLEND_AVERAGE, 0);
    Material material = {(guint16)surface->flags, 0,
                         (guint16)(texture.page | blend << PAGE_BLEND_SHIFT), texture.palette, 0};
    if (surface->picture != NULL &&
        find_resident(atlas, surface->picture, ATLAS_FOR_MESHES)->cut_out) {
        material.flags |= MATERIAL_CUT_OUT;
        material.silhouette =
            surface->picture->palette_size > 0 ? palette_attribute(atlas->silhouette.rect) : 0;
    }
    const guint corner[2] = {texture.u, texture.v};
    const guint size[2] = {texture.width, texture.height};
    for (int axis = 0; axis < 2; axis++) {
        uv_offset[axis] = surface->windowed[axis] ? 0 : (guint8)corner[axis];
        if (surface->windowed[axis]) {
            guint mask = (TILE_PAGE - size[axis]) / 8;
            material.window |= (mask | corner[axis] / 8 << 10) << 5 * axis;
        }
    }
    return material;
}
