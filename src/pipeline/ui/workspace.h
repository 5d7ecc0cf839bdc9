/* What the makers of the UI's components share while one scene is built. */
#pragma once

#include "format/ui.h"
#include "import/font/font.h"
#include "pipeline/components/maker.h"

typedef struct UiWorkspace {
    GHashTable *textures; /* from a Picture to the index of its first piece */
    GPtrArray *pieces;    /* Picture */
    GPtrArray *fonts;
} UiWorkspace;

/* Puts a picture into VRAM at its full size, as a grid of frames; a size of 0 is the picture's.
 * Returns FALSE after an error. */
gboolean ui_make_sheet(Making *making, int line, const Asset *asset, int frame_width,
                       int frame_height, UiSheet *sheet);

/* The same with its first frame and clip. The clips go into `clips`, to end the record. */
gboolean ui_make_animated_sheet(Making *making, int line, const FramesSource *source,
                                UiSheet *sheet, GByteArray *clips);

UiLook ui_make_look(const TintSource *tint, int anchor);

/* Appends the part of a record that each object gets a copy of, and returns TRUE. */
gboolean ui_add_state(Making *making, const void *data, gsize size);

/* Draws the glyphs that the scene's texts and scripts need, and puts them into VRAM. */
void ui_fonts_prepare(SceneBuild *build);
/* Draws `codes`, an array of gunichar, to which it adds those of the font's sets. */
FontSheet *ui_fonts_draw(GBytes *font, const FontSettings *settings, GArray *codes, guint stretch);
/* A Text's font in the section, or UI_NONE. Warns of characters in `text` that it lacks. */
guint16 ui_fonts_choose(Making *making, const TextSource *source, const char *text);
FileTable ui_fonts_write(const UiWorkspace *workspace, GByteArray *section);

/* The first character of `text` that the built-in font lacks, or 0. */
gunichar ui_fonts_missing(const char *text);
