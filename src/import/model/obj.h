/* Brings OBJ and MTL text into the form that Assimp reads in full. */
#pragma once

#include <glib.h>

/* Trims every line, and moves ZBrush's vertex colours from their comments onto the vertices. */
GBytes *obj_prepare(GBytes *text);
