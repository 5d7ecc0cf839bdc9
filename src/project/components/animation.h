#pragma once

#include "project/field.h"

typedef struct AnimatorSource {
    int line;
} AnimatorSource;

extern const Field animator_fields[];

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define ANIMATION_COMPONENTS(ENTRY)                                                                \
    ENTRY("Animator", COMPONENT_ANIMATOR, AnimatorSource, animator_fields, make_animator, "")
