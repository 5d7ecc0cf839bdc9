/* The GTE in software: every command and register, exact to the bit, flags included. */
#pragma once

#include "device/gte.h"

Gte *gte_new(void);
void gte_free(Gte *gte);
