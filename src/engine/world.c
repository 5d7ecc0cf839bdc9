/* Which objects there are: loading, spawning, killing and finding them. */
#include "engine/world.h"

#include <string.h>

#include "engine/hierarchy.h"
#include "format/name.h"

static size_t changed_size(SceneTotals totals)
{
    return (size_t)(totals.objects + 31) / 32 * sizeof(uint32_t);
}

uint64_t world_size(const SceneFile *scene)
{
    SceneTotals totals = scene_file_totals(scene);
    /* A count that 16 bits cannot hold would not fit in RAM either. */
    return totals.objects * sizeof(Object) + totals.components * sizeof(Member) +
           totals.state_size + 2 * changed_size(totals);
}

/* Gives an object all that its record says. Its relatives are `shift` from their records. */
static void revive(World *world, Object *object, uint32_t shift)
{
    const SceneObject *record = world_record(world, object);
    memcpy(object->position, record->position, sizeof object->position);
    memcpy(object->rotation, record->rotation, sizeof object->rotation);
    memcpy(object->scale, record->scale, sizeof object->scale);
    object->flags = (record->flags & 0xFFU) | OBJECT_MOVED | OBJECT_TURNED;
    object->child = SCENE_NONE;
    for (uint32_t i = 0; i < record->components.count; i++) {
        const Member *member = &world->members[object->members + i];
        const SceneComponent *header = member_header(world, member);
        memset(member_state(world, member), 0, header->state_size);
        if (member->kind == COMPONENT_AUDIO_SOURCE && header->size == sizeof object->sound) {
            memcpy(&object->sound, header + 1, sizeof object->sound);
        } else if (member->kind == COMPONENT_CAMERA && header->size == header->state_size) {
            memcpy(member_state(world, member), header + 1, header->size);
        }
    }
    hierarchy_link(world, object,
                   record->parent != SCENE_NONE ? &world->objects[record->parent + shift] : NULL);
}

typedef struct Filling {
    uint32_t members, state;
    uint16_t *link[COMPONENT_COUNT]; /* where the next member of each kind is to be noted */
} Filling;

static Object *add_object(World *world, Filling *filling, uint32_t record)
{
    Object *object = &world->objects[world->count];
    *object = (Object){
        .flags = OBJECT_DEAD | OBJECT_HIDDEN,
        .record = (uint16_t)record,
        .members = (uint16_t)filling->members,
    };
    object->name_hash = name_hash(world_name(world, object));
    FileTable components = world_record(world, object)->components;
    const SceneComponent *component = file_at(world->scene, components.offset);
    for (uint32_t i = 0; i < components.count; i++) {
        Member *member = &world->members[filling->members];
        *member = (Member){
            .object = (uint16_t)world->count,
            .kind = component->kind,
            .next = SCENE_NONE,
            .record = (uint16_t)(((const char *)component - (const char *)world->scene) / 4),
            .state = filling->state,
        };
        object->components |= 1U << component->kind;
        *filling->link[component->kind] = (uint16_t)filling->members++;
        filling->link[component->kind] = &member->next;
        filling->state += component->state_size;
        component = scene_next_component(component);
    }
    world->count++;
    return object;
}

void world_start(World *world, void *memory)
{
    SceneTotals totals = scene_file_totals(world->scene);
    world->objects = memory;
    world->members = (Member *)(world->objects + totals.objects);
    world->states = (uint8_t *)(world->members + totals.components);
    world->count = 0;
    world->paused = false;
    world->chosen_camera = 0;
    world->changed = (uint32_t *)(world->states + totals.state_size);
    world->stale = world->changed + changed_size(totals) / sizeof(uint32_t);
    memset(world->states, 0, (size_t)totals.state_size + 2 * changed_size(totals));
    Filling filling = {0};
    for (int section = 0; section < SECTION_COUNT; section++) {
        world->section_states[section] = world->states + filling.state;
        filling.state += world->scene->state_sizes[section] / 4 * 4;
    }
    for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
        world->first[kind] = SCENE_NONE;
        filling.link[kind] = &world->first[kind];
    }
    for (uint32_t i = 0; i < world->scene->placed; i++) {
        revive(world, add_object(world, &filling, i), 0);
    }
    for (uint32_t i = 0; i < world->scene->prefabs.count; i++) {
        const ScenePrefab *prefab = world_prefab(world, i);
        for (uint32_t j = 0; j < prefab->pool * prefab->count; j++) {
            add_object(world, &filling, prefab->first + j % prefab->count);
        }
    }
    world_review_camera(world);
}

