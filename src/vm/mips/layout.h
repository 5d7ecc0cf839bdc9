/* What the interpreter's assembly knows of Lua's structures. layout.c checks all of it. */
#pragma once

#define VALUE_SIZE 8
#define VALUE_TAG 4

#define TAG_FALSE 0x01
#define TAG_TRUE 0x11
#define TAG_INTEGER 0x03
#define TAG_FLOAT 0x13
#define TAG_C_FUNCTION 0x16
#define TAG_ABSENT 0x20
#define TAG_SHORT_STRING 0x44
#define TAG_TABLE 0x45
#define TAG_LUA_CLOSURE 0x46
#define TAG_C_CLOSURE 0x66
#define TAG_COLLECTABLE 0x40
#define TAG_TYPE 0x0F /* 0 for every kind of nil */

#define OBJECT_COLOR 5
#define COLOR_WHITE 0x18
#define COLOR_BLACK 0x20

#define THREAD_TOP 12
#define THREAD_CALL 20
#define THREAD_STACK_END 24
#define THREAD_TO_CLOSE 36
#define THREAD_ALLOWANCE 108

#define CALL_FUNCTION 0
#define CALL_TOP 4
#define CALL_PREVIOUS 8
#define CALL_NEXT 12
#define CALL_POSITION 16
#define CALL_WANTED 32
#define CALL_STATUS 34
#define STATUS_C 2
#define STATUS_FRESH 4
#define C_FUNCTION_ROOM 160

#define TABLE_FLAGS 6
#define TABLE_NODE_BITS 7
#define TABLE_ARRAY_LIMIT 8
#define TABLE_ARRAY 12
#define TABLE_NODES 16
#define TABLE_METATABLE 24

#define NODE_SHIFT 4
#define NODE_KEY_TAG 5
#define NODE_NEXT 8
#define NODE_KEY 12

#define STRING_FLAGS 6
#define STRING_LENGTH 7
#define STRING_HASH 8

#define CLOSURE_CODE 12 /* a Proto, or a C function */
#define CLOSURE_UPVALUES 16
#define UPVALUE_VALUE 8

#define PROTO_PARAMETERS 6
#define PROTO_REGISTERS 8
#define PROTO_CONSTANTS 48
#define PROTO_CODE 52

#define SHORTCUT_GLOBALS 0
#define SHORTCUT_BOUND_WORD 4
#define SHORTCUT_INDEX_NAME 8
#define FLAG_SHADOWED 1
#define FLAG_SEALED 0x40
#define BOUND_PAYLOAD 0x1FFFFF

#define OPCODE_COUNT 83
#define OPCODE_JUMP 56
