#include "format/mesh.h"

/* The top byte of a colour would become part of the GPU's command. */
static bool colors_valid(const uint32_t *color, const uint32_t *end)
{
    uint32_t bits = 0;
    while (color != end) {
        bits |= *color++;
    }
    return bits >> 24 == 0;
}

/* Four indices at a time: one that is too large has its top bit set, or gets it from the sum. */
static bool faces_valid(const MeshCluster *cluster, const uint32_t *face, const uint32_t *end,
                        uint32_t words)
{
    const uint32_t spare_vertices = (0x80U - cluster->vertex_count) * 0x01010101;
    const uint32_t spare_shades = (0x80U - cluster->shade_count) * 0x01010101;
    uint32_t bits = 0;
    for (; face != end; face += words) {
        bits |= face[0] | (face[0] + spare_vertices) | face[1] | (face[1] + spare_shades);
    }
    return (bits & 0x80808080) == 0;
}

static bool cluster_valid(const MeshFile *file, uint32_t mesh_offset, const MeshCluster *cluster,
                          const MaterialFile *materials)
{
    if (cluster->material >= materials->materials.count || cluster->data > file->header.size ||
        cluster->vertex_count > CLUSTER_VERTICES || cluster->shade_count > CLUSTER_SHADES ||
        cluster->quad_count + cluster->triangle_count > CLUSTER_FACES ||
        (cluster->flags & CLUSTER_SHADE_PER_VERTEX &&
         cluster->shade_count != cluster->vertex_count)) {
        return false;
    }
    const Material *table = file_at(materials, materials->materials.offset);
    uint32_t flags = table[cluster->material].flags;
    ClusterLayout layout = mesh_cluster_layout(cluster, flags);
    uint32_t data = mesh_offset + cluster->data;
    if (!file_holds(&file->header, (FileTable){data, layout.end}, 1)) {
        return false;
    }
    const Mesh *mesh = file_at(file, mesh_offset);
    const MeshVector *normals = file_at(file, data + layout.normals);
    for (int i = 0; mesh->flags & MESH_ANCHORED && flags & MATERIAL_LIT && i < cluster->shade_count;
         i++) {
        if ((uint16_t)normals[i].unused >= cluster->vertex_count) {
            return false;
        }
    }
    const void *start = file_at(file, data);
    return material_valid(&table[cluster->material]) &&
           colors_valid(file_at(start, layout.colors), file_at(start, layout.normals)) &&
           colors_valid(file_at(start, layout.baked), file_at(start, layout.quads)) &&
           faces_valid(cluster, file_at(start, layout.quads), file_at(start, layout.end),
                       mesh_face_words(flags));
}

static bool mesh_valid(const MeshFile *file, uint32_t offset, const MaterialFile *materials)
{
    if (!file_holds(&file->header, (FileTable){offset, 1}, sizeof(Mesh))) {
        return false;
    }
    const Mesh *mesh = file_at(file, offset);
    FileTable clusters = {offset + (uint32_t)sizeof(Mesh), mesh->cluster_count};
    if (mesh->unit_shift > MESH_MAX_UNIT_SHIFT || mesh->radius > UINT16_MAX ||
        !file_holds(&file->header, clusters, sizeof(MeshCluster))) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        if (!cluster_valid(file, offset, &mesh->clusters[i], materials)) {
            return false;
        }
    }
    return true;
}

bool mesh_file_valid(const MeshFile *meshes, const MaterialFile *materials)
{
    if (meshes->header.size < sizeof *meshes || materials->header.size < sizeof *materials ||
        !file_holds(&meshes->header, meshes->meshes, sizeof(uint32_t)) ||
        !file_holds(&materials->header, materials->materials, sizeof(Material))) {
        return false;
    }
    const uint32_t *offsets = file_at(meshes, meshes->meshes.offset);
    for (uint32_t i = 0; i < meshes->meshes.count; i++) {
        if (!mesh_valid(meshes, offsets[i], materials)) {
            return false;
        }
    }
    return true;
}
