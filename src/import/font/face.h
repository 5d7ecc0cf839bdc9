/* One font file at one size, through FreeType. */
#pragma once

#include <glib.h>

#include "project/import_settings.h"

typedef struct Face Face;

/* How much of each pixel a glyph covers, from 0 to 255. */
typedef struct Ink {
    int width, height;
    int left, top; /* from the pen, at the top of the line */
    int advance;
    guint8 coverage[];
} Ink;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ink, g_free)

/* Borrows the file. Returns NULL if it is no font with outlines for Unicode characters. */
Face *face_open(GBytes *file, const FontSettings *settings, guint stretch);
void face_free(Face *face);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Face, face_free)

int face_line_height(const Face *face);

/* NULL if the font lacks the character. The code 0 gives an empty box. */
Ink *face_draw(Face *face, gunichar code);

/* Pixels to add between two characters. */
int face_kerning(const Face *face, gunichar left, gunichar right);
