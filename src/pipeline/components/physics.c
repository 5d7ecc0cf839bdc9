#include "pipeline/components/maker.h"

gboolean make_collider(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_character(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_follow_camera(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

const Stage physics_stage = {NULL, NULL};
