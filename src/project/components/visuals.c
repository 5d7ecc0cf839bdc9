#include "project/components/visuals.h"

#include "format/limits.h"

#define BLEND_FIELD(owner, default_json)                                                           \
    FIELD("blend", FIELD_CHOICE, owner, blend, default_json,                                       \
          "How it mixes with what is behind it."),                                                 \
        FIELD_AMONG(BLEND_NAMES)
#define ORDER_BIAS_FIELD(owner)                                                                    \
    FIELD(                                                                                         \
        "orderBias", FIELD_NUMBER, owner, order_bias, "0",                                         \
        "Sorts it as if it were this many metres nearer, so that it shows over what it lies on."), \
        FIELD_RANGE(-100, 100)
#define TINT_FIELD(owner)                                                                          \
    FIELD("tint", FIELD_COLOR, owner, tint, "[1, 1, 1]", "Multiplies its colours."),               \
        FIELD_RANGE(0, 1)
#define VISIBLE_FIELD(owner)                                                                       \
    FIELD("visible", FIELD_BOOL, owner, visible, "true",                                           \
          "Whether it is drawn, until Renderer.SetVisible says otherwise.")
#define FOG_FIELD(owner) FIELD("fog", FIELD_BOOL, owner, fog, "true", "Whether fog hides it.")
#define SHEET_FIELDS(owner)                                                                        \
    FIELD(NULL, FIELD_INLINE, owner, sheet, "{}", "How the picture is cut into frames."),          \
        .fields = sheet_fields

const Field light_fields[] = {
    {FIELD("type", FIELD_CHOICE, LightSource, kind, "\"directional\"",
           "Directional light shines down the object's -Z; ambient light comes from all around; a "
           "point light shines from the object's position."),
     FIELD_AMONG("directional", "ambient", "point")},
    {FIELD("color", FIELD_COLOR, LightSource, color, "[1, 1, 1]", "The light's colour."),
     FIELD_RANGE(0, 1)},
    {FIELD("intensity", FIELD_NUMBER, LightSource, intensity, "1", "Multiplies the colour."),
     FIELD_RANGE(0, LIMIT_LIGHT_INTENSITY)},
    {FIELD("range", FIELD_NUMBER, LightSource, range, "8",
           "The metres at which a point light has faded to nothing."),
     FIELD_RANGE(0.1, LIMIT_LIGHT_RANGE)},
    {FIELD("mode", FIELD_CHOICE, LightSource, mode, "\"auto\"",
           "A baked light is painted into static objects by the build; a live one lights them each "
           "frame, without shadows. Auto is live if the object is spawned or starts inactive, or "
           "is not static and has a script on it or above it."),
     FIELD_AMONG("auto", "baked", "live")},
    {FIELD("shadows", FIELD_BOOL, LightSource, shadows, "true",
           "Whether it casts shadows when baked. Those of ambient light darken corners.")},
    {0},
};

static const Field lod_fields[] = {
    {FIELD("distance", FIELD_NUMBER, LodSource, distance, NULL,
           "The metres from the camera to the model's middle at which this level takes over."),
     FIELD_RANGE(0, 8192)},
    {FIELD("mesh", FIELD_ASSET, LodSource, mesh, "null",
           "The model to draw. Without one, the build simplifies the renderer's own."),
     .assets = 1 << ASSET_MODEL},
    {FIELD("detail", FIELD_NUMBER, LodSource, detail, "0.4",
           "Without a mesh: the share to keep of the triangles of the level before."),
     FIELD_RANGE(0.01, 1)},
    {0},
};

