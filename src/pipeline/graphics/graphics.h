/* Builds one scene's files of meshes, materials and textures.
 *
 * Models and pictures are borrowed and told apart by address, so each must be loaded once and
 * outlive the Graphics and the GraphicsCache that saw it. */
#pragma once

#include <glib.h>

#include "format/visuals.h"
#include "format/vram.h"
#include "import/model/model.h"
#include "import/picture/picture.h"
#include "pipeline/graphics/compile.h"

/* Lets the scenes of one build share compiled meshes, from any thread. */
typedef struct GraphicsCache GraphicsCache;

GraphicsCache *graphics_cache_new(void);
void graphics_cache_free(GraphicsCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphicsCache, graphics_cache_free)

/* Returns the picture at a project path, or NULL if there is none or it failed to import. */
typedef const Picture *GraphicsLookup(void *user, const char *path);

/* Takes the place of all of a model's own materials. */
typedef struct GraphicsMaterial {
    MaterialStyle style;
    const char *texture; /* a project path, or NULL */
} GraphicsMaterial;

typedef struct GraphicsMesh {
    char *path;
    guint bytes;        /* in the file of meshes */
    guint triangles;    /* a quad is two */
    guint packet_bytes; /* if every face is drawn, tags included */
} GraphicsMesh;

typedef struct GraphicsTexture {
    char *path;
    guint width, height, bits;
    guint bytes; /* in VRAM, with its palette */
} GraphicsTexture;

typedef struct GraphicsFiles {
    GBytes *mesh_file, *material_file, *texture_file; /* sealed */
    guint vram_used, vram_available;                  /* in bytes */
    GArray *meshes;                                   /* GraphicsMesh, by index */
    GArray *textures;                                 /* GraphicsTexture, the largest first */
    GArray *placed; /* Texture, by the index from graphics_add_texture */
    GArray *cards;  /* CardPicture, by the index from graphics_add_card */
} GraphicsFiles;

void graphics_files_free(GraphicsFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphicsFiles, graphics_files_free)

typedef struct Graphics Graphics;

/* `lit` says whether the scene has lights. The cache must outlive the result. */
Graphics *graphics_new(GraphicsCache *cache, guint screen_width, gboolean lit,
                       GraphicsLookup *lookup, void *user);
void graphics_free(Graphics *graphics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graphics, graphics_free)

/* Returns the mesh's index in the file, the same for equal requests, or -1 with an error that opens
 * with `path`. `material` may be NULL. */
int graphics_add_mesh(Graphics *graphics, const char *path, const Model *model,
                      const GraphicsMaterial *material, GError **error);

/* The same, for any recipe. */
int graphics_add_by_recipe(Graphics *graphics, const char *path, const Model *model,
                           const GraphicsMaterial *material, const Recipe *recipe, GError **error);

/* For those who compile a mesh themselves: a Look for each part, to be freed with g_free, or NULL
 * with an error as above. */
Look *graphics_choose_looks(Graphics *graphics, const char *path, const Model *model,
                            const GraphicsMaterial *material, const Recipe *recipe, GError **error);

/* Takes the mesh, and returns its index. */
int graphics_add_compiled(Graphics *graphics, const char *path, CompiledMesh *compiled);

/* A simpler copy, which the cache keeps: the same one for the same arguments. */
const Model *graphics_simplify(Graphics *graphics, const Model *model, guint most_triangles);

const CompiledMesh *graphics_compiled_mesh(const Graphics *graphics, guint index);

/* Takes `mesh`, a changed copy of the compiled one's bytes, to go into the file in their place. */
void graphics_replace_mesh(Graphics *graphics, guint index, GBytes *mesh);

/* Puts a picture in VRAM for sprites and the like, and returns its index in `placed`: the same for
 * the same picture. Meshes share it. Reports call it `name`. */
int graphics_add_texture(Graphics *graphics, const char *name, const Picture *picture);

/* The look of a billboard or of particles, whose picture may be NULL. Returns its index in `cards`.
 */
guint graphics_add_card(Graphics *graphics, const char *name, const Picture *picture, Blend blend);

/* Fails if the textures overflow VRAM, with an error that opens with `scene_path`. */
GraphicsFiles *graphics_finish(Graphics *graphics, const char *scene_path, GError **error);

/* After that, even if it failed: adds a VramPlace (pipeline/budget.h) for each picture. */
void graphics_survey(const Graphics *graphics, GArray *places);
