/* The text files that go on and with a disc. The caller frees each result. */
#pragma once

#include "format/region.h"

/* SYSTEM.CNF, which has the BIOS start `executable`, a file in the disc's root. */
char *disc_boot_text(const char *executable);

/* What to call the files of a game's disc, before ".bin": its name, with '_' for whatever a cue
 * sheet or a file system cannot hold. */
char *disc_file_stem(const char *name);

/* The cue sheet, and BURNING.txt, for the files that disc_file_stem(name) names. */
char *disc_cue_text(const char *name);
char *disc_burning_text(const char *name, Region region);
