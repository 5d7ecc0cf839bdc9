# Every change that we make to our copy of Lua 5.4.4 to 5.4.8. Each is a small replacement, which
# stops the build if its place is not found; the code that it calls on is in src/vm.
# The text of each file is held in the variable lua_text_<file>.

function(lua_missing file pattern)
  message(FATAL_ERROR "${TRIGON_LUA_SOURCE}/${file}: cannot find `${pattern}`; Trigon needs Lua "
                      "5.4.4 to 5.4.8, so name such a source with -DTRIGON_LUA_SOURCE=FOLDER")
endfunction()

# Replaces each `old` by `new`, in which <old> stands for `old`.
function(lua_replace file old new)
  string(FIND "${lua_text_${file}}" "${old}" position)
  if(position EQUAL -1)
    lua_missing(${file} "${old}")
  endif()
  string(REPLACE "<old>" "${old}" new "${new}")
  string(REPLACE "${old}" "${new}" text "${lua_text_${file}}")
  set(lua_text_${file} "${text}" PARENT_SCOPE)
endfunction()

function(lua_replace_pattern file pattern new)
  if(NOT lua_text_${file} MATCHES "${pattern}")
    lua_missing(${file} "${pattern}")
  endif()
  string(REGEX REPLACE "${pattern}" "${new}" text "${lua_text_${file}}")
  set(lua_text_${file} "${text}" PARENT_SCOPE)
endfunction()

# Leaves out what lies from `first` up to `next`.
macro(lua_omit file first next)
  lua_replace(${file} "${first}" "#if 0\n<old>")
  lua_replace(${file} "${next}" "#endif\n<old>")
endmacro()

# No operating system: no files, no clock, no locale, and no way to load code.
macro(lua_make_freestanding)
  lua_replace_pattern(luaconf.h "#define LUA_32BITS[ \t]+[01]" "#define LUA_32BITS 1")
  lua_replace_pattern(luaconf.h "#endif[ \t\n]*$" "#include \"vm/config.h\"\n#endif\n")
  string(APPEND lua_text_lprefix.h "#include \"vm/port.h\"\n")
  lua_replace(lauxlib.h "FILE *f;" "void *f;")
  # Known not to return, these need no code after their calls.
  lua_replace_pattern(lauxlib.h "int \\(luaL_(arg|type)?error\\)" "NEVER_RETURNS \\0")
  lua_replace_pattern(lua.h "int +\\(lua_error\\)" "NEVER_RETURNS \\0")
  lua_omit(lauxlib.c "LUALIB_API int luaL_fileresult" "LUALIB_API int luaL_newmetatable")
  lua_omit(lauxlib.c "typedef struct LoadF" "typedef struct LoadS")
  lua_omit(lauxlib.c "static void *l_alloc" "LUALIB_API void luaL_checkversion_")
  lua_replace_pattern(lbaselib.c "{\"(dofile|loadfile|load|print)\", luaB_[a-z]+}," "")
  lua_replace(lstrlib.c "{\"dump\", str_dump}," "")
  lua_replace(lstate.c "luaX_init(L);" "")
  lua_replace(ldo.c "luaY_parser(" "port_parse(")
endmacro()

# Memory is asked for, and counted, in the console's sizes.
macro(lua_count_console_sizes)
  lua_replace_pattern(lmem.h "sizeof\\((t|\\*\\(b\\))\\)" "console_\\0")
  lua_replace_pattern(lfunc.c "sizeof\\((UpVal|Proto)\\)" "console_\\0")
  lua_replace_pattern(lstate.c "sizeof\\((LX|LG)\\)" "console_\\0")
  lua_replace(ltable.c "sizeof(Table)" "console_<old>")
  lua_replace(lgc.c "sizeof(TValue)" "console_<old>")
  lua_replace(lauxlib.c "sizeof(UBox)" "console_<old>")
  lua_replace(lstrlib.c "sizeof(GMatchState)" "console_<old>")
  lua_replace(lstring.h "offsetof(TString, contents)" "CONSOLE_HEADER")
  lua_replace_pattern(lfunc.h "offsetof\\([CL]Closure, [a-z]+\\)" "CONSOLE_HEADER")
  lua_replace(lfunc.h "sizeof(TValue" "console_<old>")
  lua_replace_pattern(lobject.h "(#define sizeudata[^\n]*)udatamemoffset" "\\1console_userdata_header")

  # The collector knows how large the heap is, and string buffers may call on it.
  lua_replace(lgc.c "debt = gettotalbytes(g) - threshold;"
              "threshold = port_limit_threshold(g->ud, g->GCestimate, threshold); <old>")
  lua_replace(lgc.c "(getgcparam(g->gcstepmul) | 1)" "port_collector_speed(g->ud, gettotalbytes(g), <old>)")
  lua_replace(lauxlib.c "allocf(ud, box->box, box->bsize, newsize);"
              "<old> if (!temp && newsize > 0) { lua_gc(L, LUA_GCCOLLECT); temp = <old> }")
  lua_replace_pattern(lbaselib.c "int (step|p|minormul|majormul|pause|stepmul) = \\(int\\)([^;]*);"
                      "int \\1 = port_clamp(\\2, 1000);")
  lua_replace_pattern(lbaselib.c "int stepsize = \\(int\\)([^;]*);" "int stepsize = port_clamp(\\1, 20);")
