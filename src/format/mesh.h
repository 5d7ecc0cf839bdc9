/* The files of meshes and materials, as the renderer reads them in place.
 *
 * A mesh is cut into clusters: nearby faces of one material, whose vertices and shades fit the
 * 1 KB scratchpad together. A cluster is culled, transformed and lit as a whole, and its faces
 * then only look up the results. Tint and the texture's place in VRAM are already in the faces. */
#pragma once

#include "format/file.h"

enum {
    CLUSTER_VERTICES = 72, /* a multiple of three, which the GTE transforms at once */
    CLUSTER_SHADES = 72,   /* likewise */
    CLUSTER_FACES = 144,
};

/* As the GTE loads it. Normals have length 4096. */
typedef struct MeshVector {
    int16_t x, y, z, unused;
} MeshVector;
_Static_assert(sizeof(MeshVector) == 8, "disc layout");

/* Corners 0, 1, 2 run counter-clockwise seen from the front. A quad adds the triangle 2, 1, 3, as
 * the GPU does, and is flat enough to be culled as one. In a triangle, corner 3 repeats corner 2. A
 * face whose shades are all the same is drawn with flat shading. */
typedef struct MeshFace {
    uint8_t vertex[4];
    uint8_t shade[4];
} MeshFace;
_Static_assert(sizeof(MeshFace) == 8, "disc layout");

typedef struct MeshTexturedFace {
    MeshFace face;
    uint8_t uv[4][2]; /* within the material's texture page */
} MeshTexturedFace;
_Static_assert(sizeof(MeshTexturedFace) == 16, "disc layout");

enum {
    /* Large faces that look up, and faces under details. They sort by their farthest corner instead
     * of their middle, so that they never cover what stands on them. */
    CLUSTER_GROUND = 1,
    /* Two-sided faces of closed bodies, whose backs show only from within the mesh's box. */
    CLUSTER_CLOSED = 2,
    /* These two only allow shorter ways. */
    CLUSTER_SHADE_PER_VERTEX = 4, /* each corner's shade has the number of its vertex */
    CLUSTER_ONE_COLOR = 8,        /* the shades differ only in their normals */
};

/* At `data`, one after the other:
 *   MeshVector vertices[vertex_count]
 *   uint32_t   colors[shade_count]     0x00BBGGRR; on a texture, 128 leaves it as it is
 *   MeshVector normals[shade_count]    only with MATERIAL_LIT
 *   uint32_t   baked[shade_count]      only with MATERIAL_BAKED: what live light is added to
 *   quads, then triangles              MeshTexturedFace with MATERIAL_TEXTURED, else MeshFace */
typedef struct MeshCluster {
    int16_t center[3]; /* a sphere around the vertices, in their units */
    uint16_t radius;
    uint16_t longest_edge; /* diagonals too; 65,535 stands for any more */
    uint16_t material;     /* in the scene's file of materials */
    uint8_t vertex_count, shade_count, quad_count, triangle_count;
    uint16_t flags;
    int16_t lift;  /* its faces sort as if they were this much nearer */
    uint32_t data; /* from the start of the Mesh */
} MeshCluster;
_Static_assert(sizeof(MeshCluster) == 24, "disc layout");

enum {
    MESH_LIT = 1,   /* some of its materials are */
    MESH_BAKED = 2, /* it takes only the lights that are not baked */
    /* Too large for a point light to shine on all of it alike. The spare part of each normal is the
     * index of the vertex where that shade lies. */
    MESH_ANCHORED = 4,
};

/* In the object's space, a vertex lies at center / 4096 + vertex / 2^unit_shift metres. */
typedef struct Mesh {
    int32_t center[3];
    uint32_t radius;    /* around the centre, in the vertices' units */
    uint16_t extent[3]; /* and half of each side of a box there */
    uint8_t unit_shift;
    uint8_t flags;
    uint32_t cluster_count;
    MeshCluster clusters[];
} Mesh;
_Static_assert(sizeof(Mesh) == 28, "disc layout");

enum { MESH_MAX_UNIT_SHIFT = 22 };

typedef struct MeshFile {
    FileHeader header;
    FileTable meshes; /* uint32_t: the offset of each Mesh */
} MeshFile;
_Static_assert(sizeof(MeshFile) == 24, "disc layout");

enum {
    MATERIAL_TEXTURED = 1,
    MATERIAL_BLENDED = 2,
    MATERIAL_TWO_SIDED = 4,
    MATERIAL_LIT = 8,
    MATERIAL_BAKED = 16,   /* only with MATERIAL_LIT */
    MATERIAL_CUT_OUT = 32, /* its texture has holes */
};

typedef struct Material {
    uint16_t flags;
    uint16_t silhouette; /* a CLUT that shows a cut-out texture all white, or 0 if it has none */
    uint16_t page;       /* the GPU's texture-page attribute, which also holds the blend mode */
    uint16_t palette;    /* the GPU's CLUT attribute */
    uint32_t window;     /* the argument of GP0(E2h) for a texture that repeats, else 0 */
} Material;
_Static_assert(sizeof(Material) == 12, "disc layout");

/* Whether it makes only the commands that it should. */
static inline bool material_valid(const Material *material)
{
    return material->window >> 20 == 0;
}

typedef struct MaterialFile {
    FileHeader header;
    FileTable materials; /* Material */
} MaterialFile;
_Static_assert(sizeof(MaterialFile) == 24, "disc layout");

static inline uint32_t mesh_face_words(uint32_t material_flags)
{
    return material_flags & MATERIAL_TEXTURED ? sizeof(MeshTexturedFace) / 4 : sizeof(MeshFace) / 4;
}

/* Where a cluster's arrays lie, from its `data`. */
typedef struct ClusterLayout {
    uint32_t colors, normals, baked, quads, triangles, end;
} ClusterLayout;

static inline ClusterLayout mesh_cluster_layout(const MeshCluster *cluster, uint32_t material_flags)
{
    const uint32_t vector = sizeof(MeshVector);
    _Static_assert(sizeof(MeshTexturedFace) == sizeof(MeshFace) << MATERIAL_TEXTURED, "a shift");
    const uint32_t face = sizeof(MeshFace);
    const uint32_t shift = material_flags & MATERIAL_TEXTURED;
    ClusterLayout layout;
    layout.colors = cluster->vertex_count * vector;
    layout.normals = layout.colors + cluster->shade_count * 4U;
    layout.baked =
        layout.normals + (material_flags & MATERIAL_LIT ? cluster->shade_count * vector : 0);
    layout.quads = layout.baked + (material_flags & MATERIAL_BAKED ? cluster->shade_count * 4U : 0);
    layout.triangles = layout.quads + (cluster->quad_count * face << shift);
    layout.end = layout.triangles + (cluster->triangle_count * face << shift);
    return layout;
}

static inline const Mesh *mesh_file_mesh(const MeshFile *file, uint32_t index)
{
    const uint32_t *offsets = file_at(file, file->meshes.offset);
    return file_at(file, offsets[index]);
}

/* Whether every offset, index and colour in the two files is in range. */
bool mesh_file_valid(const MeshFile *meshes, const MaterialFile *materials);
