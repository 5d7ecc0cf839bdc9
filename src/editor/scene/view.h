/* What the files of the Scene view share. */
#pragma once

#include "editor/easel.h"
#include "editor/mirror.h"
#include "player/preview/gizmo.h"
#include "player/preview/painter.h"
#include "player/preview/pick.h"

/* The person's choices. Each is an action with a state, and is remembered. */
typedef enum ViewSwitch {
    VIEW_LOCAL,
    VIEW_SNAP,
    VIEW_CONSOLE,
    VIEW_GRID,
    VIEW_ICONS,
    VIEW_COLLIDERS,
    VIEW_SKY,
    VIEW_FOG,
    VIEW_UI,
    VIEW_BAKED,
    VIEW_SWITCH_COUNT,
} ViewSwitch;

/* Follows the GizmoTools. */
enum { VIEW_HAND = GIZMO_TOOL_COUNT };

enum { VIEW_NO_BRUSH = -1 };

/* What the button that is down does. */
typedef enum ViewGesture {
    GESTURE_NONE,
    GESTURE_CLICK, /* until it has moved far enough to be a box */
    GESTURE_BOX,
    GESTURE_HANDLE,
    GESTURE_WIDGET, /* moves what is selected of the UI */
    GESTURE_BRUSH,
    GESTURE_COMPASS, /* until it has moved far enough to orbit */
    GESTURE_ORBIT,
    GESTURE_PAN,
    GESTURE_FLY,
} ViewGesture;

enum { CHOSEN_BY_PARENT = 1, CHOSEN_ITSELF };

/* An object that a handle drags, as it was at the start. */
typedef struct Dragged {
    EditId id;
    Transform transform;
    Pose parent;
    const char *widget; /* the component that places it on the screen, and its place */
    int x, y;
} Dragged;

typedef struct SceneView {
    Editor *editor;
    Edit *edit;
    GtkWidget *easel;
    Mirror *mirror;
    bool switches[VIEW_SWITCH_COUNT];
    int tool;
    double steps[GIZMO_TOOL_COUNT]; /* to snap to */
    GtkBox *palette;
    int brush; /* a place in the palette, which comes before the tool; or VIEW_NO_BRUSH */

    Eye eye;
    const EditFile *eye_scene; /* which it has been placed in */
    Triple followed_pivot;     /* as it was when the focus point was last set from it */
    Painter *painter;
    Frame frame;
    GdkTexture *picture; /* of the frame; NULL once that is out of date */

    GArray *selected, *tops; /* parts: all that are selected, and those with no selected parent */
    guint8 *chosen;          /* for each part: 0, or how it is chosen */

    ViewGesture gesture;
    Pixel start, pointer;
    bool slipped; /* it has moved too far to be a click */
    GizmoHandle hovered;
    GizmoDrag drag;
    GArray *dragged;
    double drag_lift; /* from the bottom of what is dragged up to the gizmo */

    unsigned fly_keys; /* a bit for each that is held */
    guint flight;      /* its tick callback */
    gint64 flight_time;

    /* While assets are dragged over it: where they would land, or the part that would take them. */
    bool landing_shown;
    Triple landing;
    int receiver;
} SceneView;

static inline bool view_is_editing(const SceneView *view)
{
    return view->gesture == GESTURE_HANDLE || view->gesture == GESTURE_WIDGET ||
           view->gesture == GESTURE_BRUSH;
}

Lens view_lens(const SceneView *view);

/* Call when anything but the handles or the pointer has changed. */
void view_redraw(SceneView *view);

/* Where new objects go, until the eye next moves. */
void view_set_focus_point(SceneView *view, Triple point);

/* paint.c */
void view_paint(void *user, GtkSnapshot *snapshot, int width, int height);

/* handles.c */
void view_paint_handles(const SceneView *view, GtkSnapshot *snapshot, const Lens *lens);

/* compass.c: the axes in the corner, which turn the view. */
void view_paint_compass(const SceneView *view, GtkSnapshot *snapshot);
bool view_is_on_compass(const SceneView *view, Pixel pointer);
void view_click_compass(SceneView *view, Pixel pointer);
/* From the end of an axis that `sign` picks. */
void view_look_along(SceneView *view, int axis, int sign);

/* selection.c */
void view_note_selection(SceneView *view);
void view_select_at(SceneView *view, Pixel pointer, GdkModifierType keys);
void view_select_box(SceneView *view, GdkModifierType keys);
/* Empty if nothing is selected. */
Bounds view_selection_bounds(const SceneView *view);

/* tools.c */
bool view_gizmo(const SceneView *view, Gizmo *gizmo);
/* Begins a step, unless there is nothing to drag there and it returns GESTURE_CLICK. */
ViewGesture view_grab(SceneView *view, Pixel pointer);
/* In metres; 0 for none. */
double view_move_step(const SceneView *view, bool snaps);
void view_drag(SceneView *view, Pixel pointer, GdkModifierType keys);
void view_release(SceneView *view, bool keep);
void view_align_selection(SceneView *view);

/* brush.c */
GtkWidget *view_palette(SceneView *view);
void view_take_brush(SceneView *view, int brush);
bool view_has_brush(const SceneView *view);
void view_stroke(SceneView *view, Pixel from, Pixel to, GdkModifierType keys);
void view_paint_brush(const SceneView *view, GtkSnapshot *snapshot, const Lens *lens);

/* input.c and drop.c */
void view_take_input(SceneView *view);
void view_take_drops(SceneView *view);

/* bar.c: the tools, their actions and the switches. */
GtkWidget *view_bar(SceneView *view);
void view_set_flat(SceneView *view, bool flat);
