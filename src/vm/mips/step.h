/* Turns Lua's loop into interpreter_step, which runs one instruction for execute.S. It returns how
 * far `mark` trails the saved position of the call that is then running, or -1 once the call that
 * execute.S began with has returned. Like vm/interpreter.h, this uses the loop's variables. */
#pragma once

#define INTERPRETER_FUNCTION                                                                       \
    int interpreter_step(lua_State *L, CallInfo *ci, const Instruction *pc, const Instruction *mark)
#define interpreter_begin() goto stepping
#define interpreter_change_call()                                                                  \
    return 0;                                                                                      \
    stepping:
#define interpreter_end() return -1

#undef vmbreak
#define vmbreak goto stepped

/* Only unusual operands get here, so one routine serves all operators, in place of 5 KB of them.
 * It reads them from the instruction that follows, which is there to call their metamethod. */
static int step_operate(lua_State *lua, StkId base, const TValue *constants,
                        const Instruction *next)
{
    TValue immediate;
    setivalue(&immediate, GETARG_sB(*next));
    const TValue *first = s2v(base + GETARG_A(*next));
    const TValue *second = GET_OPCODE(*next) == OP_MMBINI   ? &immediate
                           : GET_OPCODE(*next) == OP_MMBINK ? constants + GETARG_B(*next)
                                                            : s2v(base + GETARG_B(*next));
    bool swapped = GETARG_k(*next);
    return luaO_rawarith(lua, GETARG_C(*next) - TM_ADD + LUA_OPADD, swapped ? second : first,
                         swapped ? first : second, s2v(base + GETARG_A(next[-1])));
}

#define interpreter_stepped()                                                                      \
    operate:                                                                                       \
    savestate(L, ci);                                                                              \
    if (step_operate(L, base, k, pc)) {                                                            \
        interpreter_skip(1);                                                                       \
    }                                                                                              \
    stepped:                                                                                       \
    savepc(L);                                                                                     \
    return (int)((const char *)pc - (const char *)mark);

#undef op_arith
#undef op_arithf
#undef op_arithI
#undef op_arithK
#undef op_arithfK
#undef op_bitwise
#undef op_bitwiseK
#define op_arith(...) goto operate
#define op_arithf(...) goto operate
#define op_arithI(...) goto operate
#define op_arithK(...) goto operate
#define op_arithfK(...) goto operate
#define op_bitwise(...) goto operate
#define op_bitwiseK(...) goto operate

#undef op_order
#define op_order(L, integers, numbers, others)                                                     \
    {                                                                                              \
        int cond = 0;                                                                              \
        Protect(cond = (GET_OPCODE(i) == OP_LT ? luaV_lessthan : luaV_lessequal)(L, s2v(RA(i)),    \
                                                                                 vRB(i)));         \
        docondjump();                                                                              \
    }
