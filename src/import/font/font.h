/* TrueType and OpenType fonts. Which glyphs are needed, and at what sizes, is known only when a
 * scene is built, so the artifact is the file itself, once it is known to be usable. */
#pragma once

#include "format/ui.h"
#include "import/job.h"
#include "import/picture/picture.h"
#include "project/import_settings.h"

GBytes *font_import(ImportJob *job, const FontSettings *settings, GError **error);

typedef struct FontSheet {
    GArray *glyphs;   /* UiGlyph as a UiFont lists them, whose textures are indices of `pages` */
    GArray *pairs;    /* UiKerning */
    GPtrArray *pages; /* Picture */
    guint line_height;
    gboolean blended;
    gboolean too_large; /* for VRAM, so the later glyphs were not drawn */
} FontSheet;

/* Draws those of `codes`, a sorted array of gunichar, that the font has, `stretch` times as wide.
 */
FontSheet *font_draw_sheet(GBytes *artifact, const FontSettings *settings, const GArray *codes,
                           guint stretch);
void font_sheet_free(FontSheet *sheet);
