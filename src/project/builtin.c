#include "project/builtin.h"

static const struct {
    const char *name, *path, *collider;
} shapes[BUILTIN_COUNT] = {
    [BUILTIN_CUBE] = {"Cube", "Builtin/Cube", "box"},
    [BUILTIN_PLANE] = {"Plane", "Builtin/Plane", "mesh"},
    [BUILTIN_RAMP] = {"Ramp", "Builtin/Ramp", "mesh"},
    [BUILTIN_CYLINDER] = {"Cylinder", "Builtin/Cylinder", "mesh"},
    [BUILTIN_SPHERE] = {"Sphere", "Builtin/Sphere", "sphere"},
};

const char *builtin_name(Builtin shape)
{
    return shapes[shape].name;
}

Asset *builtin_asset(Builtin shape, guint index)
{
    Asset *asset = g_new0(Asset, 1);
    asset->index = index;
    asset->kind = ASSET_MODEL;
    asset->path = g_strdup(shapes[shape].path);
    asset->stem = g_strdup(shapes[shape].name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, asset->path, -1);
    g_strlcpy(asset->guid, digest, sizeof asset->guid);
    return asset;
}

json_t *builtin_object(Builtin shape)
{
    return json_pack("{ss s{s{ss} s{ss}}}", "name", shapes[shape].name, "components",
                     "MeshRenderer", "mesh", shapes[shape].path, "Collider", "shape",
                     shapes[shape].collider);
}
