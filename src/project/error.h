/* The one GError domain of the tools. A message reads "file:line: what is wrong; what to do". */
#pragma once

#include <glib.h>

#define TRIGON_ERROR (error_domain())
GQuark error_domain(void);

typedef enum ErrorCode {
    ERROR_FAILED,
    ERROR_NEWER_FILE, /* from a later release, so that nothing may be written to it */
} ErrorCode;

/* Sets `error`, and returns FALSE for the caller to pass on. */
gboolean error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
