/* What is remembered for this person across projects. */
#pragma once

#include <glib.h>

GKeyFile *preferences_get(void);

/* Closing a project does this too. */
void preferences_save(void);
