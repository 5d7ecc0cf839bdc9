cmake_minimum_required(VERSION 3.22)
project(Trigon VERSION 0.1.0 LANGUAGES C CXX)

option(TRIGON_TESTS "Build the tests, with all desktop code under ASan and UBSan" OFF)

include(cmake/common.cmake)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
if(TRIGON_TESTS)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined
                      -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
elseif(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(PkgConfig REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0>=2.72)
pkg_check_modules(GMODULE REQUIRED IMPORTED_TARGET gmodule-no-export-2.0)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(IMPORTERS REQUIRED IMPORTED_TARGET assimp freetype2 imagequant sndfile soxr)
pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
find_path(LIBRETRO_INCLUDE libretro.h PATH_SUFFIXES libretro-common REQUIRED)

# The API of GLib 2.72, with no warning about what later releases replace.
add_compile_definitions(GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72)

include(cmake/lua.cmake)
include(cmake/resources.cmake)

trigon_library(trigon_format SOURCES src/format/*.[ch])
trigon_library(trigon_device SOURCES src/device/*.[ch] src/device/desktop/*.[ch]
               USES trigon_format PkgConfig::GIO m)
trigon_library(trigon_engine SOURCES src/engine/*.[ch] src/engine/*/*.[ch]
               USES trigon_device trigon_vm)
trigon_library(trigon_project SOURCES src/project/*.[ch] src/project/*/*.[ch]
               USES trigon_format PkgConfig::GIO PkgConfig::JANSSON m)
trigon_library(trigon_import SOURCES src/import/*.[ch] src/import/*/*.[ch]
               USES trigon_project trigon_vm PkgConfig::IMPORTERS PkgConfig::STB
                    meshoptimizer::meshoptimizer)
file(GLOB_RECURSE importer_files CONFIGURE_DEPENDS src/import/* src/pipeline/graphics/*
     src/pipeline/light/* src/format/* src/vm/* cmake/lua*)
add_custom_command(OUTPUT import_code_digest.c
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${importer_files}" -DOUTPUT=import_code_digest.c
          "-DVERSIONS=${IMPORTERS_assimp_VERSION} ${IMPORTERS_imagequant_VERSION}"
          -P "${TRIGON_ROOT}/cmake/importer_digest.cmake"
  DEPENDS ${importer_files}
  VERBATIM)
target_sources(trigon_import PRIVATE "${CMAKE_BINARY_DIR}/import_code_digest.c")
trigon_library(trigon_disc SOURCES src/disc/*.[ch] USES trigon_project)
trigon_library(trigon_pipeline SOURCES src/pipeline/*.[ch] src/pipeline/*/*.[ch]
               USES trigon_import trigon_disc trigon_engine PkgConfig::LZ4)
trigon_library(trigon_authoring SOURCES src/authoring/*.[ch] src/authoring/*/*.[ch]
               USES trigon_pipeline)
trigon_library(trigon_player SOURCES src/player/*.[ch] src/player/*/*.[ch]
               USES trigon_pipeline PkgConfig::SDL PkgConfig::GMODULE)
target_include_directories(trigon_player SYSTEM PUBLIC "${LIBRETRO_INCLUDE}")

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(trigon ${cli_sources})
target_link_libraries(trigon PRIVATE trigon_authoring trigon_player)
add_dependencies(trigon console)
target_compile_definitions(trigon PRIVATE TRIGON_VERSION="${PROJECT_VERSION}")
trigon_strict(trigon)

include(cmake/editor.cmake)
include(cmake/install.cmake)

# What the tests and the benchmarks share.
trigon_library(test_common SOURCES tests/common/*.[ch] USES trigon_authoring trigon_player)
target_include_directories(test_common PUBLIC tests)
target_compile_definitions(test_common PUBLIC TRIGON_ROOT="${TRIGON_ROOT}")
set_target_properties(test_common PROPERTIES EXCLUDE_FROM_ALL ON)

add_subdirectory(bench)
if(TRIGON_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
