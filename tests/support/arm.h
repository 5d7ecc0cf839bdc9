/* A small animated model for tests to write. */
#pragma once

#include "support/test.h"

/* A red, skinned strip that faces +Z, 0.2 m wide, from its shoulder at the origin to X = 2. The
 * vertices at the elbow, X = 1, follow both bones alike. A green, rigid hand, 0.4 m square, hangs
 * from the elbow around X = 2.25, in a node of the same name. Each clip takes a second:
 *   Armature|Bend  the elbow turns up by 90 degrees
 *   Lift           the shoulder does
 *   Twist          the shoulder turns by 90 degrees about X, so that the arm faces down
 *   Spin           the shoulder makes a whole turn about Z
 *   Rise           the shoulder rises by 20 m
 *   Hop            the hand jumps up by 1 m at half time, in one step
 *   Grow           the hand goes from nothing to twice as wide and three times as high
 *   Burst          the hand grows tenfold
 *   (no name)      as Lift
 *   Flick          as Lift, but in half a second
 * `elbow` is more JSON members for that node, each after a comma, with ' for ". */
void arm_write(const char *folder, const char *path, const char *elbow);
