/* Who is in which trigger, and telling scripts when that changes.
 *
 * A contact is a bit, set before OnTriggerEnter is called and cleared before OnTriggerExit is, so
 * whatever the scripts then do, the two alternate. There is a bit for every pair that could meet.
 */
#pragma once

#include "engine/physics/track.h"

/* Looks at each body that has been stirred. */
void contact_update(Game *game);

/* Notes the triggers that a character is in, at a place that it may leave within the frame. */
void contact_cross(Game *game, const Body *body);

/* Ends a body's contacts, and tells nobody. */
void contact_forget(Physics *physics, Body *body);