endmacro()

# Nothing that a script can see depends on an address, the time or the width of a C type.
macro(lua_make_deterministic)
  lua_replace(ltable.c "hashpointer(t, o)" "hashmod(t, port_hash_object(t, o))")
  lua_replace_pattern(ltable.c "return hashpointer\\(t, ([pf])\\)" "return (void)\\1, gnode(t, 0)")
  lua_replace(lstring.c "p[0] = luaS_newlstr(L, str, strlen(str));"
              "if (strlen(str) > LUAI_MAXSHORTLEN) return luaS_newlstr(L, str, strlen(str)); <old>")
  lua_replace(lauxlib.c "lua_topointer(" "port_address(")
  lua_replace(lstrlib.c "lua_topointer(" "port_address(")
  lua_replace(lmathlib.c "time(NULL)" "PORT_SEED")
  lua_replace(lmathlib.c "(size_t)L" "0")
  lua_replace_pattern(lstrlib.c "sizeof\\((long|size_t)\\)" "4")
  lua_replace(lstrlib.c "offsetof(struct cD, u)" "8")
  lua_replace_pattern(lstrlib.c "( f = [(a-z)]*)(luaL_checknumber\\(L, arg\\))" "\\1maths_canonical(\\2)")
endmacro()

# Lua's loop can serve the console's own interpreter, and both take the same shortcuts.
macro(lua_make_faster)
  lua_replace(lvm.c "void luaV_execute (lua_State *L, CallInfo *ci)"
              "#include \"vm/interpreter.h\"\nINTERPRETER_FUNCTION")
  lua_replace(lvm.c "const Instruction *pc;" "")
  lua_replace(lvm.c " startfunc:" "interpreter_begin(); <old>")
  lua_replace(lvm.c " returning:" "<old> interpreter_change_call();")
  lua_replace(lvm.c "pc = ci->u.l.savedpc;" "")
  lua_replace(lvm.c "return;  /* end this frame */" "interpreter_end();")

  lua_replace(lvm.c "halfProtect(luaF_newtbcupval(L, ra + 3));"
              "<old> if (ttisnil(s2v(ra + 3))) s2v(ra + 3)->value_.i = 0;")
  lua_replace(lvm.c "memcpy(ra + 4, ra, 3 * sizeof(*ra));"
              "if (iteration_advance(L, ra, GETARG_C(i))) { vmbreak; } <old>")
  lua_replace_pattern(lbaselib.c "static (int (luaB_next|ipairsaux) )" "\\1")

  foreach(file IN ITEMS lbaselib.c ltable.h)
    lua_replace_pattern(${file} "#include \"l(ualib|object).h\"" "\\0\n#include \"vm/shortcut.h\"")
  endforeach()
  lua_replace_pattern(lbaselib.c "static int luaB_[gs]etmetatable [^{]*{" "\\0 shortcut_note_metatable(L);")
  lua_replace(ltable.c "setnodekey(L, mp, key);" "<old> shortcut_note_key(t, key);")
  lua_replace(ltable.c "setobj2t(L, cast(TValue *, slot), value);" "{ shortcut_note_store(t, slot); <old> }")
  lua_replace(lvm.h "setobj2t(L, cast(TValue *,slot), v);" "shortcut_note_store(hvalue(t), slot); <old>")

  lua_replace_pattern(lauxlib.c " luaL_check(number|integer) \\(" " quick_check_any_\\1 (")
  lua_replace_pattern(lmathlib.c "math_(floor|abs) [^{]*{" "\\0 if (quick_\\1(L)) return 1;")
  lua_replace(lmathlib.c "math_min (lua_State *L) {" "<old> if (quick_extreme(L, false)) return 1;")
  lua_replace(lmathlib.c "math_max (lua_State *L) {" "<old> if (quick_extreme(L, true)) return 1;")
  lua_replace(lmem.c "firsttry(g, NULL, tag, size);" "heap_take_ready(g->ud, size); if (!newblock) newblock = <old>")

  lua_replace(ldo.c "int oldsize = stacksize(L);" "port_before_stack_moves(L); <old>")
