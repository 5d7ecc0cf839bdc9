/* Writes a scene's file of scripts. */
#include "format/crc32.h"
#include "pipeline/blob.h"
#include "pipeline/naming.h"

void scene_build_scripts(SceneBuild *build)
{
    const GPtrArray *held = build->held[FILE_SCRIPTS];
    GByteArray *blob = blob_new(sizeof(ScriptFile));
    g_autofree ScriptEntry *entries = g_new0(ScriptEntry, held->len);
    for (guint i = 0; i < held->len; i++) {
        const Asset *asset = held->pdata[i];
        const Script *script = project_content(build->project, asset)->script;
        if (script != NULL) {
            gsize size = 0;
            const void *bytecode = g_bytes_get_data(script->bytecode, &size);
            entries[i].path = blob_add_text(blob, asset->script_path);
            entries[i].bytecode = blob_add(blob, bytecode, size, 1);
            entries[i].checksum = crc32_update(0, bytecode, size);
            budget_share(&build->budgets->budgets[BUDGET_RAM], asset->path, size);
            naming_check(build, asset, script);
        }
    }
    const ScriptFile file = {.scripts = blob_add(blob, entries, held->len, sizeof *entries)};
    build->files[FILE_SCRIPTS] = blob_finish(blob, FILE_SCRIPTS, &file, sizeof file);
}
