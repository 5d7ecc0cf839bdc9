/* Nothing that was read from the disc is trusted. */
#pragma once

#include "engine/world.h"

/* Whether the UI's section and records keep every index, size and colour in range. */
bool ui_check(const World *world);
