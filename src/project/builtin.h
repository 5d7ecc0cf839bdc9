/* The shapes that every project has, for blocking out a level. They are models with no file, which
 * scenes refer to as "Builtin/Cube" and so on. */
#pragma once

#include "project/assets.h"
#include "project/document.h"

typedef enum Builtin {
    BUILTIN_CUBE,
    BUILTIN_PLANE,
    BUILTIN_RAMP,
    BUILTIN_CYLINDER,
    BUILTIN_SPHERE,
    BUILTIN_COUNT,
} Builtin;

/* Such as "Cube". */
const char *builtin_name(Builtin shape);

/* Its GUID is the same in every project. The caller frees it as any other. */
Asset *builtin_asset(Builtin shape, guint index);

/* A new object of a scene that draws the shape, with a collider that fits it. */
json_t *builtin_object(Builtin shape);
