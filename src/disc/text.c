#include "disc/text.h"

#include <glib.h>

/* A file's name has 255 bytes, and needs room for its endings. */
enum { STEM_MAX = 200 };

/* The MIT licence, as in LICENSE. */
static const char terms[] =
    "Permission is hereby granted, free of charge, to any person obtaining a copy\n"
    "of this software and associated documentation files (the \"Software\"), to deal\n"
    "in the Software without restriction, including without limitation the rights\n"
    "to use, copy, modify, merge, publish, distribute, sublicense, and/or sell\n"
    "copies of the Software, and to permit persons to whom the Software is\n"
    "furnished to do so, subject to the following conditions:\n"
    "\n"
    "The above copyright notice and this permission notice shall be included in all\n"
    "copies or substantial portions of the Software.\n"
    "\n"
    "THE SOFTWARE IS PROVIDED \"AS IS\", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR\n"
    "IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,\n"
    "FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE\n"
    "AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER\n"
    "LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,\n"
    "OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE\n"
    "SOFTWARE.\n";

char *disc_boot_text(const char *executable)
{
    return g_strdup_printf("BOOT = cdrom:\\%s;1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFFF0\r\n",
                           executable);
}

char *disc_file_stem(const char *name)
{
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(name, -1));
    GString *stem = g_string_new(NULL);
    for (const char *at = valid; *at != '\0' && stem->len < STEM_MAX; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        /* A cue sheet has no way to escape a quote or a line's end, and a dot would hide a file. */
        gboolean unsafe = g_unichar_iscntrl(letter) || (letter == '.' && at == valid) ||
                          g_utf8_strchr("\"/\\:*?<>|", -1, letter) != NULL;
        g_string_append_unichar(stem, unsafe ? '_' : letter);
    }
    /* Windows keeps these names for devices, whatever follows a dot. */
    if (stem->len == 0 || g_regex_match_simple("^(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)", stem->str,
                                               G_REGEX_CASELESS, 0)) {
        g_string_prepend_c(stem, '_');
    }
    return g_string_free(stem, FALSE);
}

char *disc_cue_text(const char *name)
{
    g_autofree char *stem = disc_file_stem(name);
    return g_strdup_printf("FILE \"%s.bin\" BINARY\r\n"
                           "  TRACK 01 MODE2/2352\r\n"
                           "    INDEX 01 00:00:00\r\n",
                           stem);
}

char *disc_burning_text(const char *name, Region region)
{
    static const char *const markets[] = {
        [REGION_NTSC_U] = "NTSC-U (North America, 60 Hz)",
        [REGION_NTSC_J] = "NTSC-J (Japan, 60 Hz)",
        [REGION_PAL] = "PAL (Europe and Australia, 50 Hz)",
    };
    g_autofree char *stem = disc_file_stem(name);
    g_autofree char *cue = g_strconcat("./", stem, ".cue", NULL);
    g_autofree char *quoted_cue = g_shell_quote(cue);
    return g_strdup_printf(
        "%s: a PlayStation disc for %s\n"
        "\n"
        "THE FILES\n"
        "The disc is the .cue and the .bin. Keep them together, under these names, and\n"
        "always open the .cue. The .iso is for looking at the files: its sectors are too\n"
        "small for streamed music, so do not burn it or ship it.\n"
        "\n"
        "EMULATORS\n"
        "Open the .cue.\n"
        "\n"
        "DRIVE EMULATORS\n"
        "Copy the .cue and the .bin into one folder on the memory card of an XStation,\n"
        "MODE or the like. A PSIO may want its own tools run on the folder first.\n"
        "\n"
        "BURNING\n"
        "Use a good CD-R, never a CD-RW, which the console's laser cannot read. Burn the\n"
        ".cue as an image, disc-at-once, at a low speed, and have the burner verify it.\n"
        "On Linux, in this folder:\n"
        "\n"
        "    cdrdao write --speed 8 --eject %s\n"
        "\n"
        "On Windows, ImgBurn's \"Write image file to disc\" takes the .cue.\n"
        "\n"
        "WHAT WILL NOT BOOT\n"
        "An unmodified console boots no burned disc, and no disc of another region: it\n"
        "looks for a mark that only a pressing plant can make. You need a modchip, a\n"
        "drive emulator, a debugging console, or a loader such as Unirom.\n"
        "\n"
        "Japanese consoles, and PAL ones from BIOS 4.0 on, also compare the disc's logo\n"
        "with their own. Trigon has no logo to give. For those consoles, start the disc\n"
        "from a loader, or build it with a licence file of your own.\n"
        "\n"
        "Before you ship, play the whole game on a real console: drives, discs and\n"
        "televisions differ in ways that no emulator shows.\n"
        "\n"
        "SELLING THE GAME\n"
        "The game is yours. Its POLYGON.EXE holds Trigon and Lua, whose licence asks only\n"
        "that this notice goes with it, in the manual or in a file:\n"
        "\n"
        "Copyright (c) 2026 The Trigon contributors\n"
        "Copyright (C) 1994-2025 Lua.org, PUC-Rio\n"
        "\n"
        "%s",
        stem, markets[region], quoted_cue, terms);
}
