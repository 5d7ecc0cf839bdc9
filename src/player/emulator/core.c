#include "player/emulator/core.h"

#include <glib/gstdio.h>
#include <string.h>

#include "player/emulator/core_host.h"
#include "player/emulator/module_data.h"
#include "player/stdio_mute.h"
#include "project/card_file.h"
#include "project/error.h"
#include "project/files.h"
#include "project/resource.h"
#include "project/system.h"

#define CUE_SUFFIX ".cue"
#define FOLDER_PREFIX "trigon-emulator-"

enum { BIOS_SIZE = 512 * 1024 };

/* Cores look for the BIOS of the disc's region by name. */
static const char *const bios_names[] = {"scph5500.bin", "scph5501.bin", "scph5502.bin"};

struct Core {
    CoreLibrary library;
    CoreHost host;
    int folder_lock; /* tells that host.folder is in use */
    bool attached, loaded, can_unplug;
    CardImage *cards[CARD_SLOTS];
    char *second_card_file;
    Mailbox mailbox;
    uint32_t wishes, empty_ports; /* both of MonitorWish bits */
    ModuleData statics;           /* empty unless the mailbox is there */
    uint8_t *state;
    size_t state_size;
};

static GBytes *read_bios(const char *path, GError **error)
{
    if (path == NULL) {
        g_autoptr(GBytes) code = resource_read("bootrom.bin");
        uint8_t *rom = g_malloc0(BIOS_SIZE);
        memcpy(rom, g_bytes_get_data(code, NULL), g_bytes_get_size(code));
        return g_bytes_new_take(rom, BIOS_SIZE);
    }
    g_autoptr(GBytes) bios = files_read(path, error);
    if (bios != NULL && g_bytes_get_size(bios) != BIOS_SIZE) {
        error_set(error,
                  "%s: not a BIOS image, which has %d bytes; leave --bios out to use "
                  "Trigon's boot ROM",
                  path, BIOS_SIZE);
        return NULL;
    }
    return g_steal_pointer(&bios);
}

/* Removes those that crashed programs have left, and none that a person has named alike. One
 * without a BIOS may also be just about to be locked. */
static void sweep_folders(void)
{
    g_autoptr(GPtrArray) names = files_list(g_get_tmp_dir());
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *folder = g_build_filename(g_get_tmp_dir(), names->pdata[i], NULL);
        g_autofree char *bios = g_build_filename(folder, bios_names[0], NULL);
        bool is_ours = g_pattern_match_simple(FOLDER_PREFIX "??????", names->pdata[i]) &&
                       system_is_own_folder(folder) && g_file_test(bios, G_FILE_TEST_EXISTS);
        int lock = is_ours ? system_try_lock(folder) : -1;
        if (lock >= 0) {
            files_remove_tree(folder);
            g_close(lock, NULL);
        }
    }
}

static gboolean make_system_folder(Core *core, const char *bios_path, GError **error)
{
    g_autoptr(GBytes) bios = read_bios(bios_path, error);
    if (bios == NULL) {
        return FALSE;
    }
    sweep_folders();
    core->host.folder = g_dir_make_tmp(FOLDER_PREFIX "XXXXXX", NULL);
    core->folder_lock = core->host.folder != NULL ? system_lock(core->host.folder) : -1;
    gboolean made =
        core->folder_lock >= 0 ||
        error_set(error,
                  "%s: cannot make the emulator's temporary folder here; set TMPDIR to another",
                  g_get_tmp_dir());
    for (size_t i = 0; made && i < G_N_ELEMENTS(bios_names); i++) {
        g_autofree char *path = g_build_filename(core->host.folder, bios_names[i], NULL);
        made = files_write(path, bios, FILES_GENERATED, error);
    }
    return made;
}

/* Returns false if the core complains. */
static bool plug_in(Core *core, unsigned port, PadKind kind)
{
    g_clear_pointer(&core->host.complaint, g_free);
    core->library.set_controller_port_device(port, core->host.devices[kind]);
    core->host.pads[port] = controls_pad_at_rest(kind);
    return core->host.complaint == NULL;
}

/* The bytes of the card in slot 1, at any alignment; NULL if the core hides them. */
static void *first_card(const Core *core)
{
    return core->library.get_memory_size(RETRO_MEMORY_SAVE_RAM) == sizeof(CardImage)
               ? core->library.get_memory_data(RETRO_MEMORY_SAVE_RAM)
               : NULL;
}

