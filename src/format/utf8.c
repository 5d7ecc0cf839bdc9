#include "format/utf8.h"

uint32_t utf8_take_long(const char **text)
{
    uint32_t lead = (uint8_t)(*(*text)++);
    if (lead < 0xC2 || lead > 0xF4) {
        return UTF8_REPLACEMENT;
    }
    int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t code = lead & 0x3FU >> following;
    for (; following > 0; following--) {
        if ((**text & 0xC0) != 0x80) {
            return UTF8_REPLACEMENT;
        }
        code = code << 6 | (*(*text)++ & 0x3F);
    }
    return code < 0x80 ? UTF8_REPLACEMENT : code;
}
