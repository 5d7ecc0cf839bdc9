/* The functions that a script may define for the engine to call. This is only their description. */
#include "engine/lua/binding.h"

#define CALLBACK(name, signature, help) BINDING(name, NULL, signature, help)

static const Binding callbacks[] = {
    CALLBACK(
        "Start", "id: Id",
        "Once, when the object is first active, after the files of all such objects have run."),
    CALLBACK("Update", "id: Id, dt: number",
             "Each frame, in the order of the scene's objects. `dt` is the frame's length in "
             "seconds, which never changes."),
    CALLBACK("OnDestroy", "id: Id",
             "Just before `GameObject.Destroy` removes the object. A scene load does not call it."),
    CALLBACK("OnTriggerEnter", "id: Id, other: Id",
             "On both objects, when one comes into a trigger."),
    CALLBACK("OnTriggerExit", "id: Id, other: Id", "On both objects, when it has left."),
    CALLBACK("OnAnimationEvent", "id: Id, name: string",
             "When the Animator passes one of its `events`."),
    CALLBACK("OnAnimationLoop", "id: Id, clip: string", "When a looping clip begins again."),
    CALLBACK("OnAnimationEnd", "id: Id, clip: string", "When a clip that does not loop has ended."),
    CALLBACK("OnClipEnd", "id: Id, clip: string",
             "When a Sprite's or Image's clip that does not loop has ended."),
    CALLBACK("OnMenuConfirm", "id: Id, item: Id",
             "When an item is confirmed. A Menu calls its own object's script, or else the nearest "
             "above."),
    CALLBACK("OnMenuCancel", "id: Id", "When a Menu's cancel button is pressed."),
    CALLBACK("OnMenuSelect", "id: Id, item: Id", "When a pad has moved the selection."),
    CALLBACK("OnMenuLeft", "id: Id, item: Id",
             "When a pad pushes left in a Menu of one column, as to turn a setting down."),
    CALLBACK("OnMenuRight", "id: Id, item: Id", "Likewise."),
    {0},
};

const BindingTable binding_callbacks = {
    NULL, callbacks, NULL,
    BINDING_HELP("Global functions that a script may define. `id` is its own object.")};
