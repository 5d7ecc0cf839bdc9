/* The "settings" of each kind of asset's .meta file, and the contents of a material.
 *
 * The cache hashes their bytes, so import/record.c must know of each pointer among them. */
#pragma once

#include <stdbool.h>

typedef enum PictureDepth {
    PICTURE_DEPTH_AUTO,
    PICTURE_DEPTH_4,
    PICTURE_DEPTH_8,
    PICTURE_DEPTH_15,
} PictureDepth;

typedef enum PictureDither {
    PICTURE_DITHER_AUTO,
    PICTURE_DITHER_ON,
    PICTURE_DITHER_OFF,
} PictureDither;

enum { PICTURE_FLAT_WHOLE = 4096 };

typedef struct PictureSettings {
    int max_size;        /* texels on the longer side: 8 to 256, by default 256 */
    int depth;           /* a PictureDepth */
    int dither;          /* a PictureDither */
    double alpha_cutoff; /* less alpha than this is cut out: 0 to 1, by default 0.5 */
    /* No setting: the build notes the most pixels that the picture covers where it is drawn flat,
     * or PICTURE_FLAT_WHOLE. Both are 0 if it never is. */
    int flat_size[2];
} PictureSettings;

typedef struct ModelSettings {
    double scale;
    double smooth_angle;   /* in degrees; 0 keeps the file's normals */
    int triangles;         /* simplify to at most this many; 0 keeps them all */
    const char *leave_out; /* interned, or NULL */
} ModelSettings;

typedef struct SoundSettings {
    int sample_rate;
    bool loop;
    bool streaming;
} SoundSettings;

typedef enum FontSet {
    FONT_SET_DIGITS,
    FONT_SET_ASCII,
    FONT_SET_LATIN_1,
    FONT_SET_LATIN_EXTENDED,
    FONT_SET_GREEK,
    FONT_SET_CYRILLIC,
    FONT_SET_KANA,
} FontSet;

typedef struct FontSettings {
    int size;
    int outline, shadow;
    int sets; /* a bit for each FontSet */
    bool smooth;
} FontSettings;

/* After BLEND_OPAQUE, in the order of the GPU's modes. */
typedef enum Blend {
    BLEND_OPAQUE,
    BLEND_AVERAGE,
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_ADD_QUARTER,
} Blend;
#define BLEND_NAMES "opaque", "average", "add", "subtract", "addQuarter"

/* How a surface looks, apart from its texture. */
typedef struct MaterialStyle {
    double tint[3]; /* as on the screen (sRGB), 0 to 1 */
    bool unlit;
    bool two_sided;
    int blend; /* a Blend */
} MaterialStyle;