endmacro()

# What no game can reach, or gain by: hooks, and the collector's generational mode.
macro(lua_make_smaller)
  lua_replace_pattern(ldo.c "L->hookmask" "0")
  lua_replace(lgc.c "if (newmode != g->gckind)" "if (0)")
  lua_replace_pattern(lgc.c "g->gckind == KGC_GEN" "0")
  lua_replace_pattern(lgc.c "g->gckind == KGC_INC" "1")
  lua_replace_pattern(lgc.h "(#define isdecGCmodegen\\(g\\))[^\n]*" "\\1 0")
  lua_replace_pattern(lgc.h "(#define getage\\(o\\))[^\n]*" "\\1 G_NEW")
endmacro()

# The guard: the interpreter counts instructions, and the libraries count their own loops.
macro(lua_count_work)
  lua_replace(lvm.c "trap = L->hookmask;" "trap = 0; interpreter_enter();")
  lua_replace(lvm.c "l_unlikely(L->hookmask)" "0")
  lua_replace(lvm.c " pc++;" " interpreter_skip(1);")
  lua_replace_pattern(lvm.c "pc \\+= (GETARG_Bx[^;]*);" "interpreter_skip(\\1);")
  lua_replace(lvm.c "pc -= GETARG_Bx(i);" "interpreter_loop(GETARG_Bx(i));")
  lua_replace(lvm.c "vmcase(OP_JMP)" "interpreter_looped() <old>")
  lua_replace(lvm.c "if (ci->callstatus & CIST_FRESH)" "interpreter_count(); <old>")
  lua_replace(ldo.c "luai_userstateresume(L, nargs);" "port_switch_thread(from, L);")
  lua_replace(ldo.c "*nresults = (status" "port_switch_thread(L, from); <old>")
  lua_replace(lbaselib.c "lua_pushboolean(L, 0);" "guard_spend(L, 0); <old>")
  lua_replace(lcorolib.c "lua_pushboolean(L, 0);" "guard_spend(L, 0); <old>")

  lua_replace(lstrlib.c "if (s >= ms->src_end)" "guard_spend(ms->L, 1 + (ep - p) / 2); <old>")
  lua_replace(lstrlib.c "if (p != ms->p_end) {" "guard_spend(ms->L, 2); <old>")
  lua_replace(lstrlib.c "while (++s < ms->src_end) {" "<old> guard_spend(ms->L, 1);")
  lua_replace(lstrlib.c "len = ms->capture[l].len;" "<old> guard_spend(ms->L, len / 8);")
  lua_replace(lstrlib.c "lmemfind (" "<old>lua_State *L, ")
  lua_replace(lstrlib.c "lmemfind(" "<old>L, ")
  lua_replace(lstrlib.c "memchr(s1, *s2, l1)" "port_find_byte(L, s1, *s2, l1, l2)")
  lua_replace(lstrlib.c "while (n-- > 1) {" "if (totallen == 0) n = 1; <old>")
  lua_replace(lutf8lib.c "while (posi <= posj) {" "<old> guard_spend(L, 1);")
  lua_replace(ltablib.c "lua_geti(" "port_get_element(")
  lua_replace(lapi.c "size_t sz = luaO_str2num(" "guard_charge(L, strlen(s)); <old>")
  lua_replace(lapi.c "api_check(L, n >= 0, \"negative 'n'\");" "guard_charge(L, port_clamp(n, LUAI_MAXSTACK));")
  lua_replace(ldo.c "tm = luaT_gettmbyobj(L, s2v(func), TM_CALL);" "guard_spend(L, lua_gettop(L) / 4); <old>")
  lua_replace(ltm.c "for (i = 0; i < wanted && i < nextra; i++)" "if (wanted > 8) guard_charge(L, wanted / 2); <old>")
  lua_replace(ltable.c "setnodevector(L, &newt, nhsize);" "guard_charge(L, newasize / 4 + nhsize); <old>")
  lua_replace_pattern(ltable.c "for \\([^\n]*{  /\\* (try first array|hash) part \\*/"
                      "\\0 if (i % 64 == 63) guard_charge(L, 16);")
  lua_replace(lstring.c "ts->u.lnglen = l;" "<old> guard_charge(L, l / 8);")
  lua_replace(lvm.c "l_strcmp(tsvalue(l), tsvalue(r))" "(guard_charge(L, tsslen(tsvalue(l)) / 4), <old>)")
  lua_replace(lvm.c "luaS_eqlngstr(tsvalue(t1), tsvalue(t2))"
              "(L ? guard_charge(L, tsvalue(t1)->u.lnglen / 16) : (void)0), <old>")
  lua_replace(lgc.c "g->gcemergency = isemergency;" "<old> guard_charge(L, gettotalbytes(g) / 8);")
  lua_replace(lapi.c "int data = va_arg(argp, int);" "<old> guard_charge(L, gettotalbytes(g) / 64);")
