#include "import/worker.h"

#include <gio/gio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "import/record.h"
#include "project/system.h"

enum { MOST_GIGABYTES = 4, MOST_MINUTES = 5 };

struct Workers {
    const Assets *assets;
    GAsyncQueue *idle; /* Worker */
};

typedef struct Worker {
    GSubprocess *process;
    GDataInputStream *answers;
} Worker;

static void worker_free(void *data)
{
    Worker *worker = data;
    g_subprocess_force_exit(worker->process);
    g_subprocess_wait(worker->process, NULL, NULL);
    g_object_unref(worker->answers);
    g_object_unref(worker->process);
    g_free(worker);
}

Workers *workers_new(const Assets *assets)
{
    return g_memdup2(&(Workers){assets, g_async_queue_new_full(worker_free)}, sizeof(Workers));
}

void workers_free(Workers *workers)
{
    g_async_queue_unref(workers->idle);
    g_free(workers);
}

/* Takes the message. A worker that has died is noticed by its lack of an answer. */
static void tell(const Worker *worker, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    system_outlive_pipes();
    g_output_stream_write_all(g_subprocess_get_stdin_pipe(worker->process), text, strlen(text),
                              NULL, NULL, NULL);
    free(text);
    json_decref(message);
}

static Worker *worker_start(const Assets *assets, GError **error)
{
    g_autofree char *program = system_program("trigon");
    /* It must not start in the project, where a careless search path would find libraries. */
    GSubprocess *process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                             G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                         error, program, WORKER_COMMAND, NULL);
    if (process == NULL) {
        return NULL;
    }
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){process, g_data_input_stream_new(g_subprocess_get_stdout_pipe(process))};
    json_t *files = json_array();
    for (guint i = 0; i < assets->files->len; i++) {
        json_array_append_new(files, json_string(assets->files->pdata[i]));
    }
    /* The folder's name need not be UTF-8. */
    g_autofree char *folder = g_strescape(assets->folder, NULL);
    tell(worker, json_pack("[so]", folder, files));
    return worker;
}

json_t *workers_import(Workers *workers, const Asset *asset, Report *report)
{
    g_autoptr(GError) error = NULL;
    Worker *worker = g_async_queue_try_pop(workers->idle);
    if (worker == NULL && (worker = worker_start(workers->assets, &error)) == NULL) {
        return record_of_failure(error->message);
    }
    g_autofree char *settings = record_encode_settings(asset);
    tell(worker, json_pack("[sis]", asset->path, asset->kind, settings));
    g_autofree char *answer =
        g_data_input_stream_read_line(worker->answers, NULL, report->cancellation, NULL);
    json_t *record = answer != NULL ? json_loads(answer, 0, NULL) : NULL;
    if (record != NULL) {
        g_async_queue_push(workers->idle, worker);
        return record;
    }
    worker_free(worker);
    g_autofree char *message = g_strdup_printf(
        "%s: the importer crashed on this %s, or ran out of memory (it may take %d GB) or time (%d "
        "minutes); the file is damaged or too large, so export it again",
        asset->path, asset_types[asset->kind].name, MOST_GIGABYTES, MOST_MINUTES);
    return record_of_failure(report_should_stop(report) ? REPORT_CANCELLED : message);
}

static gboolean serve_one(const Assets *assets)
{
    g_autoptr(json_t) request = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL);
    Asset asset = {0};
    int kind = 0;
    const char *encoded = NULL;
    if (json_unpack(request, "[sis]", &asset.path, &kind, &encoded) != 0) {
        return FALSE;
    }
    asset.kind = (AssetKind)kind;
    record_decode_settings(&asset, encoded);
    system_confine((guint64)MOST_GIGABYTES << 30, MOST_MINUTES * 60);
    g_autoptr(json_t) record = record_import(assets, &asset);
    return json_dumpf(record, stdout, JSON_COMPACT) == 0 && puts("") != EOF && fflush(stdout) == 0;
}

void worker_serve(void)
{
    g_autoptr(json_t) greeting = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL);
    const char *escaped = NULL;
    const json_t *paths = NULL;
    if (json_unpack(greeting, "[so]", &escaped, &paths) != 0) {
        return;
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(paths); i++) {
        g_ptr_array_add(files, (void *)json_string_value(json_array_get(paths, i)));
    }
    g_autofree char *folder = g_strcompress(escaped);
    while (serve_one(&(Assets){.folder = folder, .files = files})) {
    }
}