const Field renderer_fields[] = {
    {FIELD("mesh", FIELD_ASSET, RendererSource, mesh, NULL, "The model to draw."),
     .assets = 1 << ASSET_MODEL},
    {FIELD(
         "material", FIELD_ASSET, RendererSource, material, "null",
         "Takes the place of all the model's own materials. A picture stands for a plain material "
         "with that texture."),
     .assets = 1 << ASSET_MATERIAL | 1 << ASSET_PICTURE},
    {VISIBLE_FIELD(RendererSource)},
    {TINT_FIELD(RendererSource)},
    {FOG_FIELD(RendererSource)},
    {ORDER_BIAS_FIELD(RendererSource)},
    {FIELD("lods", FIELD_LIST, RendererSource, lods, "[]",
           "Meshes with less detail, from near to far."),
     FIELD_OF(LodSource, lod_fields), .item_name = "level", .most_items = 16},
    {FIELD("drawDistance", FIELD_NUMBER, RendererSource, draw_distance, "0",
           "The metres beyond which it is not drawn; 0 for no such limit."),
     FIELD_RANGE(0, 8192)},
    {FIELD("scrollU", FIELD_NUMBER, RendererSource, scroll_u, "0",
           "Slides its textures across, in pictures a second. They must be 8, 16, 32, 64 or 128 "
           "texels that way."),
     FIELD_RANGE(-16, 16)},
    {FIELD("scrollV", FIELD_NUMBER, RendererSource, scroll_v, "0", "The same, up and down."),
     FIELD_RANGE(-16, 16)},
    {FIELD("bake", FIELD_BOOL, RendererSource, bake, "true",
           "On a static object: gives it a copy of the mesh with the light painted in. Turn it off "
           "to let many objects share one mesh, lit live.")},
    {FIELD("bakeDetail", FIELD_NUMBER, RendererSource, bake_detail, "1",
           "Baking cuts faces down to about this many metres where the light changes."),
     FIELD_RANGE(0.1, 512)},
    {FIELD("castShadows", FIELD_BOOL, RendererSource, cast_shadows, "true",
           "On a static object: whether it blocks baked light.")},
    {0},
};

const Field fog_fields[] = {
    {FIELD("color", FIELD_COLOR, FogSource, color, "[0.6, 0.65, 0.7]",
           "The fog's colour, which also takes the place of the scene's background."),
     FIELD_RANGE(0, 1)},
    {FIELD("start", FIELD_NUMBER, FogSource, start, "10", "The metres ahead at which it begins."),
     FIELD_RANGE(0, LIMIT_FOG_DISTANCE)},
    {FIELD("end", FIELD_NUMBER, FogSource, end, "40",
           "The metres at which it hides everything. Nothing beyond is drawn."),
     FIELD_RANGE(0.1, LIMIT_FOG_DISTANCE)},
    {0},
};

const Field sky_fields[] = {
    {FIELD("top", FIELD_COLOR, SkySource, top, "[0.2, 0.4, 0.85]", "The colour overhead."),
     FIELD_RANGE(0, 1)},
    {FIELD("horizon", FIELD_COLOR, SkySource, horizon, "[0.6, 0.65, 0.7]",
           "The colour at the horizon. Give fog the same."),
     FIELD_RANGE(0, 1)},
    {FIELD("bottom", FIELD_COLOR, SkySource, bottom, "[0.6, 0.65, 0.7]",
           "The colour straight down."),
     FIELD_RANGE(0, 1)},
    {FIELD("picture", FIELD_ASSET, SkySource, picture, "null",
           "A panorama that runs round the horizon. The gradient shows where it is cut out."),
     .assets = 1 << ASSET_PICTURE},
    {FIELD("repeat", FIELD_INTEGER, SkySource, repeat, "4",
           "How many times the picture goes round."),
     FIELD_RANGE(1, 16)},
    {FIELD("pictureBottom", FIELD_NUMBER, SkySource, picture_bottom, "0",
           "The degrees above the horizon of the picture's lower edge."),
     FIELD_RANGE(-90, 90)},
    {FIELD("pictureTop", FIELD_NUMBER, SkySource, picture_top, "40", "Those of its upper edge."),
     FIELD_RANGE(-90, 90)},
    {0},
};

static const Field sheet_fields[] = {
    {FIELD("columns", FIELD_INTEGER, SheetSource, columns, "1", "Frames across the picture."),
     FIELD_RANGE(1, 64)},
    {FIELD("rows", FIELD_INTEGER, SheetSource, rows, "1", "Frames down the picture."),
     FIELD_RANGE(1, 64)},
    {FIELD("frames", FIELD_INTEGER, SheetSource, frames, "0",
           "How many of them are used, row by row; 0 for all."),
     FIELD_RANGE(0, 4096)},
    {0},
};

