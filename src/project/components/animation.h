/* Animators, and what rides their bones, as scene files describe them. */
#pragma once

#include "project/field.h"

typedef struct AnimatorEventSource {
    int line;
    const char *clip, *name;
    double time;
} AnimatorEventSource;

typedef struct AnimatorSource {
    int line;
    const char *clip;
    bool loop;
    double speed;
    FieldList clips;  /* const char * */
    FieldList events; /* AnimatorEventSource */
} AnimatorSource;

typedef struct AttachmentSource {
    int line;
    const char *bone;
} AttachmentSource;

extern const Field animator_fields[], attachment_fields[];

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define ANIMATION_COMPONENTS(ENTRY)                                                                \
    ENTRY("Animator", COMPONENT_ANIMATOR, AnimatorSource, animator_fields, make_animator,          \
          "Plays the clips of the model that this object's MeshRenderer draws.")                   \
    ENTRY("Attachment", COMPONENT_ATTACHMENT, AttachmentSource, attachment_fields,                 \
          make_attachment, "Makes the object ride a bone of its parent, which has an Animator.")
