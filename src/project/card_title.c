#include "project/card_title.h"

#include <string.h>

#include "project/error.h"

/* Microsoft's Shift-JIS is the one that has all of Unicode's full-width forms. */
#define CHARSET "CP932"

static gunichar widen(gunichar character)
{
    switch (character) {
    case ' ':
        return 0x3000;
    case '\'':
        return 0x2019;
    case '"':
        return 0x201D;
    case 0x2013: /* the en and em dashes */
    case 0x2014:
        return 0x2015;
    default:
        return character > ' ' && character <= '~' ? character - '!' + 0xFF01 : character;
    }
}

static gboolean encode_exactly(gunichar character, guint8 pair[2])
{
    char utf8[6];
    gsize size = 0;
    g_autofree guint8 *bytes = (guint8 *)g_convert(utf8, g_unichar_to_utf8(widen(character), utf8),
                                                   CHARSET, "UTF-8", NULL, &size, NULL);
    /* The BIOS has the symbols, alphabets and kana, and the first level of kanji (psx-spx: BIOS
     * Character Sets). */
    guint code = bytes != NULL && size == 2 ? (guint)(bytes[0] << 8 | bytes[1]) : 0;
    pair[0] = (guint8)(code >> 8);
    pair[1] = (guint8)code;
    return (code >= 0x8140 && code <= 0x84BE) || (code >= 0x889F && code <= 0x9872);
}

static gboolean encode_character(gunichar character, guint8 pair[2])
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    g_unichar_fully_decompose(character, FALSE, parts, G_N_ELEMENTS(parts));
    return encode_exactly(character, pair) || encode_exactly(parts[0], pair);
}

gboolean card_title_encode(const char *text, CardTitle *title, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_ALL_COMPOSE);
    memset(title->text, 0, sizeof title->text);
    gunichar missing = 0;
    guint length = 0;
    for (const char *at = composed; *at != '\0'; at = g_utf8_next_char(at)) {
        guint8 pair[2];
        if (!encode_character(g_utf8_get_char(at), pair)) {
            missing = missing != 0 ? missing : g_utf8_get_char(at);
        } else if (length++ < CARD_TITLE_LENGTH) {
            memcpy(&title->text[2 * (length - 1)], pair, sizeof pair);
        }
    }
    if (missing != 0) {
        char shown[7] = {0};
        g_unichar_to_utf8(g_unichar_isprint(missing) ? missing : '?', shown);
        return error_set(error,
                         "has \"%s\" (U+%04X), which the console's font lacks; use Latin, Greek, "
                         "Cyrillic or common Japanese characters",
                         shown, missing);
    }
    return length <= CARD_TITLE_LENGTH ||
           error_set(error, "has %u characters; shorten it to %d", length, CARD_TITLE_LENGTH);
}

char *card_title_decode(const CardTitle *title)
{
    g_autofree char *bytes = g_strndup((const char *)title->text, sizeof title->text);
    g_autofree char *wide = g_convert(bytes, -1, "UTF-8", CHARSET, NULL, NULL, NULL);
    char *text = g_utf8_normalize(wide != NULL ? wide : "?", -1, G_NORMALIZE_ALL_COMPOSE);
    for (char *at = text; *at != '\0'; at++) {
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    }
    return g_strstrip(text);
}
