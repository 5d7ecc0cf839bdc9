#include "player/figures.h"

#include <glib.h>
#include <string.h>

const FrameFigures *figures_gather(FigureGatherer *gatherer, const MonitorRecord *record,
                                   const void *data)
{
    FrameFigures *figures = &gatherer->frames[record->frame % FIGURES_IN_FLIGHT];
    if (record->kind == MONITOR_FRAME) {
        *figures = (FrameFigures){.frame = record->frame};
        memcpy(&figures->built, data, MIN(record->size, sizeof figures->built));
    } else if (record->kind == MONITOR_SHOWN && figures->frame == record->frame) {
        memcpy(&figures->shown, data, MIN(record->size, sizeof figures->shown));
        return figures;
    }
    return NULL;
}
