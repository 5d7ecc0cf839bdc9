#include "pipeline/graphics/atlas.h"

#include <string.h>

#include "pipeline/graphics/packer.h"
#include "pipeline/graphics/tile.h"
#include "project/error.h"

enum { PALETTE_ALIGNMENT = 16, OFFENDERS_SHOWN = 5 };

typedef struct Texture {
    const Picture *picture;
    char *name;
    PackerItem texels, palette;
} Texture;

struct Atlas {
    GPtrArray *textures;
    GHashTable *by_address, *by_contents;
};

static void texture_free(void *data)
{
    Texture *texture = data;
    g_free(texture->name);
    g_free(texture);
}

Atlas *atlas_new(void)
{
    Atlas *atlas = g_new(Atlas, 1);
    atlas->textures = g_ptr_array_new_with_free_func(texture_free);
    atlas->by_address = g_hash_table_new(NULL, NULL);
    atlas->by_contents =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    g_ptr_array_unref(atlas->textures);
    g_hash_table_unref(atlas->by_address);
    g_hash_table_unref(atlas->by_contents);
    g_free(atlas);
}

static Texture *texture_new(const Picture *picture, const char *name)
{
    guint packed = picture_texels_per_halfword(picture);
    VramRect texels = {.width = (guint16)((tile_size(picture, 0) + packed - 1) / packed),
                       .height = (guint16)tile_size(picture, 1)};
    VramRect palette = {.width = (guint16)picture->palette_size, .height = 1};
    Texture *texture = g_new(Texture, 1);
    *texture = (Texture){picture,
                         g_strdup(name),
                         {texels, 1, 1, TILE_PAGE / packed},
                         {palette, PALETTE_ALIGNMENT, 1, VRAM_WIDTH}};
    return texture;
}

void atlas_add(Atlas *atlas, const Picture *picture, const char *name)
{
    if (g_hash_table_contains(atlas->by_address, picture)) {
        return;
    }
    g_autoptr(GBytes) contents = g_variant_get_data_as_bytes(picture->artifact);
    Texture *texture = g_hash_table_lookup(atlas->by_contents, contents);
    if (texture == NULL) {
        texture = texture_new(picture, name);
        g_ptr_array_add(atlas->textures, texture);
        g_hash_table_insert(atlas->by_contents, g_steal_pointer(&contents), texture);
    }
    g_hash_table_insert(atlas->by_address, (void *)picture, texture);
}

/* A window starts at a multiple of its size within its page. */
void atlas_align(Atlas *atlas, const Surface *surface)
{
    Texture *texture = g_hash_table_lookup(atlas->by_address, surface->picture);
    if (surface->windowed[0]) {
        texture->texels.align_x = MIN(texture->texels.rect.width, PACKER_PAGE_WIDTH);
    }
    if (surface->windowed[1]) {
        texture->texels.align_y = texture->texels.rect.height;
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
    for (guint i = 0; i < atlas->textures->len; i++) {
        const Texture *texture = atlas->textures->pdata[i];
        const Picture *picture = texture->picture;
        g_autofree guint16 *magnified = MIN(picture->width, picture->height) < TILE_LEAST_SIZE
                                            ? magnify(picture, texture->texels.rect)
                                            : NULL;
        write_rect(file, texture->texels.rect, magnified != NULL ? magnified : picture->rows);
        if (picture->palette_size > 0) {
            write_rect(file, texture->palette.rect, picture->palette);
        }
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
    g_autoptr(GString) largest = g_string_new(NULL);
    for (guint i = 0; i < MIN(files->textures->len, OFFENDERS_SHOWN); i++) {
        const GraphicsTexture *texture = &g_array_index(files->textures, GraphicsTexture, i);
        g_string_append_printf(largest, "%s%s (%u x %u at %u bits, %u bytes)", i > 0 ? ", " : "",
                               texture->path, texture->width, texture->height, texture->bits,
                               texture->bytes);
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
    for (guint i = 0; i < atlas->textures->len; i++) {
        Texture *texture = atlas->textures->pdata[i];
        const Picture *picture = texture->picture;
        g_ptr_array_add(items, &texture->texels);
        if (picture->palette_size > 0) {
            g_ptr_array_add(items, &texture->palette);
        }
        guint halfwords = (guint)texture->texels.rect.width * texture->texels.rect.height;
        GraphicsTexture entry = {g_strdup(texture->name), picture->width, picture->height,
                                 picture->bits, 2 * (halfwords + picture->palette_size)};
        g_array_append_val(files->textures, entry);
        files->vram_used += entry.bytes;
    }
    g_array_sort(files->textures, compare_largest_first);
    files->vram_available = packer_available_bytes(screen_width);
    if (files->vram_used > files->vram_available || !packer_place(items, screen_width)) {
        return report_overflow(files, scene_path, error);
    }
    files->texture_file = write_file(atlas);
    return TRUE;
}

/* The fields are those of psx-spx: GPU Rendering Attributes. */
Material atlas_material(const Atlas *atlas, const Surface *surface, guint8 uv_offset[2])
{
    guint blend = (guint)MAX(surface->blend - BLEND_AVERAGE, 0);
    Material material = {.flags = surface->flags, .page = (guint16)(blend << 5)};
    uv_offset[0] = uv_offset[1] = 0;
    if (surface->picture == NULL) {
        return material;
    }
    const Picture *picture = surface->picture;
    const Texture *texture = g_hash_table_lookup(atlas->by_address, picture);
    VramRect at = texture->texels.rect;
    guint depth = picture->bits == 4 ? 0 : picture->bits == 8 ? 1 : 2;
    material.page |=
        (guint16)(at.x / PACKER_PAGE_WIDTH | at.y / PACKER_PAGE_HEIGHT << 4 | (int)depth << 7);
    material.palette =
        (guint16)(texture->palette.rect.x / PALETTE_ALIGNMENT | texture->palette.rect.y << 6);

    const guint corner[2] = {at.x % PACKER_PAGE_WIDTH * picture_texels_per_halfword(picture),
                             at.y % PACKER_PAGE_HEIGHT};
    for (int axis = 0; axis < 2; axis++) {
        if (surface->windowed[axis]) {
            guint mask = (TILE_PAGE - tile_size(picture, axis)) / 8;
            material.window |= (mask | corner[axis] / 8 << 10) << 5 * axis;
        } else {
            uv_offset[axis] = (guint8)corner[axis];
        }
    }
    return material;
}
