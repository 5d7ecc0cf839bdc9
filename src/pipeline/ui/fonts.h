/* Gives each scene the glyphs that it uses, for each font and size. */
#pragma once

#include "import/font/font.h"
#include "pipeline/ui/workspace.h"

/* Draws the glyphs that the scene's texts and scripts need, and puts them into VRAM. */
void ui_fonts_prepare(SceneBuild *build);

/* Draws `codes`, an array of gunichar, to which it adds those of the font's sets. */
FontSheet *ui_fonts_draw(GBytes *font, const FontSettings *settings, GArray *codes, guint stretch);

/* A Text's font in the section, or UI_NONE. Warns of characters in `text` that it lacks. */
guint16 ui_fonts_choose(Making *making, const TextSource *source, const char *text);

FileTable ui_fonts_write(const UiWorkspace *workspace, GByteArray *section);

/* The first character of `text` that the built-in font lacks, or 0. */
gunichar ui_fonts_missing(const char *text);
