/* The records of cameras, scripts and audio sources. */
#include "format/sound.h"
#include "pipeline/components/maker.h"

gboolean make_camera(Making *making, const void *source)
{
    const CameraSource *camera = source;
    const SceneCamera lens = {making_fixed(camera->fov), making_fixed(camera->near),
                              making_fixed(camera->far)};
    making_add(making, &lens, sizeof lens);
    making->state_size = sizeof lens;
    return camera->near < camera->far ||
           scene_build_complain(making->scene, making->item, camera->line,
                                "Camera.near is not less than far; lower it");
}

gboolean make_script(Making *making, const void *source)
{
    const ScriptSource *script = source;
    GBytes *properties = making->item->properties;
    if (properties == NULL) {
        return FALSE;
    }
    making_add(making, &(uint32_t){scene_build_hold(making->scene, FILE_SCRIPTS, script->script)},
               sizeof(SceneScript));
    return making_add(making, g_bytes_get_data(properties, NULL), g_bytes_get_size(properties));
}

gboolean make_audio(Making *making, const void *source)
{
    const AudioSource *audio = source;
    if (audio->clip == NULL) {
        return FALSE;
    }
    if (project_is_track(audio->clip)) {
        return scene_build_complain(
            making->scene, making->item, audio->line,
            "AudioSource.clip: %s is streamed music; play it with Music.Play, or turn "
            "\"streaming\" off in its .meta",
            audio->clip->path);
    }
    const SoundSource sound = {
        .clip = (uint8_t)scene_build_hold(making->scene, FILE_SOUNDS, audio->clip),
        .flags = (uint8_t)((audio->loop ? SOUND_LOOP : 0) |
                           (audio->play_on_start ? SOUND_PLAY_ON_START : 0) |
                           (audio->spatial ? SOUND_SPATIAL : 0) | (audio->reverb ? 0 : SOUND_DRY)),
        .volume = (uint16_t)making_fixed(audio->volume),
        .pitch = (uint32_t)making_fixed(audio->pitch),
        .min_distance = making_fixed(audio->min_distance),
        .max_distance = making_fixed(audio->max_distance),
    };
    making_add(making, &sound, sizeof sound);
    return sound.min_distance < sound.max_distance ||
           scene_build_complain(making->scene, making->item, audio->line,
                                "AudioSource.minDistance is not less than maxDistance; lower it");
}
