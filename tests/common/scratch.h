/* Scratch folders and the files in them, for tests and benchmarks alike. What these return lasts
 * until the program ends, and what they cannot do ends it. */
#pragma once

#include "project/document.h"

/* Ends the program unless `done`. `what` follows "Cannot". */
void test_require(gboolean done, const char *what);

/* Keeps `memory` reachable, and returns it. */
void *test_keep(void *memory);

/* A new empty folder, removed when the program ends. Setting TRIGON_KEEP keeps and prints it. */
const char *test_folder(void);

const char *test_path(const char *folder, const char *path);

/* Write `folder`/`path`, making its folders. */
void test_write(const char *folder, const char *path, const char *text);
void test_write_bytes(const char *folder, const char *path, GBytes *bytes);

/* For JSON in C strings: single quotes become double quotes. */
void test_write_json(const char *folder, const char *path, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Writes the project.json of a game named Test whose first scene is Main, with more members, such
 * as "'region': 'PAL'", or "". */
void test_project_settings(const char *project, const char *members);

/* Writes the .meta that makes a sound a streamed track. */
void test_stream(const char *project, const char *sound);

/* A new folder with the sources of a project. */
const char *test_copy_project(const char *project);
#define TEST_EXAMPLE TRIGON_ROOT "/examples/island"

/* The folder of other people's real files, which are not part of the project: TRIGON_TEST_ASSETS,
 * or ../shared/assets. NULL where it is absent. */
const char *test_find_assets(void);

/* The number at a path such as "frames" or "loads.0.bytes". */
double test_number(json_t *json, const char *path);
