#include "import/font/font.h"

GBytes *font_import(ImportJob *job, const FontSettings *settings, GError **error)
{
    (void)settings;
    (void)error;
    return g_bytes_ref(job->source);
}
