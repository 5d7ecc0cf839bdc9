/* What Lua's structures take on the console.
 *
 * Lua asks for these sizes on every machine, and the heap hands out VM_MEMORY_SCALE times as much.
 * So its count of bytes, the pace of its collector and the layout of the heap are the console's
 * everywhere. sizes.c checks that each structure fits. */
#pragma once

/* What comes before the contents of a string or a closure. */
#define CONSOLE_HEADER 16

#define console_userdata_header(values) ((values) == 0 ? 16 : 20 + 8 * (values))

/* Takes a type or an expression. Those not listed hold no pointers, or serve only the compiler. */
// clang-format off
#define console_sizeof(thing) _Generic((__typeof__(thing) *)0,                                     \
    struct TValue *: 8,      union StackValue *: 8,  union Node *: 16,                             \
    struct Table *: 32,      struct UpVal *: 20,     struct Proto *: 84,                           \
    struct CallInfo *: 36,   struct LocVar *: 12,    struct Upvaldesc *: 8,                        \
    struct TValue **: 4,     struct Proto **: 4,     struct TString **: 4,                         \
    struct LX *: 120,        struct LG *: 840,       struct UBox *: 8,                             \
    struct GMatchState *: 292,                                                                     \
    default: (int)sizeof(thing))
// clang-format on
