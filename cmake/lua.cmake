# Defines trigon_vm: Lua's own source, adapted in the build folder, together with src/vm.
set(TRIGON_LUA_SOURCE "" CACHE PATH "A folder with the source of Lua 5.4.4 to 5.4.8; fetched if empty")
include("${CMAKE_CURRENT_LIST_DIR}/lua/fetch.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/lua/adapt.cmake")

set(lua_folder "${CMAKE_BINARY_DIR}/lua")
set(lua_hot_files lfunc.c lmem.c lstring.c ltable.c)
set(lua_cold_files lapi.c lauxlib.c lbaselib.c lcorolib.c lctype.c ldebug.c ldo.c lgc.c lmathlib.c
                   lobject.c lopcodes.c lstate.c lstrlib.c ltablib.c ltm.c lundump.c lutf8lib.c
                   lvm.c lzio.c)
set(lua_compiler_files lcode.c ldump.c llex.c lparser.c)
set(lua_files ${lua_hot_files} ${lua_cold_files})
if(PROJECT_NAME STREQUAL "TrigonConsole")
  list(TRANSFORM lua_cold_files PREPEND "${lua_folder}/")
  set_source_files_properties(${lua_cold_files} PROPERTIES COMPILE_OPTIONS -Os)
  set(lua_c_library trigon_libc)
  set(vm_interpreter src/vm/mips/*.[cS])
else()
  list(APPEND lua_files ${lua_compiler_files})
endif()

lua_find_source(TRIGON_LUA_SOURCE)
lua_adapt("${TRIGON_LUA_SOURCE}" "${lua_folder}" ${lua_files})

list(TRANSFORM lua_files PREPEND "${lua_folder}/")
add_library(trigon_lua OBJECT ${lua_files})
target_include_directories(trigon_lua PRIVATE "${TRIGON_ROOT}/src" "${lua_folder}")
target_compile_options(trigon_lua PRIVATE -Werror=implicit-function-declaration)

trigon_library(trigon_vm SOURCES src/vm/*.[ch] ${vm_interpreter} USES ${lua_c_library})
if(vm_interpreter)
  trigon_optimize(-Os vm/decimal.c vm/failure.c vm/fast_stack.c vm/mips/shortcut.c vm/maths_powers.c
                  vm/nesting.c vm/number_format.c vm/number_parse.c vm/port.c vm/sample.c vm/vm.c)
endif()
target_sources(trigon_vm PRIVATE $<TARGET_OBJECTS:trigon_lua>)
target_include_directories(trigon_vm SYSTEM PUBLIC "${lua_folder}")
