# The console's side of the build: the runtime, the boot ROM and the tests' small programs.
cmake_minimum_required(VERSION 3.22)
project(TrigonConsole LANGUAGES C ASM)

include(../common.cmake)
add_compile_definitions(TRIGON_CONSOLE)
# Copies of functions that do not ask to be inlined cost RAM, and crowd the 4 KB instruction cache.
add_compile_options(-O2 -fno-inline-functions -fbuiltin -ffunction-sections -fdata-sections)
execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=include
                OUTPUT_VARIABLE compiler_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
add_compile_options(-nostdinc "-idirafter${compiler_headers}")
include_directories(SYSTEM "${TRIGON_ROOT}/src/device/ps1/libc/include")

include(../lua.cmake)
trigon_library(trigon_libc SOURCES src/device/ps1/libc/*.[chS])
# Or the compiler would turn the loop in memcpy into a call of memcpy.
target_compile_options(trigon_libc PRIVATE -fno-builtin)
trigon_optimize(-Os device/ps1/libc/format.c)
trigon_library(trigon_format SOURCES src/format/*.[ch] USES trigon_libc)
trigon_library(trigon_device SOURCES src/device/*.[ch] src/device/ps1/*.[chS] USES trigon_format)
trigon_library(trigon_engine SOURCES src/engine/*.[ch] src/engine/*/*.[chS]
               USES trigon_vm trigon_device)

# Every byte of code is taken from the game's memory, so only what runs for each vertex, object or
# sample of a frame is compiled for speed.
foreach(library IN ITEMS trigon_format trigon_device trigon_engine)
  target_compile_options(${library} PRIVATE -Os)
endforeach()
trigon_optimize(-O2
  format/crc32.c format/packed.c device/ps1/interrupt.c device/ps1/gpu.c
  engine/fixed.c engine/placement.c engine/hierarchy.c engine/display.c
  engine/render/cluster.c engine/render/pieces.c engine/render/subdivide.c engine/render/view.c
  engine/render/card.c engine/render/render.c engine/render/lighting.c
  engine/animation/pose.c engine/lua/binding.c engine/lua/scripts.c engine/lua/transform.c
  engine/physics/surface.c engine/physics/outline.c engine/physics/space.c engine/physics/stride.c
  engine/vector.c
  engine/ui/canvas.c engine/ui/layers.c engine/ui/text.c engine/ui/sheet.c)

# Links `source` into the PS-X EXE `output`.
function(console_program name output source)
  set(script "${TRIGON_ROOT}/src/device/ps1/executable.ld")
  add_executable(${name} "${source}")
  trigon_strict(${name})
  target_link_libraries(${name} PRIVATE trigon_engine)
  target_link_options(${name} PRIVATE "-T${script}" -Wl,--undefined=start)
  set_target_properties(${name} PROPERTIES SUFFIX .elf LINK_DEPENDS "${script}")
  add_custom_command(TARGET ${name} POST_BUILD BYPRODUCTS ${output}
                     COMMAND "${CMAKE_OBJCOPY}" -O binary ${name}.elf ${output})
endfunction()

console_program(runtime POLYGON.EXE "${TRIGON_ROOT}/src/runtime/main.c")
include("${TRIGON_ROOT}/src/bootrom/bootrom.cmake")

if(TRIGON_TESTS)
  file(GLOB programs CONFIGURE_DEPENDS "${TRIGON_ROOT}/tests/programs/*.c")
  foreach(source IN LISTS programs)
    get_filename_component(name "${source}" NAME_WE)
    console_program(${name} ${name}.exe "${source}")
  endforeach()
endif()