/* libretro has a place for the first card only. Beetle keeps the second in a file. */
static gboolean place_second_card(Core *core, const char *cue, GError **error)
{
    g_autofree char *stem = g_path_get_basename(cue);
    stem[strlen(stem) - strlen(CUE_SUFFIX)] = '\0';
    core->second_card_file = g_strdup_printf("%s/%s.1.mcr", core->host.folder, stem);
    g_autoptr(GBytes) image = g_bytes_new_static(core->cards[1], sizeof(CardImage));
    return files_write(core->second_card_file, image, FILES_GENERATED, error);
}

static gboolean power_on(Core *core, const char *cue, GError **error)
{
    if (core->cards[1] != NULL && !place_second_card(core, cue, error)) {
        return FALSE;
    }
    core->attached = core_host_attach(&core->host, &core->library);
    if (!core->attached) {
        return error_set(error, "an emulated console is running already; stop it first");
    }
    core->library.init();
    g_autofree char *path = g_canonicalize_filename(cue, NULL);
    core->loaded = core->library.load_game(&(struct retro_game_info){.path = path});
    if (!core->loaded) {
        return error_set(error,
                         "%s: the emulator cannot open this disc (%s); check that it is a "
                         "cue sheet, with its .bin file beside it",
                         cue,
                         core->host.complaint != NULL ? core->host.complaint : "no reason given");
    }
    if (core->cards[0] != NULL) {
        if (first_card(core) == NULL) {
            return error_set(error, "this core does not share its memory card, so saves would be "
                                    "lost; use another, such as Beetle PSX");
        }
        memcpy(first_card(core), core->cards[0], sizeof(CardImage));
    }
    plug_in(core, 0, core_can_connect(core, PAD_DUALSHOCK) ? PAD_DUALSHOCK : PAD_DIGITAL);
    core->can_unplug = plug_in(core, 1, PAD_NONE);
    core->empty_ports = core->can_unplug ? 0 : MONITOR_WISH_EMPTY_PORT << 1;
    return TRUE;
}

gboolean core_check_cue(const char *cue, GError **error)
{
    g_autofree char *lower_case = g_ascii_strdown(cue, -1);
    bool exists = g_file_test(cue, G_FILE_TEST_IS_REGULAR);
    return (exists && g_str_has_suffix(lower_case, CUE_SUFFIX)) ||
           error_set(error, "%s: %s; name a project folder or a .cue file", cue,
                     exists ? "not a cue sheet" : "no such file");
}

Core *core_open(const CoreSetup *setup, GError **error)
{
    if (!core_check_cue(setup->cue, error)) {
        return NULL;
    }
    g_autoptr(Core) core = g_new0(Core, 1);
    memcpy(core->cards, setup->cards, sizeof core->cards);
    stdio_mute_begin();
    gboolean running = core_library_open(&core->library, setup->library, error) &&
                       make_system_folder(core, setup->bios, error) &&
                       power_on(core, setup->cue, error);
    stdio_mute_end();
    return running ? g_steal_pointer(&core) : NULL;
}

static void take_second_card(Core *core)
{
    g_autofree CardImage *image = card_file_read(core->second_card_file, NULL);
    if (image != NULL) {
        *core->cards[1] = *image;
    }
}

void core_close(Core *core)
{
    stdio_mute_begin();
    if (core->loaded) {
        core->library.unload_game();
    }
    if (core->attached) {
        core->library.deinit();
        core_host_detach(&core->host);
    }
    core_library_close(&core->library);
    stdio_mute_end();
    if (core->second_card_file != NULL) {
        take_second_card(core);
    }
    if (core->host.folder != NULL && core->folder_lock >= 0) {
        files_remove_tree(core->host.folder);
        g_close(core->folder_lock, NULL);
    }
    g_free(core->host.folder);
    g_free(core->second_card_file);
    g_free(core->state);
    g_free(core);
}

static uint8_t *save_state(Core *core, size_t *size)
{
    /* A state grows as devices come into use. Asking for its size costs as much as saving it, so
     * that waits until the core refuses the buffer or complains of it. */
    g_clear_pointer(&core->host.complaint, g_free);
    if (core->state == NULL || !core->library.serialize(core->state, core->state_size) ||
        core->host.complaint != NULL) {
        g_free(core->state);
        core->state_size = core->library.serialize_size();
        core->state = g_malloc0(core->state_size);
        core->library.serialize(core->state, core->state_size);
    }
    *size = core->state_size;
    return core->state;
}

