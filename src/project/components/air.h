#pragma once

#include "project/field.h"

typedef struct LightSource {
    int line;
    int kind; /* a LightKind */
    double color[3], intensity;
} LightSource;

typedef struct RendererSource {
    int line;
    const Asset *mesh, *material;
} RendererSource;

typedef struct FogSource {
    int line;
} FogSource;

typedef struct SkySource {
    int line;
} SkySource;

typedef struct BillboardSource {
    int line;
} BillboardSource;

typedef struct ParticlesSource {
    int line;
} ParticlesSource;

typedef struct ShadowSource {
    int line;
} ShadowSource;

extern const Field renderer_fields[], light_fields[], fog_fields[], sky_fields[],
    billboard_fields[], particles_fields[], shadow_fields[];

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define AIR_COMPONENTS(ENTRY)                                                                      \
    ENTRY("MeshRenderer", COMPONENT_RENDERER, RendererSource, renderer_fields, make_renderer,      \
          "Draws a model.")                                                                        \
    ENTRY("Light", COMPONENT_LIGHT, LightSource, light_fields, make_light,                         \
          "Lights every material that is not unlit. A scene with no light is drawn unlit.")        \
    ENTRY("Fog", COMPONENT_FOG, FogSource, fog_fields, make_fog, "")                               \
    ENTRY("Sky", COMPONENT_SKY, SkySource, sky_fields, make_sky, "")                               \
    ENTRY("Billboard", COMPONENT_BILLBOARD, BillboardSource, billboard_fields, make_billboard, "") \
    ENTRY("Particles", COMPONENT_PARTICLES, ParticlesSource, particles_fields, make_particles, "") \
    ENTRY("Shadow", COMPONENT_SHADOW, ShadowSource, shadow_fields, make_shadow, "")
