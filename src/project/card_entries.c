#include "project/card_entries.h"

#include <string.h>

#include "project/error.h"

gboolean card_entries_is_ours(const CardImage *image, unsigned block)
{
    SaveBlock save;
    card_image_read_block(image, block, save.frames);
    for (unsigned i = 0; i < SAVE_GENERATIONS; i++) {
        if (save_header_names(&save.generations[i].header, image->frames[block].entry.name)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean card_entries_read(const CardImage *image, unsigned block, CardEntries *entries,
                           GError **error)
{
    if (!card_entries_is_ours(image, block)) {
        return error_set(error, "the save at block %u is not a Trigon game's; choose another",
                         block);
    }
    SaveBlock save;
    card_image_read_block(image, block, save.frames);
    SaveError result = save_decode_block(&save, image->frames[block].entry.name, &entries->document,
                                         &entries->generation);
    if (result != SAVE_OK) {
        return error_set(error, "the save at block %u %s", block,
                         result == SAVE_NEWER_VERSION
                             ? "is in a newer format; use a newer Trigon"
                             : "is corrupt; import a copy of it, or delete it");
    }
    entries->game_version = save.generations[entries->generation].header.game_version;
    return TRUE;
}

gboolean card_entries_set(CardImage *image, unsigned block, const char *key, const char *value,
                          GError **error)
{
    CardEntries entries = {0};
    if (!card_entries_read(image, block, &entries, error)) {
        return FALSE;
    }
    if (value != NULL) {
        SaveError result =
            save_document_set(&entries.document, key, strlen(key), value, strlen(value));
        if (result != SAVE_OK) {
            return error_set(error, "cannot set \"%s\". %s", key, save_error_message(result));
        }
    } else if (save_document_get(&entries.document, key) != NULL) {
        save_document_remove(&entries.document, key);
    } else {
        return error_set(error, "the save has no key \"%s\"; see `trigon card entries`", key);
    }
    SaveBlock save;
    card_image_read_block(image, block, save.frames);
    g_autofree char *name = g_strndup(image->frames[block].entry.name, CARD_NAME_LENGTH);
    save_encode(&save.generations[entries.generation ^ 1], &entries.document, name,
                entries.game_version, save.generations[entries.generation].header.sequence + 1);
    card_image_write_block(image, block, save.frames);
    return TRUE;
}

static void append_escaped(GString *text, const char *field, char separator)
{
    gboolean is_text = g_utf8_validate(field, -1, NULL);
    for (; *field != '\0'; field++) {
        if (g_ascii_iscntrl(*field) || *field == '\\' || *field == separator ||
            (!is_text && !g_ascii_isprint(*field))) {
            g_string_append_printf(text, "\\x%02X", (guchar)*field);
        } else {
            g_string_append_c(text, *field);
        }
    }
    g_string_append_c(text, separator);
}

char *card_entries_describe(const CardEntries *entries)
{
    GString *text = g_string_new("");
    for (guint32 i = 0; i < entries->document.count; i++) {
        append_escaped(text, entries->document.entries[i].key, '=');
        append_escaped(text, entries->document.entries[i].value, '\n');
    }
    return g_string_free(text, FALSE);
}