/* A block that holds main RAM. Where the core does not hand that out, a save state always has it,
 * but copying 3.7 MB for each frame can cost more than running it. Debian's Beetle keeps the RAM
 * among its static variables, where it can be read in place once the mark has shown up there. */
static uint8_t *look_at_memory(Core *core, size_t *size)
{
    uint8_t *ram = core->library.get_memory_data(RETRO_MEMORY_SYSTEM_RAM);
    if (ram != NULL) {
        *size = core->library.get_memory_size(RETRO_MEMORY_SYSTEM_RAM);
        return ram;
    }
    if (!core->mailbox.found) {
        ModuleData statics = module_data_find(core->library.run);
        core->statics = mailbox_is_in(statics.start, statics.size) ? statics : (ModuleData){0};
    }
    *size = core->statics.size;
    return *size > 0 ? core->statics.start : save_state(core, size);
}

static void post_wishes(Core *core, uint8_t *memory, size_t size)
{
    if (mailbox_post(&core->mailbox, memory, size, core->wishes | core->empty_ports) &&
        memory == core->state) {
        stdio_mute_begin();
        core->library.unserialize(memory, size);
        stdio_mute_end();
    }
}

bool core_run(Core *core, MonitorReader *reader, void *user)
{
    size_t size = 0;
    g_array_set_size(core->host.sound, 0);
    stdio_mute_begin();
    core->library.run();
    uint8_t *memory = look_at_memory(core, &size);
    stdio_mute_end();
    if (core->cards[0] != NULL) {
        memcpy(core->cards[0], first_card(core), sizeof(CardImage));
    }
    bool intact = mailbox_read(&core->mailbox, memory, size, reader, user);
    post_wishes(core, memory, size);
    return intact;
}

void core_set_wishes(Core *core, uint32_t wishes)
{
    core->wishes = wishes;
}

const Screen *core_screen(const Core *core)
{
    return &core->host.screen;
}

const int16_t *core_sound(const Core *core, size_t *pairs)
{
    *pairs = core->host.sound->len / 2;
    return (const int16_t *)(const void *)core->host.sound->data;
}

const Mailbox *core_mailbox(const Core *core)
{
    return &core->mailbox;
}

bool core_can_connect(const Core *core, PadKind kind)
{
    return kind == PAD_NONE || core->host.devices[kind] != RETRO_DEVICE_NONE;
}

/* Debian's Beetle puts a digital pad in a port that should be empty. The game is told before the
 * next video frame, so that the pad comes and goes just when a real one would. */
static void ignore_pad(Core *core, unsigned port, bool ignored)
{
    const uint32_t wish = (uint32_t)MONITOR_WISH_EMPTY_PORT << port;
    if (ignored != ((core->empty_ports & wish) != 0)) {
        core->empty_ports ^= wish;
        size_t size = 0;
        stdio_mute_begin();
        uint8_t *memory = look_at_memory(core, &size);
        stdio_mute_end();
        post_wishes(core, memory, size);
    }
}

void core_set_pad(Core *core, unsigned port, PadState state)
{
    if (state.kind != core->host.pads[port].kind) {
        ignore_pad(core, port, state.kind == PAD_NONE && !core->can_unplug);
        stdio_mute_begin();
        plug_in(core, port, core_can_connect(core, state.kind) ? state.kind : PAD_DIGITAL);
        stdio_mute_end();
    }
    core->host.pads[port] = state;
}

PadRumble core_rumble(const Core *core, unsigned port)
{
    return core->host.rumble[port];
}

bool core_open_lid(Core *core)
{
    const struct retro_disk_control_callback *drive = &core->host.drive;
    stdio_mute_begin();
    bool opened = drive->set_eject_state != NULL && drive->set_eject_state(true);
    stdio_mute_end();
    return opened;
}

bool core_shut_lid(Core *core, const char *cue)
{
    const struct retro_disk_control_callback *drive = &core->host.drive;
    stdio_mute_begin();
    bool shut =
        drive->set_eject_state != NULL &&
        (cue == NULL || (drive->replace_image_index(0, &(struct retro_game_info){.path = cue}) &&
                         drive->set_image_index(0))) &&
        drive->set_eject_state(false);
    stdio_mute_end();
    return shut;
}
