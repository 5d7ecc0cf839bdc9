/* The kinds of asset, their files' extensions, and their import settings. */
#include "project/field.h"

static const Field model_settings[] = {
    {FIELD("scale", FIELD_NUMBER, ModelSettings, scale, "1", "Multiplies the model's size."),
     FIELD_RANGE(0.00001, 100000)},
    {FIELD("triangles", FIELD_INTEGER, ModelSettings, triangles, "0",
           "Simplifies the model to at most this many triangles; 0 keeps them all."),
     FIELD_RANGE(0, 1000000)},
    {FIELD("smoothAngle", FIELD_NUMBER, ModelSettings, smooth_angle, "0",
           "Shades smoothly across edges that bend by at most this many degrees, which also draws "
           "faster; 0 keeps the file's own shading."),
     FIELD_RANGE(0, 180)},
    {FIELD("leaveOut", FIELD_TEXT, ModelSettings, leave_out, "\"\"",
           "Parts to leave out, with all below them: names with commas between, in which `*` "
           "stands for any text.")},
    {0},
};

static const Field picture_settings[] = {
    {FIELD("maxSize", FIELD_INTEGER, PictureSettings, max_size, "256",
           "A picture with a longer side is scaled down to this many texels. At 256, sprites and "
           "the UI still get all of theirs."),
     FIELD_RANGE(8, 256)},
    {FIELD(
         "depth", FIELD_CHOICE, PictureSettings, depth, "\"auto\"",
         "Bits for each texel: 16 colours, 256, or 32,768. Auto takes the fewest that look right."),
     FIELD_AMONG("auto", "4", "8", "15")},
    {FIELD("dither", FIELD_CHOICE, PictureSettings, dither, "\"auto\"",
           "Trades bands of colour for grain. Auto leaves pixel art and swatches alone."),
     FIELD_AMONG("auto", "on", "off")},
    {FIELD("alphaCutoff", FIELD_NUMBER, PictureSettings, alpha_cutoff, "0.5",
           "Texels with less alpha are cut out."),
     FIELD_RANGE(0, 1)},
    {0},
};

static const Field sound_settings[] = {
    {FIELD("sampleRate", FIELD_INTEGER, SoundSettings, sample_rate, "22050",
           "In hertz, for a resident clip. Half the rate takes half the sound RAM."),
     FIELD_AMONG("11025", "22050", "44100")},
    {FIELD("loop", FIELD_BOOL, SoundSettings, loop, "false", "Encodes a resident clip to loop.")},
    {FIELD("streaming", FIELD_BOOL, SoundSettings, streaming, "false",
           "Makes it a music track, streamed from the disc as CD-XA.")},
    {0},
};

static const Field font_settings[] = {
    {FIELD("size", FIELD_INTEGER, FontSettings, size, "12",
           "Pixels to the em, as a drawing program counts a font's size."),
     FIELD_RANGE(6, 64)},
    {FIELD("smooth", FIELD_BOOL, FontSettings, smooth, "true",
           "Softens the edges. Turn it off for a pixel font.")},
    {FIELD("outline", FIELD_INTEGER, FontSettings, outline, "0",
           "Pixels of black around each letter."),
     FIELD_RANGE(0, 4)},
    {FIELD("shadow", FIELD_INTEGER, FontSettings, shadow, "0",
           "Pixels by which a black shadow falls down and to the right."),
     FIELD_RANGE(0, 4)},
    {FIELD("sets", FIELD_CHOICES, FontSettings, sets, "[\"digits\"]",
           "Characters to bring besides those in a scene's texts and scripts. Digits come with the "
           "signs that numbers and times are written with."),
     FIELD_AMONG("digits", "ascii", "latin1", "latinExtended", "greek", "cyrillic", "kana")},
    {0},
};

static const Field no_settings[] = {{0}};

#define EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

const AssetType asset_types[ASSET_KIND_COUNT] = {
    [ASSET_MODEL] = {"model", EXTENSIONS("gltf", "glb", "obj", "fbx"), model_settings, 512},
    [ASSET_PICTURE] = {"picture", EXTENSIONS("png", "jpg", "jpeg", "tga", "bmp"), picture_settings,
                       1024},
    [ASSET_SOUND] = {"sound", EXTENSIONS("wav", "flac", "ogg", "oga", "opus", "mp3", "aif", "aiff"),
                     sound_settings, 2048},
    [ASSET_SCRIPT] = {"script", EXTENSIONS("lua"), no_settings, 4},
    [ASSET_MATERIAL] = {"material", EXTENSIONS("mat"), no_settings, DOCUMENT_MOST_MEGABYTES},
    [ASSET_FONT] = {"font", EXTENSIONS("ttf", "otf"), font_settings, 128},
    [ASSET_PREFAB] = {"prefab", EXTENSIONS("prefab"), no_settings, DOCUMENT_MOST_MEGABYTES},
    [ASSET_SCENE] = {"scene", EXTENSIONS("scene"), no_settings, DOCUMENT_MOST_MEGABYTES},
};
