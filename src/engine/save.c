/* The document in memory. The jobs are in save_job.c. */
#include "engine/save.h"

#include <string.h>

void save_init(Save *save, Card *device, const SaveSettings *settings)
{
    memset(save, 0, sizeof *save);
    save->settings = settings;
    save->link.device = device;
}

bool save_report(Save *save, SaveError error)
{
    if (error != SAVE_OK) {
        save->error = error;
    }
    return error == SAVE_OK;
}

bool save_delete(Save *save, const char *key, size_t key_length)
{
    bool may_merge = !save->origins[0].looked || !save->origins[1].looked;
    SaveError error = may_merge ? save_document_set(&save->deleted, key, key_length, "", 0)
                                : save_check_key(key, key_length);
    if (error == SAVE_OK) {
        save_document_remove(&save->document, key);
    }
    return save_report(save, error);
}

void save_clear(Save *save)
{
    save->document.count = 0;
}

void save_flush_soon(Save *save, unsigned slot)
{
    if (save_busy(save)) {
        save->queued |= 1U << slot;
    } else {
        save_start(save, SAVE_FLUSH, slot);
    }
}
