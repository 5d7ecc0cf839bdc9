#include "vm/sizes.h"

#include "vm/vm.h"

#include <lfunc.h>
#include <lstate.h>

/* Lua keeps these four to the files that use them; here are their like. */
struct LX {
    char extra[LUA_EXTRASPACE];
    lua_State thread;
};
struct LG {
    struct LX main;
    global_State shared;
};
struct UBox {
    void *pointer_and_size[2];
};
struct GMatchState {
    void *pointers[7];
    int depth_and_level[2];
    void *captures[32][2];
};

/* A size must be exact on the console, and enough elsewhere. */
#define CHECK(size, console_size)                                                                  \
    _Static_assert(VM_MEMORY_SCALE == 1 ? (size) == (console_size)                                 \
                                        : (size) <= (size_t)(console_size)*VM_MEMORY_SCALE,        \
                   #size " differs from vm/sizes.h")
#define CHECK_TYPE(type) CHECK(sizeof(type), console_sizeof(type))

CHECK_TYPE(TValue);
CHECK_TYPE(StackValue);
CHECK_TYPE(Node);
CHECK_TYPE(Table);
CHECK_TYPE(UpVal);
CHECK_TYPE(Proto);
CHECK_TYPE(CallInfo);
CHECK_TYPE(LocVar);
CHECK_TYPE(Upvaldesc);
CHECK_TYPE(struct LX);
CHECK_TYPE(struct LG);
CHECK_TYPE(struct UBox);
CHECK_TYPE(struct GMatchState);
CHECK(offsetof(TString, contents), CONSOLE_HEADER);
CHECK(offsetof(CClosure, upvalue), CONSOLE_HEADER);
CHECK(offsetof(LClosure, upvals), CONSOLE_HEADER);
CHECK(udatamemoffset(0), console_userdata_header(0));
CHECK(udatamemoffset(1), console_userdata_header(1));
