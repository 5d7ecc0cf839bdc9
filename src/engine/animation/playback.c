#include "engine/animation/playback.h"

#include "engine/fixed.h"

const RigClip *playback_find_clip(const RigView *rig, uint32_t hash)
{
    const RigClip *clips = file_at(rig->section, rig->rig->clips.offset);
    const RigClip *clip = &clips[rig->rig->clips.count - 1];
    while (clip > clips && clip->hash != hash) {
        clip--;
    }
    return clip;
}

static void drop_layers(Playback *playback, uint32_t count)
{
    playback->layer_count -= count;
    for (uint32_t i = 0; i < playback->layer_count; i++) {
        playback->layers[i] = playback->layers[i + count];
    }
}

void playback_play(Playback *playback, const RigClip *clip, int32_t fade, bool loop)
{
    if (fade <= 0) {
        playback->layer_count = 0;
    } else if (playback->layer_count > 1 && playback_current(playback)->faded == 0) {
        playback->layer_count--; /* it was never seen */
    } else if (playback->layer_count == POSE_MOST_LAYERS) {
        /* Of the two oldest, the stronger stands for both. */
        if (playback->layers[1].faded < playback->layers[1].fade / 2) {
            playback->layers[1] = playback->layers[0];
        }
        drop_layers(playback, 1);
    }
    playback->layers[playback->layer_count++] = (PlaybackLayer){
        .clip = clip->hash,
        .time = playback->speed < 0 ? clip->length : 0,
        .fade = fade,
        .loop = loop,
        .fresh = true,
    };
    playback->changes++;
}

static int32_t keep_within(int32_t time, int32_t length, bool loop)
{
    if (!loop || (time >= 0 && time < length)) {
        return fixed_clamp(time, 0, length);
    }
    time %= length;
    return time < 0 ? time + length : time;
}

void playback_seek(Playback *playback, const RigView *rig, int32_t time)
{
    PlaybackLayer *layer = playback_current(playback);
    layer->time = keep_within(time, playback_find_clip(rig, layer->clip)->length, layer->loop);
    layer->ended = false;
    layer->fresh = true;
    playback->changes++;
}

static PlaybackStep advance_layer(PlaybackLayer *layer, const RigClip *clip, int32_t way)
{
    const int32_t length = clip->length;
    PlaybackStep step = {.clip = clip, .from = layer->time, .to = layer->time};
    const int32_t goal = way > 0 ? length : 0;
    if (way == 0 || (layer->ended && layer->time == goal)) {
        return step;
    }
    layer->time = keep_within(step.from + way, length, layer->loop);
    step.to = layer->loop ? step.from + way : layer->time;
    if (step.to != layer->time) {
        step.laps = (uint32_t)(fixed_abs(step.to - layer->time) / length);
    }
    step.fresh = layer->fresh;
    step.ended = !layer->loop && layer->time == goal;
    layer->ended = step.ended;
    layer->fresh = false;
    return step;
}

PlaybackStep playback_advance(Playback *playback, const RigView *rig, int32_t elapsed)
{
    const int32_t way = fixed_multiply(elapsed, playback->speed, FIXED_SHIFT);
    PlaybackStep step = {0};
    uint32_t covered = 0;
    for (uint32_t i = 0; i < playback->layer_count; i++) {
        PlaybackLayer *layer = &playback->layers[i];
        step = advance_layer(layer, playback_find_clip(rig, layer->clip), way);
        layer->faded = fixed_min(layer->faded + elapsed, layer->fade);
        covered = layer->faded == layer->fade ? i : covered;
    }
    if (covered > 0) {
        drop_layers(playback, covered);
    }
    return step;
}

uint32_t playback_layers(const Playback *playback, const RigView *rig,
                         PoseLayer layers[POSE_MOST_LAYERS])
{
    for (uint32_t i = 0; i < playback->layer_count; i++) {
        const PlaybackLayer *layer = &playback->layers[i];
        layers[i] = (PoseLayer){
            .clip = playback_find_clip(rig, layer->clip),
            .time = layer->time,
            .weight = i > 0 ? (int32_t)pose_share(layer->faded, layer->fade) >> 4 : RIG_ONE,
        };
    }
    return playback->layer_count;
}
