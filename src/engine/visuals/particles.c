#include "engine/visuals/particles.h"

#include "engine/render/card.h"
#include "engine/vector.h"

enum { WHOLE_LIFE = 1 << 16 };

/* From 0 to FIXED_ONE. */
static int32_t roll(Emitter *emitter)
{
    emitter->dice = emitter->dice * 1664525 + 1013904223;
    return (int32_t)(emitter->dice >> (32 - FIXED_SHIFT));
}

static int32_t varied(Emitter *emitter, const SceneParticles *record, int32_t value)
{
    return value - fixed_multiply(value, record->variation * roll(emitter), 2 * FIXED_SHIFT);
}

static void give_birth(Emitter *emitter, const SceneParticles *record, const Placement *placement,
                       const int32_t place[3], Particle *particle)
{
    /* Even over the cap of a sphere, since that has as much area at every height. */
    const int32_t up = FIXED_ONE - (record->cap * roll(emitter) >> FIXED_SHIFT);
    const int32_t out =
        (int32_t)fixed_square_root((uint32_t)fixed_max(FIXED_ONE * FIXED_ONE - up * up, 0));
    const int32_t angle = 360 * roll(emitter);
    const int32_t heading[3] = {out * fixed_cosine(angle) >> WIDE_SHIFT, up,
                                out * fixed_sine(angle) >> WIDE_SHIFT};
    const int32_t speed = varied(emitter, record, record->speed);
    const int32_t ticks = varied(emitter, record, record->life) * VISUALS_TICK_RATE >> FIXED_SHIFT;
    *particle = (Particle){.position = {place[0], place[1], place[2]},
                           .life = (uint16_t)fixed_max(ticks, 1)};
    for (int axis = 0; axis < 3; axis++) {
        const int32_t along = vector_part(speed, heading[axis]);
        const int32_t aside = vector_part(record->area[axis], roll(emitter) - FIXED_ONE / 2);
        for (int row = 0; row < 3; row++) {
            const int32_t unit = placement->axes[axis][row];
            particle->velocity[row] += vector_part(along, unit);
            particle->position[row] = fixed_add(particle->position[row], vector_part(aside, unit));
        }
    }
}

static bool is_alive(const Particle *particle)
{
    return particle->age < particle->life;
}

static uint32_t in_ring(const SceneParticles *record, uint32_t index)
{
    return index < record->limit ? index : index - record->limit;
}

void particles_burst(World *world, const Member *member, uint32_t count, const int32_t *place)
{
    const SceneParticles *record = member_record(world, member);
    Emitter *emitter = member_state(world, member);
    Object *object = member_object(world, member);
    if (emitter->dice == 0) {
        emitter->dice = (uint32_t)world_id(world, object) * 0x9E3779B1U;
    }
    for (uint32_t i = 0; i < count && i < record->limit; i++) {
        const Placement *placement = world_placement(world, object);
        give_birth(
            emitter, record, placement, place != NULL ? place : placement->origin,
            &emitter->particles[in_ring(record, (uint32_t)emitter->oldest + emitter->count)]);
        if (emitter->count < record->limit) {
            emitter->count++;
        } else {
            emitter->oldest = (uint16_t)in_ring(record, emitter->oldest + 1U);
        }
    }
}

uint32_t particles_alive(const World *world, const Member *member)
{
    const SceneParticles *record = member_record(world, member);
    const Emitter *emitter = member_state(world, member);
    uint32_t alive = 0;
    for (uint32_t i = 0; i < emitter->count; i++) {
        alive += is_alive(&emitter->particles[in_ring(record, emitter->oldest + i)]);
    }
    return alive;
}

