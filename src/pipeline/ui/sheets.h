/* Pictures that are drawn flat, with their frames and clips. */
#pragma once

#include "pipeline/ui/workspace.h"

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
