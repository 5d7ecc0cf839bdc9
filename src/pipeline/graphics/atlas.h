/* The textures of one scene: their places in VRAM, and the file that puts them there.
 *
 * Equal pictures are stored once, wherever they came from. */
#pragma once

#include <glib.h>

#include "format/mesh.h"
#include "pipeline/graphics/compile.h"
#include "pipeline/graphics/graphics.h"

typedef struct Atlas Atlas;

Atlas *atlas_new(void);
void atlas_free(Atlas *atlas);

/* Meshes get small pictures magnified; see tile.h. Other pictures are the same for both. */
typedef enum AtlasUse { ATLAS_AS_IT_IS, ATLAS_FOR_MESHES } AtlasUse;

/* The first name given for a picture is the one that reports show. */
void atlas_add(Atlas *atlas, const Picture *picture, const char *name, AtlasUse use);

/* Makes the place of a surface's picture suit its texture window, and gives it a silhouette. */
void atlas_align(Atlas *atlas, const MeshSurface *surface);

/* Places the pictures, and fills in the texture file and the figures of VRAM. */
gboolean atlas_pack(Atlas *atlas, guint screen_width, const char *scene_path, GraphicsFiles *files,
                    GError **error);

/* Once packed. */
Texture atlas_texture(const Atlas *atlas, const Picture *picture, AtlasUse use);

/* Once packed: a surface's material, and what its faces must add to their UVs. */
Material atlas_material(const Atlas *atlas, const MeshSurface *surface, guint8 uv_offset[2]);

/* Adds a VramPlace for each picture. */
void atlas_survey(const Atlas *atlas, GArray *places);
