/* Runs Assimp, which sees the project only through the job. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

#include "import/model/draft.h"
#include "import/model/gltf.h"
#include "import/model/obj.h"
#include "project/error.h"

static const struct {
    const char *extension;
    ModelFormat format;
} FORMATS[] = {
    {".gltf", MODEL_GLTF},
    {".glb", MODEL_GLTF},
    {".obj", MODEL_OBJ},
    {".fbx", MODEL_FBX},
};

#define NOT_TEXT "is UTF-16, or damaged; export the model again, or save the file as UTF-8"

typedef struct Files {
    Draft *draft;
    const char *name; /* what Assimp calls the source */
    GBytes *source;
    char *missing;       /* the first file that was not found */
    const char *garbled; /* a library that is not text */
} Files;

typedef struct OpenFile {
    struct aiFile handle;
    GBytes *bytes;
    gsize position;
} OpenFile;

static size_t file_size(struct aiFile *handle)
{
    return g_bytes_get_size(((OpenFile *)handle)->bytes);
}

static size_t file_tell(struct aiFile *handle)
{
    return ((OpenFile *)handle)->position;
}

static size_t file_read(struct aiFile *handle, char *out, size_t size, size_t count)
{
    OpenFile *file = (OpenFile *)handle;
    count = size == 0 ? 0 : MIN(count, (file_size(handle) - file->position) / size);
    if (count > 0) {
        const char *data = g_bytes_get_data(file->bytes, NULL);
        memcpy(out, data + file->position, size * count);
        file->position += size * count;
    }
    return count;
}

static enum aiReturn file_seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    OpenFile *file = (OpenFile *)handle;
    gsize size = file_size(handle);
    gsize position = offset + (origin == aiOrigin_SET   ? 0
                               : origin == aiOrigin_CUR ? file->position
                                                        : size);
    if (position > size) {
        return aiReturn_FAILURE;
    }
    file->position = position;
    return aiReturn_SUCCESS;
}

static GBytes *read_other_file(Files *files, const char *name)
{
    const char *path = NULL;
    g_autoptr(GBytes) bytes = import_job_read(files->draft->job, name, &path);
    if (bytes == NULL) {
        files->missing = files->missing != NULL ? files->missing : g_strdup(name);
        return NULL;
    }
    /* For a missing library, Assimp takes the one named like the model: both were renamed. */
    if (strncmp(name, files->name, strlen(files->name) - strlen("obj")) == 0) {
        g_clear_pointer(&files->missing, g_free);
    }
    if (g_bytes_get_size(bytes) == 0) {
        import_job_warn(files->draft->job, "%s is empty; export the model again", path);
    }
    if (files->draft->format != MODEL_OBJ) {
        return g_steal_pointer(&bytes);
    }
    files->draft->has_library = TRUE;
    files->garbled = obj_is_text(bytes) ? files->garbled : path;
    return obj_prepare_library(bytes, files->draft->mappings);
}

static struct aiFile *file_open(struct aiFileIO *io, const char *name,
                                G_GNUC_UNUSED const char *mode)
{
    Files *files = (Files *)(void *)io->UserData;
    GBytes *bytes =
        strcmp(name, files->name) == 0 ? g_bytes_ref(files->source) : read_other_file(files, name);
    if (bytes == NULL) {
        return NULL;
    }
    OpenFile *file = g_new(OpenFile, 1);
    *file = (OpenFile){
        .handle = {.ReadProc = file_read,
                   .TellProc = file_tell,
                   .FileSizeProc = file_size,
                   .SeekProc = file_seek},
        .bytes = bytes,
    };
    return &file->handle;
}

static void file_close(G_GNUC_UNUSED struct aiFileIO *io, struct aiFile *handle)
{
    g_bytes_unref(((OpenFile *)handle)->bytes);
    g_free(handle);
}

static const struct aiScene *run_assimp(Files *files, char **complaint)
{
    struct aiFileIO io = {file_open, file_close, (char *)files};

    /* Assimp's C interface keeps its last error in one unguarded global. */
    static GMutex lock;
    g_mutex_lock(&lock);
    const struct aiScene *scene = aiImportFileEx(files->name, aiProcess_Triangulate, &io);
    if (scene == NULL) {
        *complaint =
            g_strstrip(g_strdelimit(g_utf8_make_valid(aiGetErrorString(), -1), "\r\n", ' '));
    }
    g_mutex_unlock(&lock);
    return scene;
}

static gboolean choose_format(Draft *draft, GError **error)
{
    g_autofree char *path = g_ascii_strdown(draft->job->path, -1);
    for (guint i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (g_str_has_suffix(path, FORMATS[i].extension)) {
            draft->format = FORMATS[i].format;
            return TRUE;
        }
    }
    return error_set(error, "%s: this is not a kind of model; export it as glTF, GLB, OBJ or FBX",
                     draft->job->path);
}

gboolean draft_read_scene(Draft *draft, GError **error)
{
    ImportJob *job = draft->job;
    if (g_bytes_get_size(job->source) == 0) {
        return error_set(error, "%s: the file is empty; export the model again", job->path);
    }
    if (!choose_format(draft, error)) {
        return FALSE;
    }
    if (draft->format == MODEL_OBJ && !obj_is_text(job->source)) {
        return error_set(error, "%s: this " NOT_TEXT, job->path);
    }
    if (draft->format == MODEL_OBJ && obj_is_cut_short(job->source)) {
        return error_set(error,
                         "%s: the model is cut short in its last face; copy or export it again",
                         job->path);
    }
    g_autofree char *name = g_path_get_basename(job->path);
    g_autoptr(GBytes) source = draft->format == MODEL_OBJ ? obj_prepare(job->source)
                               : draft->format == MODEL_GLTF
                                   ? gltf_prepare(job, draft->stepped, error)
                                   : g_bytes_ref(job->source);
    if (source == NULL) {
        return FALSE;
    }
    Files files = {draft, name, source, NULL, NULL};
    g_autofree char *complaint = NULL;
    draft->scene = run_assimp(&files, &complaint);
    g_autofree char *missing = files.missing;
    if (missing != NULL) {
        g_autofree char *shown = g_utf8_make_valid(missing, -1);
        return error_set(error,
                         "%s: it needs \"%s\", which is not in the project; put that file "
                         "beside the model",
                         job->path, shown);
    }
    if (files.garbled != NULL) {
        return error_set(error, "%s: its library %s " NOT_TEXT, job->path, files.garbled);
    }
    return draft->scene != NULL ||
           error_set(error, "%s: the model is damaged or cut short (%s); export it again",
                     job->path, complaint);
}
