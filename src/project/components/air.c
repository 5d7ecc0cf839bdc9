#include "project/components/air.h"

const Field light_fields[] = {
    {FIELD("type", FIELD_CHOICE, LightSource, kind, "\"directional\"",
           "Directional light shines down the object's -Z; ambient light comes from all around."),
     FIELD_AMONG("directional", "ambient")},
    {FIELD("color", FIELD_COLOR, LightSource, color, "[1, 1, 1]", "The light's colour."),
     FIELD_RANGE(0, 1)},
    {FIELD("intensity", FIELD_NUMBER, LightSource, intensity, "1", "Multiplies the colour."),
     FIELD_RANGE(0, 4)},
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
    {0},
};

const Field fog_fields[] = {{0}};

const Field sky_fields[] = {{0}};

const Field billboard_fields[] = {{0}};

const Field particles_fields[] = {{0}};

const Field shadow_fields[] = {{0}};
