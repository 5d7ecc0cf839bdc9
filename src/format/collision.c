#include "format/collision.h"

static bool holds(uint32_t size, FileTable table, uint32_t item_size)
{
    return file_holds(&(FileHeader){.size = size}, table, item_size);
}

static bool levels_valid(const CollisionMesh *mesh, uint32_t size)
{
    uint32_t count = mesh->faces.count;
    for (uint32_t level = 0; level < mesh->level_count; level++) {
        if (mesh->levels[level].count != count ||
            !holds(size, mesh->levels[level], sizeof(CollisionBounds))) {
            return false;
        }
        count = (count + COLLISION_BRANCHES - 1) / COLLISION_BRANCHES;
    }
    return true;
}

bool collision_mesh_valid(const void *meshes, uint32_t size, uint32_t offset)
{
    if (!holds(size, (FileTable){offset, 1}, sizeof(CollisionMesh))) {
        return false;
    }
    const CollisionMesh *mesh = file_at(meshes, offset);
    size -= offset;
    if (mesh->level_count == 0 || mesh->level_count > COLLISION_MOST_LEVELS ||
        !holds(size, mesh->vertices, sizeof(int16_t[3])) ||
        !holds(size, mesh->faces, sizeof(CollisionFace)) || !levels_valid(mesh, size)) {
        return false;
    }
    const CollisionFace *faces = file_at(mesh, mesh->faces.offset);
    for (uint32_t i = 0; i < 4 * mesh->faces.count; i++) {
        if (faces[i / 4].corners[i % 4] >= mesh->vertices.count) {
            return false;
        }
    }
    return true;
}