endmacro()

# Recursion stays within the console's stack, and every error has a place.
macro(lua_limit_depth)
  lua_replace(lstate.c "(LUAI_MAXCCALLS / 10 * 11)" "(LUAI_MAXCCALLS + 2)")
  lua_replace(lstate.c "L->nci++;" "if (++L->nci == PORT_CALL_DEPTH) luaG_runerror(L, \"stack overflow\");")
  lua_replace(ldebug.c "if (L->errfunc != 0)" "if (L->errfunc != 0 && nesting_admit_handler(L))")
  lua_replace(lundump.c "loadFunction(S, f->p[i], f->source);" "luaE_incCstack(S->L); <old> S->L->nCcalls--;")
  lua_replace_pattern(lcorolib.c "lua_(reset|close)thread\\(co[^)]*\\)" "nesting_close_coroutine(co, L)")

  lua_replace(ldo.c "if (L->errorJmp) {" "if (errcode != LUA_YIELD) failure_note_place(L); <old>")
  lua_replace(lcorolib.c "return lua_error(L);" "return failure_pass_on(L);")
  lua_replace(lvm.c "t = luaH_new(L);" "savepc(L); <old>")
  lua_replace(lvm.c "if (last > luaH_realasize(h))" "savepc(L); <old>")
  if(NOT lua_text_lvm.c MATCHES "in case of division by 0") # 5.4.4 reports an earlier line
    lua_replace_pattern(lvm.c "op_arithK?\\(L, luaV_(mod|idiv)," "savestate(L, ci); \\0")
  endif()
endmacro()

# Writes the adapted headers, and the sources named after `target`, touching only what changed.
function(lua_adapt source target)
  file(GLOB headers RELATIVE "${source}" "${source}/l*.h")
  foreach(file IN LISTS headers ARGN)
    file(READ "${source}/${file}" text)
    # vm/port.h stands in for these headers. The last is Debian's, for module paths.
    string(REGEX REPLACE "#include [<\"](assert|ctype|errno|locale|math|signal|time|[^\n]*multiarch)\\.h[>\"]"
           "" lua_text_${file} "${text}")
  endforeach()

  lua_replace_pattern(lua.h "#define LUA_VERSION_RELEASE[ \t]+\"[4-8]\"" "\\0")
  lua_make_freestanding()
  lua_count_console_sizes()
  lua_make_deterministic()
  lua_make_faster()
  lua_make_smaller()
  lua_count_work()
  lua_limit_depth()

  foreach(file IN LISTS headers ARGN)
    file(WRITE "${target}/next" "${lua_text_${file}}")
    file(COPY_FILE "${target}/next" "${target}/${file}" ONLY_IF_DIFFERENT)
  endforeach()
  file(REMOVE "${target}/next")
endfunction()
