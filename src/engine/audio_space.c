#include "engine/audio_space.h"

#include "engine/vector.h"

/* Within this, a sound moves to the middle, and so does not jump sides as it passes the camera. */
enum { HEAD_RADIUS = FIXED_ONE / 2 };

/* part / whole in SOUND_UNITs, for 0 <= part <= whole, with one 32-bit division. */
static int32_t fraction(int32_t part, int32_t whole)
{
    while (whole > INT32_MAX / SOUND_UNIT) {
        part >>= 1;
        whole >>= 1;
    }
    return part * SOUND_UNIT / whole;
}

/* The square of the way left to max_distance: steep when near, as in the open air, but it ends. */
static int32_t fall_off(const SoundSource *source, int32_t distance)
{
    int32_t range = source->max_distance - source->min_distance;
    int32_t left = fraction(fixed_clamp(source->max_distance - distance, 0, range), range);
    return left * left / SOUND_UNIT;
}

AudioGains audio_space_gains(const SoundSource *source, const int32_t position[3],
                             const Placement *listener)
{
    int32_t offset[3], right[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = fixed_subtract(position[i], listener->origin[i]);
        right[i] = listener->axes[0][i];
        if ((uint32_t)fixed_abs(offset[i]) >= (uint32_t)source->max_distance) {
            return (AudioGains){0, 0};
        }
    }
    int32_t distance = fixed_length(offset);
    int32_t aside = vector_along(right, offset);
    int32_t reach = fixed_max(distance, HEAD_RADIUS);
    int32_t pan = fraction(fixed_min(fixed_abs(aside), reach), reach);

    /* The nearer ear hears it all, so a sound straight ahead is as loud as one with no place. */
    int32_t near = fall_off(source, distance), far = near * (SOUND_UNIT - pan) / SOUND_UNIT;
    return aside < 0 ? (AudioGains){near, far} : (AudioGains){far, near};
}
