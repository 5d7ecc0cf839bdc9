#include "import/job.h"

#include <string.h>

#include "project/assets.h"
#include "project/files.h"

ImportJob *import_job_new(const char *root, GPtrArray *files, const char *path, GBytes *source)
{
    ImportJob *job = g_new(ImportJob, 1);
    *job = (ImportJob){
        .root = root,
        .files = files,
        .path = path,
        .source = source,
        .references = g_ptr_array_new_with_free_func(g_free),
        .digests = g_ptr_array_new_with_free_func(g_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    return job;
}

void import_job_free(ImportJob *job)
{
    g_ptr_array_unref(job->references);
    g_ptr_array_unref(job->digests);
    g_ptr_array_unref(job->warnings);
    g_free(job);
}

/* How many parts of two paths agree, from their first parts on or from their last parts back. */
static guint shared_parts(const char *a, const char *b, gboolean from_end)
{
    g_auto(GStrv) parts_a = g_strsplit(a, "/", -1);
    g_auto(GStrv) parts_b = g_strsplit(b, "/", -1);
    guint count_a = g_strv_length(parts_a);
    guint count_b = g_strv_length(parts_b);
    guint shared = 0;
    while (shared < MIN(count_a, count_b) &&
           strcmp(parts_a[from_end ? count_a - 1 - shared : shared],
                  parts_b[from_end ? count_b - 1 - shared : shared]) == 0) {
        shared++;
    }
    return shared;
}

/* From the project's folder, which no `..` leads out of. */
static char *locate(const ImportJob *job, const char *written)
{
    g_autofree char *source = g_strconcat("/", job->path, NULL);
    g_autofree char *folder = g_path_get_dirname(source);
    g_autofree char *slashed = g_strdelimit(g_strdup(written), "\\", '/');
    g_autofree char *rooted = g_canonicalize_filename(slashed, folder);
    return g_strdup(rooted + 1);
}

static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

static const char *find_exact(const ImportJob *job, const char *path)
{
    guint index = 0;
    return g_ptr_array_find_with_equal_func(job->files, path, g_str_equal, &index)
               ? job->files->pdata[index]
               : NULL;
}

static const char *find_alike(const ImportJob *job, const char *path)
{
    g_autofree char *wanted = files_fold(path);
    const char *best = NULL;
    guint best_score = 0;
    for (guint i = 0; i < job->files->len; i++) {
        const char *file = job->files->pdata[i];
        /* Each build asks this for each texture of each model, and folding is slow. */
        if (g_str_is_ascii(name_of(file)) &&
            g_ascii_strcasecmp(name_of(file), name_of(wanted)) != 0) {
            continue;
        }
        g_autofree char *folded = files_fold(file);
        if (strcmp(folded, wanted) == 0) {
            return file;
        }
        guint likeness = shared_parts(folded, wanted, TRUE);
        guint score = likeness == 0 ? 0 : shared_parts(file, job->path, FALSE) << 8 | likeness;
        if (score > best_score) {
            best = file;
            best_score = score;
        }
    }
    return best;
}

const char *import_job_find(const ImportJob *job, const char *written)
{
    if (job->files == NULL) {
        return NULL;
    }
    g_autofree char *unescaped = g_uri_unescape_string(written, NULL);
    g_autofree char *plain = locate(job, written);
    g_autofree char *decoded = locate(job, unescaped != NULL ? unescaped : written);
    const char *found = find_exact(job, plain);
    found = found != NULL ? found : find_exact(job, decoded);
    found = found != NULL ? found : find_alike(job, decoded);
    return found != NULL ? found : find_alike(job, plain);
}

char *import_digest(GBytes *bytes)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

GBytes *import_job_read(ImportJob *job, const char *written, const char **found)
{
    const char *path = import_job_find(job, written);
    if (found != NULL) {
        *found = path;
    }
    g_autofree char *file = g_build_filename(job->root, path, NULL);
    g_autoptr(GError) error = NULL;
    /* Nothing that a source names is larger than a picture. */
    GBytes *bytes = path != NULL
                        ? files_read_up_to(file, asset_types[ASSET_PICTURE].most_megabytes, &error)
                        : NULL;
    if (error != NULL) {
        import_job_warn(job, "%s counts as missing: %s", path, error->message);
    }
    if (!g_ptr_array_find_with_equal_func(job->references, written, g_str_equal, NULL)) {
        g_ptr_array_add(job->references, g_strdup(written));
        g_ptr_array_add(job->digests, bytes != NULL ? import_digest(bytes) : g_strdup(""));
    }
    return bytes;
}

void import_job_warn(ImportJob *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(job->warnings, g_strdup_printf("%s: %s", job->path, message));
}
