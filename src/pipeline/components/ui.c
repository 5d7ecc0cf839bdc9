#include "pipeline/components/maker.h"

gboolean make_sprite(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_image(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_panel(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_bar(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_text(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_menu(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

const Stage ui_stage = {NULL, NULL};
