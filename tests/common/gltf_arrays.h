/* The arrays of a glTF file that a test or a benchmark writes. */
#pragma once

#include <glib.h>

enum { GLTF_SHORT = 5123, GLTF_FLOAT = 5126 };

typedef struct GltfArray {
    const char *type; /* such as "VEC3" */
    guint count, component;
    const void *data;
    guint size;
} GltfArray;

/* The last three members of a GltfArray. */
#define GLTF_NUMBERS(component, type, ...)                                                         \
    component, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define GLTF_FLOATS(...) GLTF_NUMBERS(GLTF_FLOAT, float, __VA_ARGS__)
#define GLTF_SHORTS(...) GLTF_NUMBERS(GLTF_SHORT, guint16, __VA_ARGS__)

/* The file's members "bufferViews", "accessors" and "buffers", a line each, for test_write_json.
 * Each array's accessor has the array's index. */
char *gltf_arrays_describe(const GltfArray *arrays, guint count);
