# The editor is a program of its own, which `trigon edit` starts: loading GTK would slow down every
# other command.
pkg_check_modules(EDITOR REQUIRED IMPORTED_TARGET gtk4>=4.6 libadwaita-1 gtksourceview-5)

set(editor_data "${TRIGON_ROOT}/src/editor/data")
file(GLOB_RECURSE editor_files CONFIGURE_DEPENDS RELATIVE "${editor_data}" "${editor_data}/*")
list(TRANSFORM editor_files REPLACE ".+" "<file>\\0</file>" OUTPUT_VARIABLE entries)
string(JOIN "\n" entries ${entries})
file(CONFIGURE OUTPUT editor_data.xml CONTENT
     "<gresources><gresource prefix=\"/trigon/editor\">\n${entries}\n</gresource></gresources>\n")
list(TRANSFORM editor_files PREPEND "${editor_data}/")
pkg_get_variable(compile_resources gio-2.0 glib_compile_resources)
add_custom_command(OUTPUT editor_data.c
  COMMAND "${compile_resources}" --generate-source --c-name editor "--sourcedir=${editor_data}"
          --target editor_data.c editor_data.xml
  DEPENDS "${CMAKE_BINARY_DIR}/editor_data.xml" ${editor_files}
  VERBATIM)
add_library(trigon_editor_data STATIC "${CMAKE_BINARY_DIR}/editor_data.c")
target_link_libraries(trigon_editor_data PRIVATE PkgConfig::GIO)

trigon_library(trigon_editor SOURCES src/editor/*.[ch] src/editor/*/*.[ch]
               USES trigon_authoring trigon_player trigon_editor_data PkgConfig::EDITOR)
# What GTK 4.6 has is used, though later releases have newer ways.
target_compile_options(trigon_editor PUBLIC -Wno-deprecated-declarations)
target_compile_definitions(trigon_editor PUBLIC TRIGON_VERSION="${PROJECT_VERSION}")

add_executable(trigon-editor src/cli/editor/main.c)
target_link_libraries(trigon-editor PRIVATE trigon_editor)
trigon_strict(trigon-editor)
add_dependencies(trigon-editor trigon)
