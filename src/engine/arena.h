/* The game's memory: one block used as two stacks. Nothing is freed; a scene load rewinds both.
 *
 *     packets | packets | Lua heap | objects, scripts, meshes, materials ->   <- object tables */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Arena {
    uint8_t *low, *high;
} Arena;

static inline size_t arena_aligned(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

/* Each returns NULL if there is no room. */
static inline void *arena_take(Arena *arena, size_t size)
{
    if (size > (size_t)(arena->high - arena->low)) {
        return NULL;
    }
    arena->low += arena_aligned(size);
    return arena->low - arena_aligned(size);
}

static inline void *arena_take_high(Arena *arena, size_t size)
{
    if (size > (size_t)(arena->high - arena->low)) {
        return NULL;
    }
    arena->high -= arena_aligned(size);
    return arena->high;
}
