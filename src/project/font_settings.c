#include "project/field.h"

const Field font_settings_fields[] = {
    {FIELD("size", FIELD_INTEGER, FontSettings, size, "12",
           "Pixels to the em, as a drawing program counts a font's size."),
     FIELD_RANGE(6, 64)},
    {FIELD("smooth", FIELD_BOOL, FontSettings, smooth, "true",
           "Softens the edges. Turn it off for a pixel font.")},
    {FIELD("outline", FIELD_INTEGER, FontSettings, outline, "0",
           "Pixels of black around each letter."),
     FIELD_RANGE(0, 4)},
    {FIELD("shadow", FIELD_INTEGER, FontSettings, shadow, "0",
           "Pixels by which a black shadow falls down and to the right."),
     FIELD_RANGE(0, 4)},
    {FIELD("sets", FIELD_CHOICES, FontSettings, sets, "[\"digits\"]",
           "Characters to bring besides those in a scene's texts and scripts. Digits come with the "
           "signs that numbers and times are written with."),
     FIELD_AMONG("digits", "ascii", "latin1", "latinExtended", "greek", "cyrillic", "kana")},
    {0},
};
