/* One file to one of the console's standard formats, outside any project. */
#pragma once

#include "project/report.h"

typedef enum ConvertFormat { CONVERT_UNKNOWN, CONVERT_TIM, CONVERT_VAG, CONVERT_XA } ConvertFormat;

/* By the extension, in any letter case. */
ConvertFormat convert_format_of(const char *path);

/* `rate` and `loop` are for CONVERT_VAG. */
gboolean convert_file(const char *input, const char *output, int rate, gboolean loop,
                      Report *report);
