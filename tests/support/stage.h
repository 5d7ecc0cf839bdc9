/* Scenes for tests of what things look like, seen from the front: the camera has the plane z = 0 at
 * STAGE_PIXELS to the metre, and is 6 m from it. */
#pragma once

#include "support/art.h"
#include "support/colors.h"
#include "support/game.h"

enum { STAGE_PIXELS = 20, BACKGROUND = 0x406080 };

#define FRONT_CAMERA                                                                               \
    "{'name': 'Camera', 'position': [0, 0, 6], 'components': {'Camera': {'fov': 90}}}"
#define OBJECT(place, renderer)                                                                    \
    ",{'name': 'Thing', " place ", 'components': {'MeshRenderer': {" renderer "}}}"
#define NAMED(name, place, components)                                                             \
    ",{'name': '" name "', " place ", 'components': {" components "}}"
#define AT(x, y) "'position': [" #x ", " #y ", 0]"
#define MESH(file) "'mesh': 'Assets/" file "'"
#define SQUARE(material) MESH("square.gltf") ", 'material': 'Assets/" material ".mat'"
/* An object that runs Assets/main.lua. */
#define DIRECTOR NAMED("Director", AT(0, 0), "'Script': {'script': 'Assets/main.lua'}")

#define STAGE_X(x) ((int)(160 + STAGE_PIXELS * (x)))
#define STAGE_Y(y) ((int)(120 - STAGE_PIXELS * (y)))
#define assert_at(game, x, y, color) assert_pixel(game, STAGE_X(x), STAGE_Y(y), color)

/* A project with these objects, square.gltf, which is 2 m across, and quarters.png. */
const char *stage_project(const char *objects);

void stage_write_scene(const char *project, const char *objects, const char *more);
void stage_write_material(const char *project, const char *name, const char *members);

/* Each channel's mean over a few pixels about a place on the plane, which evens out dithering. */
guint32 stage_mean(const TestGame *game, double x, double y);

/* Within `tolerance` levels on each channel. */
#define assert_mean(game, x, y, color, tolerance)                                                  \
    stage_assert_near(stage_mean(game, x, y), color, tolerance, __FILE__, __LINE__)
void stage_assert_near(guint32 color, guint32 expected, int tolerance, const char *file, int line);
