/* A generated character for bench_characters: five tubes of 500 triangles in all, on 16 bones,
 * textured and smooth, with two bones to each vertex near a joint. Each ring of a tube is turned
 * against the last, so that few of its triangles pair into quads, which are cheaper. */
#pragma once

#include <jansson.h>

/* As glTF, with the clips Walk and Run. */
json_t *puppet_make(const char *texture);
