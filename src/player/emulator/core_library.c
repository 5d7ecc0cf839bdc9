#include "player/emulator/core_library.h"

#include <stddef.h>

#include "project/error.h"
#include "project/files.h"

static const struct {
    const char *name;
    size_t offset;
} symbols[] = {
#define CORE_SYMBOL(result, name, parameters) {"retro_" #name, offsetof(CoreLibrary, name)},
    CORE_FUNCTIONS(CORE_SYMBOL)
#undef CORE_SYMBOL
};

static char *find_beetle(void)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    /* Debian has a folder for each architecture. */
    g_autoptr(GPtrArray) architectures = files_list("/usr/lib");
    for (guint i = 0; i < architectures->len; i++) {
        g_ptr_array_add(folders, g_strdup_printf("/usr/lib/%s/libretro",
                                                 (const char *)architectures->pdata[i]));
    }
    g_ptr_array_add(folders, g_strdup("/usr/lib/libretro"));
    g_ptr_array_add(folders, g_strdup("/usr/lib64/libretro"));
    g_ptr_array_add(folders, g_build_filename(g_get_user_config_dir(), "retroarch", "cores", NULL));
    for (guint i = 0; i < folders->len; i++) {
        char *path =
            g_build_filename(folders->pdata[i], "mednafen_psx_libretro." G_MODULE_SUFFIX, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return path;
        }
        g_free(path);
    }
    return NULL;
}

static gboolean bind_symbols(CoreLibrary *library)
{
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (!g_module_symbol(library->module, symbols[i].name,
                             G_STRUCT_MEMBER_P(library, symbols[i].offset))) {
            return FALSE;
        }
    }
    return library->api_version() == RETRO_API_VERSION;
}

gboolean core_library_open(CoreLibrary *library, const char *path, GError **error)
{
    const char *preferred = g_getenv("TRIGON_CORE");
    path = path != NULL || g_strcmp0(preferred, "") == 0 ? path : preferred;
    /* The system would look for a bare name in its own folders instead of this one. */
    g_autofree char *file = path != NULL ? g_canonicalize_filename(path, NULL) : find_beetle();
    if (file == NULL) {
        return error_set(error, "no PlayStation emulator core is installed; install Beetle PSX "
                                "(the package libretro-beetle-psx, or by RetroArch's core "
                                "downloader), or name a core with --core");
    }
    library->module = g_module_open(file, G_MODULE_BIND_LOCAL);
    if (library->module == NULL) {
        return error_set(error, "%s: cannot load this core (%s); name a libretro PlayStation core",
                         file, g_module_error());
    }
    if (!bind_symbols(library)) {
        core_library_close(library);
        return error_set(error, "%s: not a libretro core; name a libretro PlayStation core", file);
    }
    return TRUE;
}

void core_library_close(CoreLibrary *library)
{
    g_clear_pointer(&library->module, g_module_close);
}
