/* Lua values as bytes: an object's script properties, and what outlives a scene. A value is a tag
 * and then what the tag says, unaligned. */
#pragma once

typedef enum ValueTag {
    VALUE_END,
    VALUE_FALSE,
    VALUE_TRUE,
    VALUE_INTEGER, /* four bytes */
    VALUE_FLOAT,   /* four bytes */
    VALUE_STRING,  /* a length in four bytes, and that many more */
    VALUE_OBJECT,  /* the same, of an object's name */
    VALUE_TABLE,   /* keys and values in turn, and VALUE_END */
} ValueTag;

enum { VALUE_MAX_DEPTH = 8 };
