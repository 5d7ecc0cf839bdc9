/* Learns which properties a script declares, by running it as far as its Script.Properties call. */
#pragma once

#include "import/script.h"
#include "project/document.h"

typedef enum PropertyType {
    PROPERTY_BOOLEAN,
    PROPERTY_INTEGER,
    PROPERTY_FLOAT,
    PROPERTY_TEXT,
    PROPERTY_VECTOR,
    PROPERTY_OBJECT,
    PROPERTY_ASSET,
} PropertyType;

/* Returns an object from each name to its PropertyType. `defaults`, which may be NULL, gets the
 * default of each as a scene would write it. */
json_t *declarations_read(const Script *script, json_t *defaults, GError **error);
