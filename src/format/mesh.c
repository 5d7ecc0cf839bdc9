#include "format/mesh.h"

static bool cluster_valid(const MeshFile *file, uint32_t mesh_offset, const MeshCluster *cluster,
                          const MaterialFile *materials)
{
    if (cluster->material >= materials->materials.count || cluster->data > file->header.size ||
        cluster->vertex_count > CLUSTER_VERTICES || cluster->shade_count > CLUSTER_SHADES ||
        cluster->quad_count + cluster->triangle_count > CLUSTER_FACES) {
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
    uint32_t step = flags & MATERIAL_TEXTURED ? sizeof(MeshTexturedFace) : sizeof(MeshFace);
    for (uint32_t at = layout.quads; at < layout.end; at += step) {
        const MeshFace *face = file_at(file, data + at);
        for (int corner = 0; corner < 4; corner++) {
            if (face->vertex[corner] >= cluster->vertex_count ||
                face->shade[corner] >= cluster->shade_count) {
                return false;
            }
        }
    }
    return true;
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
