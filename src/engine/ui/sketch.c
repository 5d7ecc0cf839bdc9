#include "engine/ui/sketch.h"

#include "engine/ui/text.h"

void sketch_draw(const Sketch *sketch, Canvas *canvas)
{
    TextStyle style = text_plain_style(canvas->zoom);
    for (uint32_t offset = 0; offset < sketch->used;) {
        const SketchMark *mark = file_at(sketch->marks, offset);
        Area area = mark->area;
        area.at[0] *= canvas->zoom;
        area.size[0] *= canvas->zoom;
        if (mark->size == sizeof *mark) {
            canvas_set_pen(canvas, mark->color, (UiBlend)mark->style);
            canvas_fill(canvas, &area);
        } else {
            style.align = (UiAlign)mark->style;
            text_draw(canvas, &style, (const char *)(mark + 1), UI_REACH, &area, mark->color);
        }
        offset += mark->size;
    }
}
