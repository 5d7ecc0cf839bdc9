/* The handles that move, turn and scale objects: where they lie in the picture, which is under the
 * pointer, and what dragging one does to a transform. */
#pragma once

#include <glib.h>

#include "player/preview/eye.h"

typedef enum GizmoTool { GIZMO_MOVE, GIZMO_ROTATE, GIZMO_SCALE, GIZMO_TOOL_COUNT } GizmoTool;

typedef enum GizmoHandle {
    GIZMO_AXIS,                   /* and the next two: X, Y and Z */
    GIZMO_PLANE = GIZMO_AXIS + 3, /* likewise, across each axis */
    /* Moves across the picture, turns about the line of sight, or scales evenly. */
    GIZMO_WHOLE = GIZMO_PLANE + 3,
    GIZMO_NO_HANDLE,
} GizmoHandle;

typedef struct Gizmo {
    GizmoTool tool;
    Triple origin;
    Triple axes[3]; /* each of length 1 */
    bool local;     /* they are an object's, so snapping counts from the start and not the grid */
} Gizmo;

enum { GIZMO_SIZE = 84, GIZMO_MOST_POINTS = 65 };

/* A handle in the picture: a line from the middle out, a patch, an arc or a single point. */
typedef struct GizmoFigure {
    Pixel points[GIZMO_MOST_POINTS];
    int count; /* 0 if the tool has no such handle, or it is seen too nearly end on to drag */
} GizmoFigure;

GizmoFigure gizmo_figure(const Gizmo *gizmo, const Lens *lens, GizmoHandle handle);
GizmoHandle gizmo_handle_at(const Gizmo *gizmo, const Lens *lens, Pixel pointer);

typedef struct GizmoDrag {
    Gizmo gizmo; /* as it was at the start */
    GizmoHandle handle;
    Pixel start;

    /* What it has come to. */
    Triple offset; /* in the world */
    Triple axis;   /* of the turn */
    double degrees;
    Triple factors; /* along the gizmo's axes */

    double swept; /* the degrees before snapping */
} GizmoDrag;

GizmoDrag gizmo_grab(const Gizmo *gizmo, GizmoHandle handle, Pixel pointer);

/* `step` is in metres, degrees or times, by the tool; 0 for no snapping. */
void gizmo_drag(GizmoDrag *drag, const Lens *lens, Pixel pointer, double step);

/* Rounds X and Z to steps, or with 0 to millimetres. */
Triple gizmo_snap_level(Triple point, double step);

/* What the drag makes of a transform as it was at the start, within the limits of a scene. */
Transform gizmo_apply(const GizmoDrag *drag, const Transform *start, const Pose *parent);
