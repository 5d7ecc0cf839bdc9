#include "support/program_disc.h"

#include <string.h>

#include "disc/text.h"
#include "disc/write.h"
#include "project/files.h"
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
    disc_write_image(disc, DISC_BIN, test_path(folder, NAME ".bin"), NULL, &error);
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

static void copy_body(const void *bodies, uint32_t index, SectorBody *body)
{
    *body = ((const SectorBody *)g_bytes_get_data((GBytes *)bodies, NULL))[index];
}

void program_disc_add_xa(Disc *disc, const char *path, GBytes *bodies)
{
    disc_add_xa(disc, path, (uint32_t)(g_bytes_get_size(bodies) / SECTOR_BODY_SIZE), copy_body,
                g_bytes_ref(bodies), (GDestroyNotify)g_bytes_unref);
}

static void add_tree(Disc *disc, const char *root, const char *folder)
{
    g_autoptr(GPtrArray) names = files_list(test_path(root, folder));
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_path("/", folder, names->pdata[i], NULL);
        if (g_file_test(test_path(root, path), G_FILE_TEST_IS_DIR)) {
            disc_add_folder(disc, path);
            add_tree(disc, root, path);
        } else {
            g_autoptr(GBytes) bytes = test_read(root, path);
            (g_str_has_suffix(path, ".XA") ? program_disc_add_xa : disc_add_file)(disc, path,
                                                                                  bytes);
        }
    }
}

Disc *program_disc_from_folder(const char *folder, Region region)
{
    Disc *disc = disc_new(NAME, region);
    add_tree(disc, folder, "");
    assert_true(disc_finish(disc, NULL));
    return disc;
}

const char *program_disc_repack(const char *folder, Region region)
{
    g_autoptr(Disc) disc = program_disc_from_folder(folder, region);
    return write_image(disc);
}
