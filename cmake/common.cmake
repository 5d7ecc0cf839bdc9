# What the desktop and console builds share.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
get_filename_component(TRIGON_ROOT "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

# Fused multiply-adds would round differently from one machine to the next.
add_compile_options(-ffp-contract=off)

# Holds our own code to strict warnings. Lua's source is built without them.
function(trigon_strict target)
  target_include_directories(${target} PUBLIC "${TRIGON_ROOT}/src")
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wpedantic;\
-Wconversion;-Wshadow;-Wstrict-prototypes;-Wmissing-prototypes;-Wold-style-definition;-Wvla;\
-Wundef;-Wwrite-strings;-Wformat=2;-Werror>")
endfunction()

# A folder is a subsystem: a library takes every source that its patterns, under the root, match.
function(trigon_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  list(TRANSFORM ARG_SOURCES PREPEND "${TRIGON_ROOT}/")
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_SOURCES})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  trigon_strict(${name})
endfunction()

# Compiles the named files under src/ with `option`. A name that is no file's stops the build, since
# a file that was renamed would otherwise change its speed or size unseen.
function(trigon_optimize option)
  foreach(name IN LISTS ARGN)
    if(NOT EXISTS "${TRIGON_ROOT}/src/${name}")
      message(FATAL_ERROR "There is no src/${name}")
    endif()
    set_source_files_properties("${TRIGON_ROOT}/src/${name}" PROPERTIES COMPILE_OPTIONS ${option})
  endforeach()
endfunction()
