/* Discs that boot one of tests/programs. */
#pragma once

#include "disc/disc.h"

/* An unfinished disc that boots tests/programs/`name`.c, to which a test may add files. */
Disc *program_disc_new(const char *name, Region region);

/* Finishes a disc and writes it into a test_folder(). Returns the cue sheet's path, which lasts
 * until the test program ends. */
const char *program_disc_write(Disc *disc);

/* Both, for a program that needs no files. */
const char *program_disc(const char *name, Region region);

/* Adds an XA file as disc_root holds it: whole SectorBodies. */
void program_disc_add_xa(Disc *disc, const char *path, GBytes *bodies);

/* A finished disc of a disc_root folder, with its files in the order of their names. */
Disc *program_disc_from_folder(const char *folder, Region region);

/* The same, written, as when a test has damaged a file. Returns the cue's path. */
const char *program_disc_repack(const char *folder, Region region);
