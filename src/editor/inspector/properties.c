#include "editor/inspector/properties.h"

#include <float.h>
#include <stdlib.h>

#include "pipeline/declarations.h"
#include "pipeline/properties.h"

json_t *properties_declared(Editor *editor, const char *reference)
{
    const Build *imported = editor_imported(editor);
    const Asset *asset =
        imported != NULL && reference != NULL
            ? assets_resolve(imported->project->assets, reference, 1 << ASSET_SCRIPT, NULL)
            : NULL;
    const Script *script = asset != NULL ? project_content(imported->project, asset)->script : NULL;
    g_autoptr(json_t) defaults = json_object();
    g_autoptr(json_t) types = script != NULL ? declarations_read(script, defaults, NULL) : NULL;
    if (types == NULL) {
        return NULL;
    }
    /* A table has no order, but its keys are among the script's constants as they were written. */
    json_t *ordered = json_object();
    for (size_t i = 0; i < script->string_count; i++) {
        if (json_object_get(types, script->strings[i]) != NULL) {
            json_object_set_new(ordered, script->strings[i], json_null());
        }
    }
    json_object_update(ordered, types);
    json_t *declared = json_array();
    for (void *member = json_object_iter(ordered); member != NULL;
         member = json_object_iter_next(ordered, member)) {
        const char *name = json_object_iter_key(member);
        json_array_append_new(declared, json_pack("[sOO?]", name, json_object_iter_value(member),
                                                  json_object_get(defaults, name)));
    }
    json_decref(ordered);
    return declared;
}

Field *properties_fields(const json_t *declared)
{
    /* A property whose default is whole still takes any number. */
    static const Field kinds[] = {
        [PROPERTY_BOOLEAN] = {.type = FIELD_BOOL},
        [PROPERTY_INTEGER] = {.type = FIELD_NUMBER,
                              .item_name = "whole",
                              FIELD_RANGE(-FLT_MAX, FLT_MAX)},
        [PROPERTY_FLOAT] = {.type = FIELD_NUMBER, FIELD_RANGE(-FLT_MAX, FLT_MAX)},
        [PROPERTY_TEXT] = {.type = FIELD_TEXT},
        [PROPERTY_VECTOR] = {.type = FIELD_VECTOR, FIELD_RANGE(-FLT_MAX, FLT_MAX)},
        [PROPERTY_OBJECT] = {.type = FIELD_TEXT, FIELD_NAMES_OBJECT},
        [PROPERTY_ASSET] = {.type = FIELD_ASSET, .assets = PROPERTIES_NAMEABLE},
    };
    Field *fields = g_new0(Field, json_array_size(declared) + 1);
    for (size_t i = 0; i < json_array_size(declared); i++) {
        const json_t *property = json_array_get(declared, i);
        char *initial = json_dumps(json_array_get(property, 2), JSON_ENCODE_ANY);
        fields[i] = kinds[json_integer_value(json_array_get(property, 1))];
        fields[i].name = g_intern_string(json_string_value(json_array_get(property, 0)));
        fields[i].initial = g_intern_string(initial);
        fields[i].help = "A property that the script declares.";
        free(initial);
    }
    return fields;
}
