#include "support/program_disc.h"

#include <string.h>

#include "disc/text.h"
#include "disc/write.h"
#include "support/test.h"

#define NAME "Test"

Disc *program_disc_new(const char *name, Region region)
{
    g_autofree char *file = g_strconcat(name, ".exe", NULL);
    g_autoptr(GBytes) program = test_read(TRIGON_CONSOLE_FOLDER, file);
    char *text = disc_boot_text("PROGRAM.EXE");
    g_autoptr(GBytes) settings = g_bytes_new_take(text, strlen(text));

    Disc *disc = disc_new(NAME, region);
    disc_add_file(disc, "SYSTEM.CNF", settings);
    disc_add_file(disc, "PROGRAM.EXE", program);
    return disc;
}

static const char *write_image(const Disc *disc)
{
    const char *folder = test_folder();
    g_autoptr(GError) error = NULL;
    disc_write_images(disc, test_path(folder, NAME ".bin"), NULL, NULL, &error);
    assert_no_error(error);
    g_autofree char *cue = disc_cue_text(NAME);
    test_write(folder, NAME ".cue", cue);
    return test_path(folder, NAME ".cue");
}

const char *program_disc_write(Disc *disc)
{
    g_autoptr(GError) error = NULL;
    disc_finish(disc, &error);
    assert_no_error(error);
    return write_image(disc);
}

const char *program_disc(const char *name, Region region)
{
    g_autoptr(Disc) disc = program_disc_new(name, region);
    return program_disc_write(disc);
}

const char *program_disc_repack(const char *folder, Region region)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Disc) disc = disc_from_folder(folder, NAME, region, &error);
    assert_no_error(error);
    return write_image(disc);
}
