/* The emulated console as a Machine. */
#pragma once

#include "player/emulator/core.h"
#include "player/machine.h"

Machine *emulator_new(const CoreSetup *setup, GError **error);
