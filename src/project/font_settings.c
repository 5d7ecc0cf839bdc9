#include "project/field.h"

const Field font_settings_fields[] = {
    {FIELD("size", FIELD_INTEGER, FontSettings, size, "12", "The height of a line, in pixels."),
     FIELD_RANGE(6, 64)},
    {0},
};
