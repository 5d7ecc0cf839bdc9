#include "pipeline/properties.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "format/value.h"
#include "pipeline/declarations.h"
#include "pipeline/naming.h"
#include "project/nearest.h"

static const char *const descriptions[] = {
    [PROPERTY_BOOLEAN] = "true or false",
    [PROPERTY_INTEGER] = "a number",
    [PROPERTY_FLOAT] = "a number",
    [PROPERTY_TEXT] = "text",
    [PROPERTY_VECTOR] = "[x, y, z]",
    [PROPERTY_OBJECT] = "an object's name",
    [PROPERTY_ASSET] = "an asset's path or GUID",
};

typedef struct Encoder {
    SceneBuild *build;
    guint item;
    int line;
    GByteArray *bytes;
} Encoder;

static gboolean put(const Encoder *encoder, ValueTag tag, const void *word)
{
    g_byte_array_append(encoder->bytes, &(guint8){(guint8)tag}, 1);
    g_byte_array_append(encoder->bytes, word, word != NULL ? 4 : 0);
    return TRUE;
}

static gboolean put_text(const Encoder *encoder, ValueTag tag, const char *text)
{
    guint32 length = (guint32)strlen(text);
    put(encoder, tag, &length);
    g_byte_array_append(encoder->bytes, (const guint8 *)text, length);
    return TRUE;
}

/* A whole number stays an integer where the default is one. */
static gboolean put_number(const Encoder *encoder, const json_t *value, gboolean whole)
{
    double number = json_number_value(value);
    if (!json_is_number(value) || fabs(number) > FLT_MAX) {
        return FALSE;
    }
    return whole && number == floor(number) && fabs(number) <= G_MAXINT32
               ? put(encoder, VALUE_INTEGER, &(gint32){(gint32)number})
               : put(encoder, VALUE_FLOAT, &(float){(float)number});
}

static gboolean put_vector(const Encoder *encoder, const json_t *value)
{
    gboolean valid = json_array_size(value) == 3 && put(encoder, VALUE_TABLE, NULL);
    for (size_t axis = 0; axis < 3 && valid; axis++) {
        put_text(encoder, VALUE_STRING, (const char[]){(char)('x' + axis), '\0'});
        valid = put_number(encoder, json_array_get(value, axis), FALSE);
    }
    return valid && put(encoder, VALUE_END, NULL);
}

static gboolean put_asset(const Encoder *encoder, const char *name, const char *reference)
{
    SceneBuild *build = encoder->build;
    g_autoptr(GError) error = NULL;
    const Asset *asset =
        assets_resolve(build->project->assets, reference, PROPERTIES_NAMEABLE, &error);
    if (asset == NULL) {
        scene_build_complain(build, scene_build_item(build, encoder->item), encoder->line,
                             "property \"%s\": %s", name, error->message);
        return TRUE;
    }
    scene_build_include(build, asset);
    return put_text(encoder, VALUE_STRING,
                    asset->kind == ASSET_SCENE || project_is_track(asset) ? asset->stem
                                                                          : asset->script_path);
}

/* Returns FALSE if the value is not of that type. */
static gboolean put_value(const Encoder *encoder, const char *name, PropertyType type,
                          const json_t *value)
{
    const char *text = json_string_value(value);
    switch (type) {
    case PROPERTY_BOOLEAN:
        return json_is_boolean(value) &&
               put(encoder, json_is_true(value) ? VALUE_TRUE : VALUE_FALSE, NULL);
    case PROPERTY_INTEGER:
    case PROPERTY_FLOAT:
        return put_number(encoder, value, type == PROPERTY_INTEGER);
    case PROPERTY_VECTOR:
        return put_vector(encoder, value);
    case PROPERTY_ASSET:
        return text != NULL && put_asset(encoder, name, text);
    default:
        if (text != NULL && type == PROPERTY_OBJECT) {
            g_array_append_vals(encoder->build->mentions,
                                &(SceneMention){encoder->item, name, text}, 1);
        } else if (text != NULL) {
            g_hash_table_add(encoder->build->strings, (void *)text);
            g_hash_table_add(encoder->build->names, (void *)text);
        }
        return text != NULL &&
               put_text(encoder, type == PROPERTY_OBJECT ? VALUE_OBJECT : VALUE_STRING, text);
    }
}

