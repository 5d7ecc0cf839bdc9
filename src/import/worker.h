/* Runs importers in programs of their own, so that a file which crashes one, or has it take all the
 * memory, is only a broken asset. Each worker is `trigon import-worker`, which answers each line of
 * JSON with a record. */
#pragma once

#include "project/assets.h"
#include "project/document.h"

#define WORKER_COMMAND "import-worker"

/* As many as there are threads asking at once. They start when they are needed. */
typedef struct Workers Workers;
Workers *workers_new(const Assets *assets);
void workers_free(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_free)

/* The same as record_import. Any thread may call it. It gives up if the report is cancelled. */
json_t *workers_import(Workers *workers, const Asset *asset, Report *report);

/* The worker's side, until its standard input ends. */
void worker_serve(void);
