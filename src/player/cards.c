#include "player/cards.h"

#include <string.h>

#include "project/card_file.h"
#include "project/error.h"
#include "project/files.h"

struct Cards {
    struct {
        char *path;
        CardImage image, saved;
        CardImage *settled;
    } slots[CARD_SLOTS];
};

static gboolean open_slot(Cards *cards, unsigned slot, const char *path, GError **error)
{
    g_autofree CardImage *kept = card_file_read_or_new(path, error);
    if (kept != NULL) {
        cards->slots[slot].image = *kept;
        cards->slots[slot].saved = *kept;
        cards->slots[slot].path = g_canonicalize_filename(path, NULL);
    }
    return kept != NULL;
}

Cards *cards_open(const char *game, char *const paths[CARD_SLOTS], GError **error)
{
    g_autoptr(Cards) cards = g_new0(Cards, 1);
    for (unsigned slot = 0; slot < CARD_SLOTS; slot++) {
        const char *named = paths != NULL ? paths[slot] : NULL;
        if (named == NULL && game == NULL) {
            card_image_format(cards_image(cards, slot));
            continue;
        }
        g_autofree char *path =
            named != NULL ? g_strdup(named) : cards_default_path(game, slot, error);
        if (path == NULL || !open_slot(cards, slot, path, error)) {
            return NULL;
        }
    }
    const char *first = cards->slots[0].path;
    if (first != NULL && g_strcmp0(first, cards->slots[1].path) == 0) {
        error_set(error, "%s: one card cannot be in both slots; name another file for one of them",
                  first);
        return NULL;
    }
    return g_steal_pointer(&cards);
}

void cards_free(Cards *cards)
{
    for (unsigned slot = 0; slot < CARD_SLOTS; slot++) {
        g_free(cards->slots[slot].path);
        g_free(cards->slots[slot].settled);
    }
    g_free(cards);
}

CardImage *cards_image(Cards *cards, unsigned slot)
{
    return &cards->slots[slot].image;
}

void cards_settle(Cards *cards, unsigned slot)
{
    g_free(cards->slots[slot].settled);
    cards->slots[slot].settled = g_memdup2(cards_image(cards, slot), sizeof(CardImage));
}

gboolean cards_save(Cards *cards, GError **error)
{
    for (unsigned slot = 0; slot < CARD_SLOTS; slot++) {
        const CardImage *settled = cards->slots[slot].settled;
        const CardImage *image = settled != NULL ? settled : cards_image(cards, slot);
        CardImage *saved = &cards->slots[slot].saved;
        if (cards->slots[slot].path != NULL &&
            memcmp((const uint8_t *)image, (const uint8_t *)saved, sizeof *image) != 0) {
            if (!card_file_write(cards->slots[slot].path, image, error)) {
                return FALSE;
            }
            *saved = *image;
        }
    }
    return TRUE;
}

/* A project's folder, even for its disc; or else the disc's own. */
static char *home_of(const char *game)
{
    if (g_file_test(game, G_FILE_TEST_IS_DIR)) {
        return g_strdup(game);
    }
    g_autofree char *cue = g_canonicalize_filename(game, NULL);
    g_autofree char *folder = g_path_get_dirname(cue);
    g_autofree char *folder_name = g_path_get_basename(folder);
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *settings = g_build_filename(parent, "project.json", NULL);
    bool built = strcmp(folder_name, "Build") == 0 && g_file_test(settings, G_FILE_TEST_EXISTS);
    return g_strdup(built ? parent : folder);
}

char *cards_default_path(const char *game, unsigned slot, GError **error)
{
    g_autofree char *home = home_of(game);
    g_autofree char *folder = g_build_filename(home, "Saves", NULL);
    g_autofree char *path = g_strdup_printf("%s" G_DIR_SEPARATOR_S "card%u.mcr", folder, slot + 1);
    return files_refuse_link(folder, error) && files_refuse_link(path, error)
               ? g_steal_pointer(&path)
               : NULL;
}
