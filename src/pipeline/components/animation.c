#include "pipeline/components/maker.h"

gboolean make_animator(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

const Stage animation_stage = {NULL, NULL};
