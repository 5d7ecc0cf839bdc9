#include "pipeline/components/maker.h"

#include <math.h>

gboolean making_add(Making *making, const void *data, gsize size)
{
    g_byte_array_append(making->record, data, (guint)size);
    return TRUE;
}

int32_t making_fixed(double value)
{
    return (int32_t)lround(value * FIXED_ONE);
}

uint32_t making_color(const double color[3])
{
    uint32_t packed = 0;
    for (int i = 0; i < 3; i++) {
        packed |= (uint32_t)lround(color[i] * 255) << 8 * i;
    }
    return packed;
}
