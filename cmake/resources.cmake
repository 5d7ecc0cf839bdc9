# Builds the console programs with the cross compiler, and links them and the project templates
# into the tools as GResources, so that the command needs no file beside it.
include(ExternalProject)

set(TRIGON_CONSOLE_FOLDER "${CMAKE_BINARY_DIR}/console")
set(console_files POLYGON.EXE bootrom.bin)
list(TRANSFORM console_files PREPEND "${TRIGON_CONSOLE_FOLDER}/" OUTPUT_VARIABLE console_paths)
ExternalProject_Add(console
  SOURCE_DIR "${TRIGON_ROOT}/cmake/console"
  BINARY_DIR "${TRIGON_CONSOLE_FOLDER}"
  CMAKE_ARGS "-DCMAKE_TOOLCHAIN_FILE=${TRIGON_ROOT}/cmake/console/toolchain.cmake"
             "-DTRIGON_LUA_SOURCE=${TRIGON_LUA_SOURCE}" "-DTRIGON_TESTS=${TRIGON_TESTS}"
             --no-warn-unused-cli
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${console_paths}
  INSTALL_COMMAND "")

file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE "${TRIGON_ROOT}" "${TRIGON_ROOT}/templates/*")
set(entries ${console_files} ${templates})
list(TRANSFORM entries REPLACE ".+" "<file>\\0</file>")
string(JOIN "\n" entries ${entries})
file(CONFIGURE OUTPUT resources.xml CONTENT
     "<gresources><gresource prefix=\"/trigon\">\n${entries}\n</gresource></gresources>\n")
list(TRANSFORM templates PREPEND "${TRIGON_ROOT}/")

pkg_get_variable(compile_resources gio-2.0 glib_compile_resources)
add_custom_command(OUTPUT resources.c
  COMMAND "${compile_resources}" --generate-source --c-name trigon
          "--sourcedir=${TRIGON_CONSOLE_FOLDER}" "--sourcedir=${TRIGON_ROOT}"
          --target resources.c resources.xml
  DEPENDS "${CMAKE_BINARY_DIR}/resources.xml" ${console_paths} ${templates}
  VERBATIM)
add_library(trigon_resources STATIC "${CMAKE_BINARY_DIR}/resources.c")
target_link_libraries(trigon_resources PRIVATE PkgConfig::GIO)