static void put_property(const Encoder *encoder, json_t *declared, const char *name,
                         const json_t *value)
{
    SceneBuild *build = encoder->build;
    const json_t *type = json_object_get(declared, name);
    if (type == NULL) {
        Nearest nearest = {.typed = name};
        for (void *other = json_object_iter(declared); other != NULL;
             other = json_object_iter_next(declared, other)) {
            nearest_consider(&nearest, json_object_iter_key(other));
        }
        /* One that is like no other is left over from an earlier version of the script. */
        const SceneItem *item = scene_build_item(build, encoder->item);
        g_autofree char *advice = nearest_advice(
            &nearest, "declare it with Script.Properties at the top of the file, or remove it");
        (nearest.best != NULL ? report_error : report_warning)(
            build->report, "%s:%d: object \"%s\": its script has no property \"%s\"; %s",
            item->file->path, encoder->line, item->source->name, name, advice);
    } else if (!json_is_null(value) && put_text(encoder, VALUE_STRING, name) &&
               !put_value(encoder, name, (PropertyType)json_integer_value(type), value)) {
        scene_build_complain(build, scene_build_item(build, encoder->item), encoder->line,
                             "property \"%s\" must be %s", name,
                             descriptions[json_integer_value(type)]);
    }
}

/* NULL if the script is broken. */
static json_t *declarations_of(SceneBuild *build, const Asset *asset)
{
    const Script *script = project_content(build->project, asset)->script;
    if (script != NULL && !g_hash_table_contains(build->declarations, asset)) {
        naming_check_callbacks(build, asset, script);
        g_autoptr(GError) error = NULL;
        g_hash_table_insert(build->declarations, (void *)asset,
                            declarations_read(script, NULL, &error));
        if (error != NULL) {
            /* A script that does not even fit in memory fails at no line. */
            gboolean placed = report_about(error->message, asset->path, &(int){0}) != NULL;
            report_error(build->report, "%s%s%s", placed ? "" : asset->path,
                         placed ? "" : ":1: ", error->message);
        }
    }
    return g_hash_table_lookup(build->declarations, asset);
}

GBytes *properties_compile(SceneBuild *build, guint item)
{
    const ScriptSource *source =
        scene_build_item(build, item)->source->components[COMPONENT_SCRIPT];
    const Document *document =
        project_content(build->project, scene_build_item(build, item)->file)->document;
    json_t *declared = declarations_of(build, source->script);
    if (declared == NULL) {
        return NULL;
    }
    Encoder encoder = {build, item, 0, g_byte_array_new()};
    put(&encoder, VALUE_TABLE, NULL);
    for (void *member = json_object_iter(source->properties); member != NULL;
         member = json_object_iter_next(source->properties, member)) {
        const char *name = json_object_iter_key(member);
        encoder.line = MAX(document_line(document, source->properties, name), source->line);
        put_property(&encoder, declared, name, json_object_iter_value(member));
    }
    put(&encoder, VALUE_END, NULL);
    return g_byte_array_free_to_bytes(encoder.bytes);
}

void properties_check_mentions(const SceneBuild *build)
{
    for (guint i = 0; i < build->mentions->len; i++) {
        const SceneMention *mention = &g_array_index(build->mentions, SceneMention, i);
        const SceneItem *item = scene_build_item(build, mention->item);
        const ScriptSource *source = item->source->components[COMPONENT_SCRIPT];
        if (!scene_build_has_object(build, mention->name)) {
            scene_build_complain(
                build, item, source->line,
                "property \"%s\": %s has no object named \"%s\"; add one, or mend the name",
                mention->property, build->asset->path, mention->name);
        }
    }
}
