/* The components that are drawn in 3D, and those that light them. */
#pragma once

#include "project/field.h"

typedef enum LightMode { LIGHT_MODE_AUTO, LIGHT_MODE_BAKED, LIGHT_MODE_LIVE } LightMode;

typedef struct LightSource {
    int line;
    int kind; /* a LightKind */
    double color[3], intensity, range;
    int mode; /* a LightMode */
    bool shadows;
} LightSource;

typedef struct LodSource {
    int line;
    double distance;
    const Asset *mesh;
    double detail;
} LodSource;

typedef struct RendererSource {
    int line;
    const Asset *mesh, *material;
    bool visible, fog;
    double tint[3];
    double order_bias, draw_distance;
    FieldList lods; /* LodSource */
    double scroll_u, scroll_v;
    bool bake, cast_shadows;
    double bake_detail;
} RendererSource;

typedef struct FogSource {
    int line;
    double color[3], start, end;
} FogSource;

typedef struct SkySource {
    int line;
    double top[3], horizon[3], bottom[3];
    const Asset *picture;
    int repeat;
    double picture_bottom, picture_top;
} SkySource;

/* A picture cut into equal frames. */
typedef struct SheetSource {
    int columns, rows, frames;
} SheetSource;

typedef struct BillboardSource {
    int line;
    const Asset *picture;
    double width, height;
    bool standing, visible, fog;
    double tint[3];
    int blend; /* a Blend */
    double order_bias;
    SheetSource sheet;
    int frame;
    double fps;
    bool loop;
} BillboardSource;

typedef struct ParticlesSource {
    int line;
    const Asset *picture;
    SheetSource sheet;
    int blend; /* a Blend */
    int limit, burst;
    double rate, life, speed, spread, area[3], gravity, drag, variation;
    double size, end_size, color[3], end_color[3];
    double order_bias;
} ParticlesSource;

typedef struct ShadowSource {
    int line;
    double radius, reach;
} ShadowSource;

extern const Field renderer_fields[], light_fields[], fog_fields[], sky_fields[],
    billboard_fields[], particles_fields[], shadow_fields[];

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define VISUAL_COMPONENTS(ENTRY)                                                                   \
    ENTRY("MeshRenderer", COMPONENT_RENDERER, RendererSource, renderer_fields, make_renderer,      \
          "Draws a model.")                                                                        \
    ENTRY("Light", COMPONENT_LIGHT, LightSource, light_fields, make_light,                         \
          "Lights every material that is not unlit. A scene with no light is drawn unlit.")        \
    ENTRY("Fog", COMPONENT_FOG, FogSource, fog_fields, make_fog,                                   \
          "Fades the scene to a colour with distance. The first active one counts.")               \
    ENTRY("Sky", COMPONENT_SKY, SkySource, sky_fields, make_sky,                                   \
          "A gradient and a panorama behind all else. The first active one counts.")               \
    ENTRY("Billboard", COMPONENT_BILLBOARD, BillboardSource, billboard_fields, make_billboard,     \
          "An unlit picture in the world that always faces the camera.")                           \
    ENTRY("Particles", COMPONENT_PARTICLES, ParticlesSource, particles_fields, make_particles,     \
          "Throws small pictures along the object's +Y, steadily or in bursts.")                   \
    ENTRY("Shadow", COMPONENT_SHADOW, ShadowSource, shadow_fields, make_shadow,                    \
          "A round shadow on whatever mesh lies below the object.")
