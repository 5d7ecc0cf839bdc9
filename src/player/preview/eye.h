/* The editor's camera, which circles a point, and the lens that takes the world to its picture. */
#pragma once

#include <stdbool.h>

#include "player/preview/transform.h"

typedef struct Eye {
    Triple pivot;
    double yaw, pitch; /* in degrees, as an object's rotation about Y and X */
    double distance;
    /* It looks straight at the plane of sprites and tile maps, where Z is 0, whatever its angles.
     */
    bool flat;
} Eye;

#define EYE_AT_FIRST ((Eye){.yaw = 30, .pitch = -25, .distance = 10})

/* In pixels, from the picture's top left corner. */
typedef struct Pixel {
    double x, y;
} Pixel;

typedef struct Lens {
    Pose pose; /* it looks down its -Z */
    int width, height;
    double focal; /* in pixels */
    double near, far;
    /* Otherwise the console's own picture stands in the middle, as large as fits. */
    bool sharp;
    bool flat; /* the 2D world is seen through it, and not through the game's camera */
} Lens;

typedef struct Sightline {
    Triple origin, direction; /* the second of length 1 */
} Sightline;

Pose eye_pose(const Eye *eye);

/* Stands and looks as an object does, but for its roll. */
void eye_take_pose(Eye *eye, const Pose *pose);

/* Brings whatever numbers it has within their ranges. */
void eye_mend(Eye *eye);

/* These two turn by degrees: about the pivot, and about the eye itself. */
void eye_orbit(Eye *eye, double yaw, double pitch);
void eye_look(Eye *eye, double yaw, double pitch);

/* By metres along its own axes. */
void eye_move(Eye *eye, Triple offset);

/* Multiplies the distance, and keeps what is at `pointer` there. */
void eye_zoom(Eye *eye, const Lens *lens, Pixel pointer, double factor);

/* Moves, without turning, to where a picture of that shape holds all of `bounds`. */
void eye_frame(Eye *eye, Bounds bounds, double aspect);

Lens eye_lens(const Eye *eye, int width, int height, bool sharp);

/* The console's picture through a game's camera. */
Lens lens_of_camera(const Pose *pose, const CameraSource *camera, int width, int height);

/* The point just ahead that is at a place on the console's screen, by parts of its width and height
 * from the top left corner, where the UI is drawn. */
Triple lens_screen_point(const Lens *lens, double across, double down);

/* How many of the picture's pixels one of the console's 240 lines takes. */
double lens_scale(const Lens *lens);

/* The same for the UI, whose screen always lies wholly within the picture. */
double lens_screen_scale(const Lens *lens);

/* How far a point lies ahead. */
double lens_depth(const Lens *lens, Triple point);

/* Of a point that lies ahead. */
Pixel lens_project(const Lens *lens, Triple point);

/* Projects what of a line lies ahead. Returns false if nothing does. */
bool lens_project_line(const Lens *lens, Triple from, Triple to, Pixel ends[2]);

Sightline lens_sightline(const Lens *lens, Pixel point);

/* How far along the ray a plane lies; negative if the ray never meets it. */
double sightline_to_plane(Sightline ray, Triple point, Triple normal);
