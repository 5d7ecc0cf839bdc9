/* A project in which every kind of source shows in the picture. */
#pragma once

#include <glib.h>

/* The camera looks from 4 m at the object "Square", which has the script Assets/main.lua and the
 * model Assets/square.obj. That is 2 m wide and takes its colour, red, from Assets/paint.png. It
 * covers the columns from 108 to 212 of a black screen. */
const char *test_square_project(const char *lua);

void test_square_write_scene(const char *project, double x);
void test_square_write_model(const char *project, int half_width);
void test_square_write_picture(const char *project, guint32 rgb);
