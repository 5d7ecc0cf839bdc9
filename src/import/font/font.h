#pragma once

#include "import/job.h"
#include "project/font_settings.h"

GBytes *font_import(ImportJob *job, const FontSettings *settings, GError **error);
