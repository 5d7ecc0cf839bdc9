#include "device/desktop/card_fault.h"

#include <glib.h>
#include <string.h>

#include "format/save.h"

static const char *const names[] = {
    [CARD_FAULT_MISSING] = "missing",
    [CARD_FAULT_UNREADABLE] = "unreadable",
    [CARD_FAULT_REMOVE_AFTER] = "remove-after=",
    [CARD_FAULT_BAD_FRAME] = "bad-frame=",
    [CARD_FAULT_FULL] = "full",
    [CARD_FAULT_UNFORMATTED] = "unformatted",
    [CARD_FAULT_CORRUPT] = "corrupt",
    [CARD_FAULT_NEWER] = "newer",
};

bool card_fault_parse(const char *text, CardFault *fault)
{
    for (CardFaultKind kind = CARD_FAULT_MISSING; kind < G_N_ELEMENTS(names); kind++) {
        if (!g_str_has_prefix(text, names[kind])) {
            continue;
        }
        const char *rest = text + strlen(names[kind]);
        guint64 number = 0;
        guint64 most = kind == CARD_FAULT_BAD_FRAME ? CARD_FRAMES - 1 : G_MAXUINT;
        bool valid = g_str_has_suffix(names[kind], "=")
                         ? g_ascii_string_to_unsigned(rest, 10, 0, most, &number, NULL)
                         : *rest == '\0';
        *fault = (CardFault){kind, (unsigned)number};
        return valid;
    }
    return false;
}

/* None is the game's own save, with which a full card would be no obstacle. */
static void fill(CardImage *image)
{
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        g_autofree char *name = g_strdup_printf("BASIMULATED-%02u", block);
        card_entry_make(&image->frames[block], CARD_FIRST, name, 1, 0);
    }
}

static void plant_save(CardImage *image, const char *file_name, CardFaultKind kind)
{
    SaveBlock block = {0};
    SaveHeader *header = &block.generations[0].header;
    save_encode(&block.generations[0], &(SaveDocument){0}, file_name, 1, 1);
    if (kind == CARD_FAULT_NEWER) {
        header->format = SAVE_FORMAT + 1;
    } else {
        header->payload_checksum ^= 1;
    }
    save_header_seal(header);
    card_entry_make(&image->frames[1], CARD_FIRST, file_name, 1, 0);
    card_image_write_block(image, 1, block.frames);
}

void card_fault_apply(CardFault fault, CardImage *image, const char *file_name)
{
    if (fault.kind == CARD_FAULT_UNFORMATTED) {
        memset(image, 0, sizeof *image);
        return;
    }
    card_image_format(image);
    if (fault.kind == CARD_FAULT_FULL) {
        fill(image);
    } else {
        plant_save(image, file_name, fault.kind);
    }
}
