#include "authoring/convert.h"

#include <string.h>

#include "disc/xa_file.h"
#include "import/picture/picture.h"
#include "import/sound/sound.h"
#include "project/assets.h"
#include "project/files.h"

ConvertFormat convert_format_of(const char *path)
{
    static const char *const extensions[] = {
        [CONVERT_TIM] = ".tim", [CONVERT_VAG] = ".vag", [CONVERT_XA] = ".xa"};
    const char *dot = strrchr(path, '.');
    for (int format = CONVERT_TIM; dot != NULL && format <= CONVERT_XA; format++) {
        if (g_ascii_strcasecmp(dot, extensions[format]) == 0) {
            return (ConvertFormat)format;
        }
    }
    return CONVERT_UNKNOWN;
}

static GBytes *encode(ImportJob *job, ConvertFormat format, int rate, gboolean loop, GError **error)
{
    const SoundSettings sound = {rate, loop, format == CONVERT_XA};
    g_autoptr(GBytes) artifact = format == CONVERT_TIM
                                     ? picture_import(job, &PICTURE_DEFAULTS, error)
                                     : sound_import(job, &sound, error);
    if (artifact == NULL || format == CONVERT_VAG) {
        return g_steal_pointer(&artifact);
    }
    if (format == CONVERT_XA) {
        return xa_file_wrap(artifact);
    }
    g_autoptr(Picture) picture = picture_load(artifact);
    return picture_to_tim(picture);
}

gboolean convert_file(const char *input, const char *output, int rate, gboolean loop,
                      Report *report)
{
    g_autoptr(GError) error = NULL;
    const ConvertFormat format = convert_format_of(output);
    const AssetKind kind = format == CONVERT_TIM ? ASSET_PICTURE : ASSET_SOUND;
    g_autoptr(GBytes) source = files_read_up_to(input, asset_types[kind].most_megabytes, &error);
    if (source == NULL) {
        report_error(report, "%s: %s", input, error->message);
        return FALSE;
    }
    g_autoptr(ImportJob) job = import_job_new(".", NULL, input, source);
    g_autoptr(GBytes) result = encode(job, format, rate, loop, &error);
    for (guint i = 0; i < job->warnings->len; i++) {
        report_warning(report, "%s", (const char *)job->warnings->pdata[i]);
    }
    if (result == NULL || !files_write(output, result, FILES_GENERATED, &error)) {
        report_error(report, "%s", error->message);
    }
    return error == NULL;
}
