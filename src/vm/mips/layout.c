#include "vm/mips/layout.h"

#include "vm/shortcut.h"

#include <lgc.h>
#include <lopcodes.h>

#define CHECK(name, value) _Static_assert((name) == (value), #name " is not " #value)

CHECK(VALUE_SIZE, sizeof(StackValue));
CHECK(VALUE_TAG, offsetof(TValue, tt_));

CHECK(TAG_FALSE, LUA_VFALSE);
CHECK(TAG_TRUE, LUA_VTRUE);
CHECK(TAG_INTEGER, LUA_VNUMINT);
CHECK(TAG_FLOAT, LUA_VNUMFLT);
CHECK(TAG_C_FUNCTION, LUA_VLCF);
CHECK(TAG_ABSENT, LUA_VABSTKEY);
CHECK(TAG_SHORT_STRING, ctb(LUA_VSHRSTR));
CHECK(TAG_TABLE, ctb(LUA_VTABLE));
CHECK(TAG_LUA_CLOSURE, ctb(LUA_VLCL));
CHECK(TAG_C_CLOSURE, ctb(LUA_VCCL));
CHECK(TAG_COLLECTABLE, BIT_ISCOLLECTABLE);
CHECK(TAG_TYPE, novariant(0xFF));

CHECK(OBJECT_COLOR, offsetof(GCObject, marked));
CHECK(COLOR_WHITE, WHITEBITS);
CHECK(COLOR_BLACK, bitmask(BLACKBIT));

CHECK(THREAD_TOP, offsetof(lua_State, top));
CHECK(THREAD_CALL, offsetof(lua_State, ci));
CHECK(THREAD_STACK_END, offsetof(lua_State, stack_last));
CHECK(THREAD_TO_CLOSE, offsetof(lua_State, tbclist));
CHECK(THREAD_ALLOWANCE, offsetof(lua_State, hookcount));

CHECK(CALL_FUNCTION, offsetof(CallInfo, func));
CHECK(CALL_TOP, offsetof(CallInfo, top));
CHECK(CALL_PREVIOUS, offsetof(CallInfo, previous));
CHECK(CALL_NEXT, offsetof(CallInfo, next));
CHECK(CALL_POSITION, offsetof(CallInfo, u.l.savedpc));
CHECK(CALL_WANTED, offsetof(CallInfo, nresults));
CHECK(CALL_STATUS, offsetof(CallInfo, callstatus));
CHECK(STATUS_C, CIST_C);
CHECK(STATUS_FRESH, CIST_FRESH);
CHECK(C_FUNCTION_ROOM, sizeof(StackValue[LUA_MINSTACK]));

CHECK(TABLE_FLAGS, offsetof(Table, flags));
CHECK(TABLE_NODE_BITS, offsetof(Table, lsizenode));
CHECK(TABLE_ARRAY_LIMIT, offsetof(Table, alimit));
CHECK(TABLE_ARRAY, offsetof(Table, array));
CHECK(TABLE_NODES, offsetof(Table, node));
CHECK(TABLE_METATABLE, offsetof(Table, metatable));

CHECK(1 << NODE_SHIFT, sizeof(Node));
CHECK(NODE_KEY_TAG, offsetof(Node, u.key_tt));
CHECK(NODE_NEXT, offsetof(Node, u.next));
CHECK(NODE_KEY, offsetof(Node, u.key_val));

CHECK(STRING_FLAGS, offsetof(TString, extra));
CHECK(STRING_LENGTH, offsetof(TString, shrlen));
CHECK(STRING_HASH, offsetof(TString, hash));

CHECK(CLOSURE_CODE, offsetof(LClosure, p));
CHECK(CLOSURE_CODE, offsetof(CClosure, f));
CHECK(CLOSURE_UPVALUES, offsetof(LClosure, upvals));
CHECK(UPVALUE_VALUE, offsetof(UpVal, v));

CHECK(PROTO_PARAMETERS, offsetof(Proto, numparams));
CHECK(PROTO_REGISTERS, offsetof(Proto, maxstacksize));
CHECK(PROTO_CONSTANTS, offsetof(Proto, k));
CHECK(PROTO_CODE, offsetof(Proto, code));

CHECK(SHORTCUT_GLOBALS, offsetof(Shortcut, globals));
CHECK(FLAG_SHADOWED, SHORTCUT_SHADOWED);
CHECK(FLAG_SEALED, SHORTCUT_SEALED & ~(maskflags | BITRAS));
CHECK(SHORTCUT_BOUND_WORD, offsetof(Shortcut, bound));
CHECK(SHORTCUT_INDEX_NAME, offsetof(Shortcut, index_name));

/* Every release of 5.4 has the same instructions, since they share their bytecode. */
CHECK(OPCODE_COUNT, NUM_OPCODES);
CHECK(OPCODE_JUMP, OP_JMP);
