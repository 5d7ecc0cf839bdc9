#include "authoring/reference/reference.h"
#include "project/scene.h"
#include "project/settings.h"

void reference_append_cell(GString *page, const char *text)
{
    g_autoptr(GString) cell = g_string_new(text);
    g_string_replace(cell, "|", "\\|", 0);
    g_string_append_printf(page, "| %s ", cell->str);
}

/* These two have sections of their own. */
static gboolean is_opened(const Field *field)
{
    return field->fields != NULL && field->fields != object_fields &&
           field->fields != component_fields;
}

static void describe_rows(GString *page, const char *prefix, const Field *fields)
{
    for (const Field *field = fields; field->type != FIELD_END; field++) {
        if (field->type == FIELD_INLINE) {
            if (is_opened(field)) {
                describe_rows(page, prefix, field->fields);
            }
            continue;
        }
        g_autofree char *name = g_strconcat("`", prefix, field->name, "`", NULL);
        g_autofree char *takes = field_describe(field);
        g_autofree char *initial = field->initial != NULL
                                       ? g_strconcat("`", field->initial, "`", NULL)
                                       : g_strdup("required");
        reference_append_cell(page, name);
        reference_append_cell(page, takes);
        reference_append_cell(page, initial);
        reference_append_cell(page, field->help);
        g_string_append(page, "|\n");
        if (is_opened(field)) {
            g_autofree char *below =
                g_strconcat(prefix, field->name, field->type == FIELD_LIST ? "[]." : ".", NULL);
            describe_rows(page, below, field->fields);
        }
    }
}

static void describe(GString *page, const char *heading, const char *help, const Field *fields)
{
    g_string_append_printf(page, "\n%s\n\n%s\n", heading, help);
    if (fields->type != FIELD_END) {
        g_string_append(page, "\n| Field | Takes | Default | |\n|---|---|---|---|\n");
        describe_rows(page, "", fields);
    }
}

static void describe_import_settings(GString *page, const AssetType *type)
{
    g_autofree char *heading = g_strdup_printf("### Of a %s", type->name);
    g_autofree char *extensions = g_strjoinv("`, `.", (char **)type->extensions);
    g_autofree char *help = g_strdup_printf("For `.%s`.", extensions);
    describe(page, heading, help, type->settings);
}

char *reference_fields(void)
{
    GString *page = g_string_new(
        "# Field reference\n\n"
        "<!-- Made by `make docs` from the tables of fields in src/project/. -->\n\n"
        "Every field of every file. [Projects](projects.md) shows how the files fit together.\n");
    describe(page, "## Project", "`" SETTINGS_PATH "`.", settings_fields);
    describe(page, "## Scene", "A `.scene` file.", scene_fields);
    describe(page, "## Object", "One of a scene's `objects`, or of an object's `children`.",
             object_fields);
    describe(page, "## Prefab",
             "A `.prefab` file: an object, by default named after the file, with these beside.",
             prefab_fields);
    describe(page, "## Material", "A `.mat` file.", material_fields);
    g_string_append(page, "\n## Components\n\nThe keys of an object's `components`.\n");
    for (const Field *component = component_fields; component->type != FIELD_END; component++) {
        g_autofree char *heading = g_strconcat("### ", component->name, NULL);
        describe(page, heading, component->help, component->fields);
    }
    g_string_append(page, "\n## Import settings\n\nThe `settings` in an asset's `.meta` file.\n");
    for (const AssetType *type = asset_types; type < asset_types + ASSET_KIND_COUNT; type++) {
        if (type->settings->type != FIELD_END) {
            describe_import_settings(page, type);
        }
    }
    return g_string_free(page, FALSE);
}
