/* Measures how much of the CPU the port driver takes, and how long a full save takes. */
#include <stdio.h>
#include <string.h>

#include "device/clock.h"
#include "device/monitor.h"
#include "device/ps1/port.h"
#include "device/ps1/system.h"
#include "engine/save.h"

static Save save;
static const SaveSettings settings = {
    .cover = {{.title = {.magic = "SC", .icon_flag = CARD_ICON_FLAG + 1, .blocks = 1}}},
    .file_name = "BACOST",
};

static void print(const char *name, uint32_t value)
{
    char line[64];
    monitor_write(NULL, MONITOR_LOG, 0, line,
                  (size_t)snprintf(line, sizeof line, "%s %u\n", name, (unsigned)value));
}

/* Turns of an idle loop in a field, as a mean over at least 30 and until the save's job is done. */
static uint32_t idle_turns(void)
{
    uint32_t turns = 0;
    uint32_t fields = 0;
    for (clock_wait_vblank(NULL); fields < 30 || save_busy(&save); fields++) {
        uint32_t start = clock_vblanks(NULL);
        save_update(&save);
        while (clock_vblanks(NULL) == start) {
            turns++;
        }
    }
    return turns / fields;
}

static void time_job(const char *name, SaveJobKind kind)
{
    uint32_t start = clock_vblanks(NULL);
    for (save_start(&save, kind, 0); save_busy(&save); save_update(&save)) {
        clock_wait_vblank(NULL);
    }
    print(save.error == SAVE_OK ? name : "failed", clock_vblanks(NULL) - start);
}

static void write_entries(unsigned count, char fill)
{
    char value[SAVE_MAX_VALUE];
    memset(value, fill, sizeof value);
    for (unsigned i = 0; i < count; i++) {
        save_document_set(&save.document, &(char){(char)('A' + i)}, 1, value, sizeof value);
    }
}

int main(void)
{
    system_init();
    save_init(&save, NULL, &settings);
    uint32_t alone = idle_turns();
    port_init();
    print("polling_permille", 1000 - idle_turns() * 1000 / alone);

    write_entries(SAVE_MAX_ENTRIES, 'a');
    time_job("create_fields", SAVE_FLUSH);
    write_entries(SAVE_MAX_ENTRIES, 'b');
    save_start(&save, SAVE_FLUSH, 0);
    print("flushing_permille", 1000 - idle_turns() * 1000 / alone);
    write_entries(SAVE_MAX_ENTRIES, 'c');
    time_job("full_flush_fields", SAVE_FLUSH);
    time_job("load_fields", SAVE_LOAD);

    save_clear(&save);
    write_entries(4, 'd');
    time_job("shrink_fields", SAVE_FLUSH);
    write_entries(4, 'e');
    time_job("small_flush_fields", SAVE_FLUSH);
    print("done", 0);
    return 0;
}
