/* The objects of a running game at one moment, for the editor. Taking it changes nothing in the
 * game, and it shares no memory with it. */
#pragma once

#include <glib.h>

#include "engine/game.h"

typedef struct SnapshotObject {
    int32_t id; /* as scripts know it */
    char *name;
    int depth; /* 0 without a parent */
    bool active, hidden, spawned, failed;
    double position[3], rotation[3], scale[3];
    uint32_t components; /* a bit for each Component */
} SnapshotObject;

typedef struct SnapshotVariable {
    char *name, *value;
} SnapshotVariable;

typedef struct Snapshot {
    char *scene;
    GArray *objects; /* SnapshotObject: all that are alive, each followed by those below it */
    /* Of the object that was asked for. */
    int32_t watched;
    char *script;      /* its path, or NULL */
    GArray *variables; /* SnapshotVariable: the script's globals and file-level locals, by name */
} Snapshot;

/* Call between steps, while a scene is playing. All its text is valid UTF-8. */
Snapshot *snapshot_take(Game *game, int32_t watched);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)