static void move(Emitter *emitter, const SceneParticles *record, int32_t ticks)
{
    const int32_t seconds = ticks * WIDE_ONE / VISUALS_TICK_RATE;
    const int32_t fall = fixed_multiply(record->gravity, seconds, WIDE_SHIFT);
    const int32_t drag = fixed_multiply(record->drag, seconds, FIXED_SHIFT);
    for (uint32_t i = 0; i < emitter->count; i++) {
        Particle *particle = &emitter->particles[in_ring(record, emitter->oldest + i)];
        particle->age = (uint16_t)fixed_min(particle->age + ticks, particle->life);
        if (!is_alive(particle)) {
            continue;
        }
        particle->velocity[1] -= fall;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            int32_t velocity = particle->velocity[axis];
            if (drag != 0) {
                particle->velocity[axis] = velocity -= fixed_multiply(velocity, drag, WIDE_SHIFT);
            }
            particle->position[axis] =
                fixed_add(particle->position[axis], fixed_multiply(velocity, seconds, WIDE_SHIFT));
        }
    }
    for (; emitter->count > 0 && !is_alive(&emitter->particles[emitter->oldest]);
         emitter->count--) {
        emitter->oldest = (uint16_t)in_ring(record, emitter->oldest + 1U);
    }
}

void particles_update(World *world, int32_t ticks)
{
    WORLD_EACH (world, COMPONENT_PARTICLES, OBJECT_DEAD | OBJECT_FROZEN, member) {
        const SceneParticles *record = member_record(world, member);
        Emitter *emitter = member_state(world, member);
        if (member_object(world, member)->flags & OBJECT_HIDDEN) {
            emitter->count = 0;
            emitter->started = false;
            continue;
        }
        const int32_t one = VISUALS_TICK_RATE * FIXED_ONE;
        emitter->owed += (emitter->rate_changed ? emitter->rate : record->rate) * ticks;
        const uint32_t due =
            (uint32_t)(emitter->owed / one) + (emitter->started ? 0 : record->burst);
        emitter->owed %= one;
        emitter->started = true;
        if (emitter->count > 0) {
            move(emitter, record, ticks);
        }
        if (due > 0) {
            particles_burst(world, member, due, NULL);
        }
    }
}

static void draw(const Easel *easel, const Emitter *emitter, const SceneParticles *record)
{
    const CardPicture *picture = card_picture(easel->world, &record->sheet);
    card_begin(easel, &(Finish){.order_bias = record->order_bias}, &picture->material, 0);
    /* None is less than a pixel across, or it would flicker. */
    const int32_t pixel = FIXED_ONE / easel->view->focal + 1;
    Card card = {0};
    uint32_t shown = UINT32_MAX;
    for (uint32_t i = 0; i < emitter->count; i++) {
        const Particle *particle = &emitter->particles[in_ring(record, emitter->oldest + i)];
        if (!is_alive(particle)) {
            continue;
        }
        const uint32_t age = (uint32_t)particle->age * WHOLE_LIFE / particle->life;
        const int32_t *at = particle->position;
        const int32_t size =
            record->sizes[0] + ((record->sizes[1] - record->sizes[0]) * (int32_t)(age >> 8) >> 8);
        if (!card_find(easel, &(Sphere){{at[0], at[1], at[2]}, size}, easel->far, card.foot)) {
            continue;
        }
        const uint32_t frame = age * record->sheet.frames / WHOLE_LIFE;
        if (frame != shown) {
            card_frame(picture, &record->sheet, shown = frame, card.uv);
        }
        card.width = fixed_max(size, (card.foot[2] >> 6) * pixel >> (FIXED_SHIFT - 6));
        card.foot[1] += card.width / 2;
        card.up[1] = -card.width;
        card.color = pen_mix(record->colors[0], record->colors[1], age * VEIL_FULL / WHOLE_LIFE);
        card_draw(easel, &card);
    }
}

RENDER_PASS(c0) void particles_draw_all(const Easel *easel)
{
    const World *world = easel->world;
    WORLD_EACH (world, COMPONENT_PARTICLES, OBJECT_HIDDEN, member) {
        const Emitter *emitter = member_state(world, member);
        if (emitter->count > 0) {
            draw(easel, emitter, member_record(world, member));
        }
    }
}
