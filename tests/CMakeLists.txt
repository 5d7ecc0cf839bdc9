# Each `<area>/test_<name>.c` is one cmocka program, known to CTest as `<area>/<name>`.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

trigon_library(test_support SOURCES tests/support/*.[ch] USES test_common PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC
  TRIGON_COMMAND="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/trigon"
  TRIGON_CONSOLE_FOLDER="${TRIGON_CONSOLE_FOLDER}")

trigon_library(test_editor_support SOURCES tests/editor/support/*.[ch]
               USES test_support trigon_editor)

trigon_library(test_fuzz SOURCES tests/fuzz/harness/*.[ch] USES test_support)
add_executable(fuzz EXCLUDE_FROM_ALL fuzz/libfuzzer/main.c)
target_link_libraries(fuzz PRIVATE test_fuzz -fsanitize=fuzzer)
trigon_strict(fuzz)
add_dependencies(fuzz trigon)
if(CMAKE_C_FLAGS MATCHES "fuzzer")
  # Tracing what draws pixels, makes sectors and runs Lua would take most of the time, and guide nothing.
  foreach(library IN ITEMS trigon_device trigon_disc trigon_lua trigon_vm)
    target_compile_options(${library} PRIVATE -O2 -fno-sanitize=fuzzer-no-link)
  endforeach()
  # A scene's lengths and speeds are not checked, since sums that wrap do the console no harm.
  target_compile_options(trigon_engine PRIVATE
                         -fno-sanitize=signed-integer-overflow,shift,pointer-overflow)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "/test_(.*)\\.c" "/\\1" name "${source}")
  string(REPLACE "/" "_" target "test_${name}")
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE test_support)
  if(name MATCHES "^editor/")
    target_link_libraries(${target} PRIVATE test_editor_support)
    add_dependencies(${target} trigon-editor)
  elseif(name MATCHES "^fuzz/")
    target_link_libraries(${target} PRIVATE test_fuzz)
  endif()
  trigon_strict(${target})
  add_dependencies(${target} trigon)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
# The longest start first.
set_tests_properties(example/island cli/size PROPERTIES COST 100)
