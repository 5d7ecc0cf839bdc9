#include "import/job.h"

#include <string.h>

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

/* Without case, and with accents composed alike whether macOS or Windows wrote them. */
static char *fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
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

static const char *find_path(const ImportJob *job, const char *written)
{
    g_autofree char *source = g_strconcat("/", job->path, NULL);
    g_autofree char *folder = g_path_get_dirname(source);
    g_autofree char *slashed = g_strdelimit(g_strdup(written), "\\", '/');
    g_autofree char *exact = g_canonicalize_filename(slashed, folder);
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(job->files, exact + 1, g_str_equal, &index)) {
        return job->files->pdata[index];
    }

    g_autofree char *wanted = fold(exact + 1);
    const char *best = NULL;
    guint best_score = 0;
    for (guint i = 0; i < job->files->len; i++) {
        const char *file = job->files->pdata[i];
        g_autofree char *folded = fold(file);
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
    const char *found = find_path(job, written);
    g_autofree char *unescaped = g_uri_unescape_string(written, NULL);
    return found == NULL && unescaped != NULL ? find_path(job, unescaped) : found;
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
    GBytes *bytes = path != NULL ? files_read(file, NULL) : NULL;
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
