#include "project/resource.h"

#include <glib/gstdio.h>

#include "project/error.h"
#include "project/files.h"
#include "project/system.h"
#include "project/template.h"

static char *locate(const char *path)
{
    g_autofree char *share = system_program("../share/trigon");
    return g_canonicalize_filename(path, share);
}

gboolean resource_check(GError **error)
{
    enum { READ_ACCESS = 4 };
    static const char *const needed[] = {"POLYGON.EXE", "bootrom.bin",
                                         "templates/" TEMPLATE_DEFAULT "/project.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++) {
        g_autofree char *file = locate(needed[i]);
        if (g_access(file, READ_ACCESS) != 0 || files_facts(file).size == 0) {
            return error_set(error,
                             "%s: this part of Trigon is missing; keep bin/ and share/ together, "
                             "or install it again",
                             file);
        }
    }
    return TRUE;
}

GBytes *resource_read(const char *path)
{
    g_autofree char *file = locate(path);
    return files_read(file, NULL);
}

char **resource_list(const char *path)
{
    g_autofree char *folder = locate(path);
    g_autoptr(GPtrArray) names = files_list(folder);
    char **list = g_new0(char *, names->len + 1);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *file = g_build_filename(folder, names->pdata[i], NULL);
        list[i] =
            g_strconcat(names->pdata[i], g_file_test(file, G_FILE_TEST_IS_DIR) ? "/" : "", NULL);
    }
    return list;
}
