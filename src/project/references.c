#include "project/references.h"

#include "project/scene.h"
#include "project/settings.h"

typedef struct Visit {
    ReferenceVisitor *visitor;
    void *user;
} Visit;

static void visit_strings(const Visit *visit, json_t *value, gboolean is_property)
{
    if (json_is_string(value)) {
        visit->visitor(visit->user, value, is_property);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        visit_strings(visit, json_array_get(value, i), is_property);
    }
    for (void *member = json_object_iter(value); member != NULL;
         member = json_object_iter_next(value, member)) {
        visit_strings(visit, json_object_iter_value(member), is_property);
    }
}

static void visit_fields(const Visit *visit, json_t *object, const Field *fields)
{
    for (const Field *field = fields; json_is_object(object) && field->type != FIELD_END; field++) {
        json_t *value = field->type == FIELD_INLINE ? object : json_object_get(object, field->name);
        if (field->type == FIELD_ASSET || field->type == FIELD_ASSETS ||
            field->type == FIELD_JSON) {
            visit_strings(visit, value, field->type == FIELD_JSON);
        } else if (field->fields != NULL) {
            visit_fields(visit, value, field->fields);
            for (size_t i = 0; i < json_array_size(value); i++) {
                visit_fields(visit, json_array_get(value, i), field->fields);
            }
        }
    }
}

void references_visit(const char *path, json_t *root, ReferenceVisitor *visitor, void *user)
{
    int kind = assets_kind_of(path);
    visit_fields(&(Visit){visitor, user}, root,
                 kind == ASSET_SCENE      ? scene_fields
                 : kind == ASSET_PREFAB   ? prefab_fields
                 : kind == ASSET_MATERIAL ? material_fields
                                          : settings_fields);
}
