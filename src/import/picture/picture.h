/* Pictures, from PNG, JPEG, TGA or BMP to the texels that go to VRAM.
 *
 * A colour is the GPU's: five bits each of red, green and blue, from bit 0 up. A cut-out texel is
 * 0. Every other one has bit 15 set, which keeps black opaque and lets one picture serve opaque and
 * blended materials alike. */
#pragma once

#include <glib.h>

#include "import/job.h"
#include "import/picture/raster.h"
#include "project/import_settings.h"

enum {
    PICTURE_MAX_SIZE = 256, /* a texture page */
    PICTURE_OPAQUE = 0x8000,
};

/* What a picture inside a model is imported with. */
#define PICTURE_DEFAULTS ((PictureSettings){.max_size = PICTURE_MAX_SIZE, .alpha_cutoff = 0.5})

typedef struct Picture {
    guint width, height; /* in texels */
    guint bits;          /* 4, 8 or 15 */
    guint palette_size;  /* the colours in use; none at 15 bits */
    const guint16 *palette;
    const guint16 *rows;   /* of picture_stride halfwords each, the leftmost texel lowest */
    GVariant *artifact;    /* holds the two arrays */
    struct Picture *whole; /* at the size for drawing flat, if that is another; or NULL */
} Picture;

/* Returns the artifact. */
GBytes *picture_import(ImportJob *job, const PictureSettings *settings, GError **error);

/* The same from pixels that are already decoded. */
GBytes *picture_compile(const Raster *source, const PictureSettings *settings);

/* Returns NULL if `artifact` is damaged. */
Picture *picture_load(GBytes *artifact);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

/* A picture like `shape`, from rows of one texel to a halfword, `stride` apart. */
Picture *picture_from_texels(const Picture *shape, const guint16 *texels, guint stride);
Picture *picture_crop(const Picture *picture, guint x, guint y, guint width, guint height);

/* What sprites and the UI draw. */
static inline const Picture *picture_flat(const Picture *picture)
{
    return picture->whole != NULL ? picture->whole : picture;
}

static inline guint picture_texels_per_halfword(const Picture *picture)
{
    return 16 / picture->bits;
}

static inline guint picture_stride(const Picture *picture)
{
    guint texels = picture_texels_per_halfword(picture);
    return (picture->width + texels - 1) / texels;
}

/* A texel as it is stored: an index into the palette, or at 15 bits a colour. */
guint16 picture_texel(const Picture *picture, guint x, guint y);
guint16 picture_color(const Picture *picture, guint x, guint y);

gboolean picture_has_cut_out(const Picture *picture);

/* A TIM file. As other tools expect, only black has bit 15 set there. */
GBytes *picture_to_tim(const Picture *picture);
