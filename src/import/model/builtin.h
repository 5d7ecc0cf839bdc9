/* The geometry of the built-in shapes. Each is centred on its origin and fills a cube of 1 m, but
 * for the plane, which is 10 m square. */
#pragma once

#include "import/model/model.h"
#include "project/builtin.h"

Model *builtin_model(Builtin shape);
