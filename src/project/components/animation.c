#include "project/components/animation.h"

#include "format/rig.h"

static const Field event_fields[] = {
    {FIELD("clip", FIELD_TEXT, AnimatorEventSource, clip, "\"\"",
           "The clip that has the event. Empty stands for the Animator's own `clip`.")},
    {FIELD("time", FIELD_NUMBER, AnimatorEventSource, time, "0", "Seconds from the clip's start."),
     FIELD_RANGE(0, RIG_MOST_SECONDS)},
    {FIELD("name", FIELD_TEXT, AnimatorEventSource, name, "\"\"",
           "What `OnAnimationEvent` is given.")},
    {0},
};

const Field animator_fields[] = {
    {FIELD("clip", FIELD_TEXT, AnimatorSource, clip, "\"\"",
           "The clip to start with. With none, the model stands as it was saved.")},
    {FIELD("loop", FIELD_BOOL, AnimatorSource, loop, "true",
           "Whether clips repeat, unless `Animator.Play` says otherwise.")},
    {FIELD("speed", FIELD_NUMBER, AnimatorSource, speed, "1",
           "Multiplies time. Below 0, clips play backwards."),
     FIELD_RANGE(-RIG_MOST_SPEED, RIG_MOST_SPEED)},
    {FIELD("clips", FIELD_TEXTS, AnimatorSource, clips, "[]",
           "More clips to put on the disc: those that no string literal of a script names.")},
    {FIELD("events", FIELD_LIST, AnimatorSource, events, "[]",
           "Moments at which the object's script gets `OnAnimationEvent(id, name)`."),
     FIELD_OF(AnimatorEventSource, event_fields), .item_name = "event"},
    {0},
};

const Field attachment_fields[] = {
    {FIELD("bone", FIELD_TEXT, AttachmentSource, bone, "\"\"",
           "A joint or node of the parent's model. The object's own transform counts from there.")},
    {0},
};