const Field billboard_fields[] = {
    {FIELD("picture", FIELD_ASSET, BillboardSource, picture, NULL,
           "The picture, or a sheet of frames."),
     .assets = 1 << ASSET_PICTURE},
    {FIELD("width", FIELD_NUMBER, BillboardSource, width, "0",
           "In metres; 0 keeps a frame's proportions."),
     FIELD_RANGE(0, 256)},
    {FIELD("height", FIELD_NUMBER, BillboardSource, height, "1", "In metres."),
     FIELD_RANGE(0.01, 256)},
    {FIELD("standing", FIELD_BOOL, BillboardSource, standing, "false",
           "Stands upright on the object's position, like a tree. Otherwise it is centred there, "
           "square to the view.")},
    {VISIBLE_FIELD(BillboardSource)},
    {TINT_FIELD(BillboardSource)},
    {BLEND_FIELD(BillboardSource, "\"opaque\"")},
    {FOG_FIELD(BillboardSource)},
    {ORDER_BIAS_FIELD(BillboardSource)},
    {SHEET_FIELDS(BillboardSource)},
    {FIELD("frame", FIELD_INTEGER, BillboardSource, frame, "0",
           "The frame that it starts with; the first is 0."),
     FIELD_RANGE(0, 4095)},
    {FIELD("fps", FIELD_NUMBER, BillboardSource, fps, "10", "Frames a second; 0 stays on one."),
     FIELD_RANGE(0, LIMIT_BILLBOARD_FPS)},
    {FIELD("loop", FIELD_BOOL, BillboardSource, loop, "true",
           "Starts again after the last frame, instead of staying on it.")},
    {0},
};

const Field particles_fields[] = {
    {FIELD("picture", FIELD_ASSET, ParticlesSource, picture, "null",
           "What a particle looks like; a sheet plays once over its life. Without one it is a "
           "square."),
     .assets = 1 << ASSET_PICTURE},
    {SHEET_FIELDS(ParticlesSource)},
    {BLEND_FIELD(ParticlesSource, "\"add\"")},
    {FIELD("limit", FIELD_INTEGER, ParticlesSource, limit, "32",
           "The most that live at once. One more takes the place of the oldest."),
     FIELD_RANGE(1, LIMIT_PARTICLES)},
    {FIELD("rate", FIELD_NUMBER, ParticlesSource, rate, "10",
           "Particles a second; 0 for bursts alone."),
     FIELD_RANGE(0, LIMIT_PARTICLE_RATE)},
    {FIELD("burst", FIELD_INTEGER, ParticlesSource, burst, "0",
           "How many it throws at once when it first appears."),
     FIELD_RANGE(0, LIMIT_PARTICLES)},
    {FIELD("life", FIELD_NUMBER, ParticlesSource, life, "1", "The seconds that each lasts."),
     FIELD_RANGE(0.05, 30)},
    {FIELD("speed", FIELD_NUMBER, ParticlesSource, speed, "2", "Metres a second, at birth."),
     FIELD_RANGE(0, 100)},
    {FIELD("spread", FIELD_NUMBER, ParticlesSource, spread, "25",
           "The most degrees from the object's +Y; 180 is all round."),
     FIELD_RANGE(0, 180)},
    {FIELD("area", FIELD_VECTOR, ParticlesSource, area, "[0, 0, 0]",
           "The size of a box about the object, anywhere in which they are born."),
     FIELD_RANGE(0, 256)},
    {FIELD("gravity", FIELD_NUMBER, ParticlesSource, gravity, "0",
           "Metres a second that they gain downwards each second."),
     FIELD_RANGE(-100, 100)},
    {FIELD("drag", FIELD_NUMBER, ParticlesSource, drag, "0",
           "How fast they lose speed: at 1, about two thirds of it in a second."),
     FIELD_RANGE(0, 15)},
    {FIELD("variation", FIELD_NUMBER, ParticlesSource, variation, "0.3",
           "The share by which a particle's speed and life may fall short, at random."),
     FIELD_RANGE(0, 0.9)},
    {FIELD("size", FIELD_NUMBER, ParticlesSource, size, "0.2", "Metres across, at birth."),
     FIELD_RANGE(0, 32)},
    {FIELD("endSize", FIELD_NUMBER, ParticlesSource, end_size, "0.05", "Metres across, at death."),
     FIELD_RANGE(0, 32)},
    {FIELD("color", FIELD_COLOR, ParticlesSource, color, "[1, 1, 1]", "The colour at birth."),
     FIELD_RANGE(0, 1)},
    {FIELD("endColor", FIELD_COLOR, ParticlesSource, end_color, "[0.3, 0.3, 0.3]",
           "The colour at death. Added black is invisible."),
     FIELD_RANGE(0, 1)},
    {ORDER_BIAS_FIELD(ParticlesSource)},
    {0},
};

const Field shadow_fields[] = {
    {FIELD("radius", FIELD_NUMBER, ShadowSource, radius, "0.4",
           "In metres, on the ground. It shrinks as the object rises."),
     FIELD_RANGE(0.01, 16)},
    {FIELD("reach", FIELD_NUMBER, ShadowSource, reach, "10",
           "How many metres below the object the ground may be."),
     FIELD_RANGE(0.1, 256)},
    {0},
};
