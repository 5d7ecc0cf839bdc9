/* Small pictures and models for tests to write, and their import. */
#pragma once

#include "import/model/model.h"
#include "import/picture/picture.h"
#include "support/test.h"

/* Returns 0xRRGGBBAA for a pixel of a picture of the given size. */
typedef guint32 ArtPainter(guint x, guint y, guint width, guint height);

/* Red and green above blue and yellow. */
guint32 art_quarters(guint x, guint y, guint width, guint height);
guint32 art_noise(guint x, guint y, guint width, guint height);

/* In the format of the path's extension: png, jpg, tga or bmp. */
void art_write_picture(const char *folder, const char *path, guint width, guint height,
                       ArtPainter *painter);

/* Writes a glTF file with `members`, JSON in which ' stands for ", beside accessors for a square
 * from (-1, -1, 0) to (1, 1, 0) that faces +Z:
 *   ART_SQUARE  positions, indices, and UVs that show a picture upright
 *   3           UVs that are all (0.75, 0.75)
 *   4           colours, all (0.5, 0.2, 0) in linear light
 *   5, 6        joints, and weights that sum to a half
 *   7           an inverse bind matrix that moves by -1 in Y
 *   8           normals along +Z */
void art_write_gltf(const char *folder, const char *path, const char *members);
#define ART_SQUARE(attributes)                                                                     \
    "'indices': 1, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 2" attributes "}"
/* Members for one such square. */
#define ART_ONE_NODE "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], "
#define ART_ONE_SQUARE                                                                             \
    ART_ONE_NODE "'meshes': [{'primitives': [{'material': 0, " ART_SQUARE("") "}]}], "

/* A job for a file among all those under `folder`. It lasts until the next call. */
ImportJob *art_job(const char *folder, const char *path);

/* These fail the test on an error. `settings` may be NULL for the defaults. */
Picture *art_import_picture(const char *folder, const char *path, const PictureSettings *settings);
Model *art_import_model(const char *folder, const char *path, const ModelSettings *settings);

/* The GPU's colour for an opaque 0xRRGGBB. */
guint16 art_color(guint32 rgb);