static bool all_dead(const Object *objects, uint32_t count)
{
    while (count > 0 && objects[count - 1].flags & OBJECT_DEAD) {
        count--;
    }
    return count == 0;
}

Object *world_spawn(World *world, uint32_t prefab)
{
    const ScenePrefab *prefabs = world_prefab(world, 0);
    uint32_t first = world->scene->placed;
    for (uint32_t i = 0; i < prefab; i++) {
        first += prefabs[i].pool * prefabs[i].count;
    }
    uint32_t count = prefabs[prefab].count;
    for (uint32_t copy = 0; copy < prefabs[prefab].pool; copy++, first += count) {
        Object *root = &world->objects[first];
        if (all_dead(root, count)) {
            for (uint32_t i = 0; i < count; i++) {
                revive(world, &root[i], first - prefabs[prefab].first);
            }
            world_review_camera(world);
            return root;
        }
    }
    return NULL;
}

void world_kill(World *world, Object *object)
{
    while (object->child != SCENE_NONE) {
        world_kill(world, &world->objects[object->child]);
    }
    hierarchy_unlink(world, object);
    object->flags = OBJECT_DEAD | OBJECT_HIDDEN;
    object->generation++;
    hierarchy_note_change(world, object);
    if (world->pauser == world_index(world, object)) {
        world->pauser = SCENE_NONE;
    }
    if (world->camera == world_index(world, object)) {
        world_review_camera(world);
    }
}

bool world_sizes_valid(const World *world, Component kind, size_t record_size, size_t state_size)
{
    WORLD_EACH (world, kind, 0, member) {
        const SceneComponent *header = member_header(world, member);
        if (header->size < record_size || header->state_size < state_size) {
            return false;
        }
    }
    return true;
}

const void *world_section(const World *world, Section section, uint32_t *size)
{
    FileTable table = scene_sections(&world->meshes->header)[section];
    *size = table.count;
    return file_at(world->meshes, table.offset);
}

const char *world_name(const World *world, const Object *object)
{
    return file_at(world->scene, world_record(world, object)->name);
}

bool world_has_tag(const World *world, const Object *object, const char *tag)
{
    const char *own = file_at(world->scene, world_record(world, object)->tags);
    while (*own != '\0' && !name_equal(own, tag)) {
        own += strlen(own) + 1;
    }
    return *own != '\0';
}

static Object *find_below(World *world, const char *name, uint32_t hash, uint32_t index)
{
    Object *object = &world->objects[index];
    Object *found =
        object->name_hash == hash && name_equal(world_name(world, object), name) ? object : NULL;
    for (uint32_t i = object->child; i != SCENE_NONE && found == NULL;
         i = world->objects[i].sibling) {
        found = find_below(world, name, hash, i);
    }
    return found;
}

Object *world_find(World *world, const char *name, const Object *near)
{
    uint32_t hash = name_hash(name);
    for (uint32_t i = near != NULL ? world_index(world, near) : SCENE_NONE; i != SCENE_NONE;
         i = world->objects[i].parent) {
        Object *found = find_below(world, name, hash, i);
        if (found != NULL) {
            return found;
        }
    }
    for (Object *object = world->objects; object < world->objects + world->count; object++) {
        if (object->name_hash == hash && !(object->flags & OBJECT_DEAD) &&
            name_equal(world_name(world, object), name)) {
            return object;
        }
    }
    return NULL;
}
