/* A harness for each parser that we wrote. Each takes any bytes, and must neither crash, hang nor
 * leak. libFuzzer drives them in `make fuzz`, and seeded damage in test_parsers.c. */
#pragma once

#include "support/test.h"

typedef struct FuzzTarget {
    const char *name;
    void (*add_seeds)(GPtrArray *seeds); /* GBytes: inputs that the parser accepts */
    gboolean (*run)(GBytes *input);      /* returns whether it did */
    int rounds;                          /* for each seed, in test_parsers.c */
} FuzzTarget;

extern const FuzzTarget fuzz_scene, fuzz_loader, fuzz_manifest, fuzz_directories, fuzz_block;
extern const FuzzTarget fuzz_card, fuzz_mcs, fuzz_input_file, fuzz_mapping;
extern const FuzzTarget fuzz_gltf, fuzz_obj, fuzz_exif, fuzz_sound;

/* Ends in NULL. */
extern const FuzzTarget *const fuzz_targets[];

GPtrArray *fuzz_seeds(const FuzzTarget *target);

/* Runs it on a copy, whose ends the sanitizer watches. */
gboolean fuzz_run(const FuzzTarget *target, const void *data, size_t size);

void fuzz_add(GPtrArray *seeds, const void *data, size_t size);
/* Single quotes become double quotes. */
void fuzz_add_text(GPtrArray *seeds, const char *text);

/* Where a file is too large to be the input, the input is a list of changes to it. */
typedef struct FuzzChange {
    uint8_t file; /* for the harness to choose by */
    uint8_t how;
    uint8_t place[3];
    uint8_t value[4];
} FuzzChange;

void fuzz_change(const FuzzChange *change, uint8_t *bytes, size_t size);
