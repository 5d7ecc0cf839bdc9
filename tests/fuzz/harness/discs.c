/* What the runtime reads from a disc. The discs are built from the templates. */
#include <lz4.h>
#include <sanitizer/asan_interface.h>
#include <string.h>

#include "device/desktop/cd.h"
#include "device/desktop/gpu.h"
#include "device/desktop/spu.h"
#include "fuzz/harness/fuzz.h"
#include "pipeline/pack.h"
#include "player/play/play.h"
#include "support/game.h"

enum { FRAMES = 3 };

static const char *const templates[] = {"third-person", "first-person", "2d"};

typedef struct Sample {
    GBytes *manifest;
    GBytes *plain[FILE_KIND_COUNT], *packed[FILE_KIND_COUNT];
} Sample;

static GBytes *unpack(GBytes *file, FileKind kind)
{
    const PackedFile *header = g_bytes_get_data(file, NULL);
    const uint32_t *block = (const uint32_t *)(header + 1);
    uint8_t *plain = g_malloc(header->plain_size);
    for (uint32_t at = 0; at < header->plain_size;
         at += FILE_BLOCK, block += 1 + (*block + 3) / 4) {
        g_assert(packed_unpack((const uint8_t *)(block + 1), *block, plain + at,
                               MIN(header->plain_size - at, FILE_BLOCK),
                               packed_is_resident(kind) ? at : 0));
    }
    return g_bytes_new_take(plain, header->plain_size);
}

static char *path_of(FileKind kind)
{
    return g_strdup_printf(MANIFEST_FOLDER "/%c/000.BIN", FILE_FOLDERS[kind]);
}

static const Sample *sample_at(size_t index)
{
    static Sample samples[G_N_ELEMENTS(templates)];
    index %= G_N_ELEMENTS(templates);
    Sample *sample = &samples[index];
    if (sample->manifest == NULL) {
        const char *project = test_path(test_folder(), "game");
        test_command(TRIGON_COMMAND, "new", project, "--template", templates[index], NULL);
        g_assert(test_build(project)->status == 0);
        const char *root = test_path(project, "Build/disc_root");
        sample->manifest = test_read(root, MANIFEST_FOLDER "/" MANIFEST_NAME);
        for (FileKind kind = 0; kind < FILE_KIND_COUNT; kind++) {
            g_autofree char *path = path_of(kind);
            sample->packed[kind] = test_read(root, path);
            sample->plain[kind] = unpack(sample->packed[kind], kind);
        }
    }
    return sample;
}

static Disc *make_disc(GBytes *manifest, GBytes *const files[FILE_KIND_COUNT])
{
    Disc *disc = disc_new("Fuzz", REGION_NTSC_U);
    disc_add_file(disc, MANIFEST_FOLDER "/" MANIFEST_NAME, manifest);
    for (FileKind kind = 0; kind < FILE_KIND_COUNT; kind++) {
        g_autofree char *path = path_of(kind);
        disc_add_file(disc, path, files[kind]);
    }
    g_assert(disc_finish(disc, NULL));
    return disc;
}

static void ignore_record(void *user, const MonitorRecord *record, const void *data)
{
    (void)user;
    (void)record;
    (void)data;
}

static void ignore_sound(void *user, const int16_t *samples, size_t pairs)
{
    (void)user;
    (void)samples;
    (void)pairs;
}

/* Returns whether the game runs. The player walks and presses everything but Start. */
static gboolean play(GBytes *manifest, GBytes *const files[FILE_KIND_COUNT])
{
    static CardImage cards[CARD_SLOTS];
    g_autoptr(Disc) disc = make_disc(manifest, files);
    g_autoptr(Machine) machine = play_new(&(PlaySetup){disc, .cards = {&cards[0], &cards[1]}});
    Controls controls = controls_at_power_on();
    controls.pads[0].held = 0xFF00;
    controls.pads[0].left.y = 0;
    machine->type->set_controls(machine, &controls);
    for (int step = 0; step < FRAMES; step++) {
        machine->type->step(machine, &(MachineOutput){ignore_record, ignore_sound, NULL}, NULL);
        const Game *game = play_game(machine);
        if (game == NULL) {
            return FALSE;
        }
        ASAN_POISON_MEMORY_REGION(game->arena.low, (size_t)(game->arena.high - game->arena.low));
    }
    return TRUE;
}

/* The first byte chooses the game. */
static void add_scenes(GPtrArray *seeds)
{
    for (size_t i = 0; i < G_N_ELEMENTS(templates); i++) {
        const struct {
            uint8_t game;
            FuzzChange none[2];
        } seed = {(uint8_t)i, {{0, .how = 0x80}, {2, .how = 0x80}}};
        sample_at(i);
        fuzz_add(seeds, &seed, sizeof seed);
    }
}

/* Makes those of the changes that are for this file, plain or packed, and seals it again. Lua's
 * bytecode is trusted behind its checksum, as Lua itself does not check it. */
static GBytes *change_file(GBytes *file, FileKind kind, bool packed, GBytes *input)
{
    static const FileKind kinds[] = {FILE_OBJECTS, FILE_OBJECTS,   FILE_MESHES,   FILE_MESHES,
                                     FILE_MESHES,  FILE_MATERIALS, FILE_TEXTURES, FILE_SOUNDS};
    const FuzzChange *changes = file_at(g_bytes_get_data(input, NULL), 1);
    gsize size = g_bytes_get_size(file);
    uint8_t *bytes = NULL;
    for (size_t i = 0; i < (g_bytes_get_size(input) - 1) / sizeof *changes; i++) {
        if (kinds[changes[i].file % G_N_ELEMENTS(kinds)] == kind &&
            (changes[i].file >= 0xF0) == packed) {
            bytes = bytes != NULL ? bytes : g_memdup2(g_bytes_get_data(file, NULL), size);
            fuzz_change(&changes[i], bytes, size);
            file_seal(bytes, kind, (uint32_t)size);
        }
    }
    return bytes != NULL ? g_bytes_new_take(bytes, size) : NULL;
}

typedef gboolean SceneUser(GBytes *manifest, GBytes *const files[FILE_KIND_COUNT]);

static gboolean use_changed_scene(GBytes *input, SceneUser *use)
{
    if (g_bytes_get_size(input) == 0) {
        return FALSE;
    }
    const Sample *sample = sample_at(*(const uint8_t *)g_bytes_get_data(input, NULL));
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (FileKind kind = 0; kind < FILE_KIND_COUNT; kind++) {
        g_autoptr(GBytes) plain = change_file(sample->plain[kind], kind, false, input);
        g_autoptr(GBytes) packed =
            plain != NULL ? pack_file(plain, kind) : g_bytes_ref(sample->packed[kind]);
        GBytes *changed = change_file(packed, kind, true, input);
        g_ptr_array_add(files, changed != NULL ? changed : g_bytes_ref(packed));
    }
    return use(sample->manifest, (GBytes **)files->pdata);
}

static gboolean run_scene(GBytes *input)
{
    return use_changed_scene(input, play);
}

/* Only the fuzzer's build lets the engine's sums wrap, so the tests leave this one undamaged. */
const FuzzTarget fuzz_scene = {"scene", add_scenes, run_scene, 0};

static bool read_sector(void *disc, uint32_t number, Sector *sector)
{
    return disc_read_sector(disc, number, sector);
}

static gboolean load(GBytes *manifest, GBytes *const files[FILE_KIND_COUNT])
{
    static Game game;
    static Devices devices;
    static _Alignas(8) uint8_t scratch[CATALOG_SCRATCH_SIZE], memory[LIMIT_GAME_MEMORY];
    g_autoptr(Disc) disc = make_disc(manifest, files);
    g_autoptr(Cd) cd = devices.cd = cd_new(read_sector, disc, NULL);
    if (devices.gpu == NULL) {
        devices.gpu = gpu_new(false);
        devices.spu = spu_new();
    }
    catalog_start(&game.catalog, cd, scratch);
    g_assert(catalog_step(&game.catalog) == PROGRESS_DONE);
    audio_init(&game.audio, &devices, false, 2);
    Arena arena = {memory, memory + sizeof memory};
    loader_start(&game.loader, &devices, &game.audio, game.catalog.files[0], &arena, scratch,
                 LOADER_SMALLEST_SCRATCH);
    return loader_step(&game.loader, &game.world) == PROGRESS_DONE;
}

static gboolean run_loader(GBytes *input)
{
    return use_changed_scene(input, load);
}

const FuzzTarget fuzz_loader = {"loader", add_scenes, run_loader, 100};

static void add_manifest(GPtrArray *seeds)
{
    const char *text = g_bytes_get_data(sample_at(2)->manifest, NULL);
    fuzz_add(seeds, text, (size_t)(strstr(text, "\"assets\":") - text) + strlen("\"assets\":"));
}

static gboolean run_manifest(GBytes *input)
{
    static Manifest manifest;
    return manifest_read(g_bytes_get_data(input, NULL), g_bytes_get_size(input), &manifest) &&
           play(input, sample_at(2)->packed);
}

const FuzzTarget fuzz_manifest = {"manifest", add_manifest, run_manifest, 100};

typedef struct ChangedDisc {
    Disc *disc;
    GBytes *changes;
} ChangedDisc;

static bool read_changed(void *user, uint32_t number, Sector *sector)
{
    enum { RECORDS_SIZE = 512 };
    const ChangedDisc *changed = user;
    const FuzzChange *changes = g_bytes_get_data(changed->changes, NULL);
    bool read = disc_read_sector(changed->disc, number, sector);
    for (size_t i = 0; read && i < g_bytes_get_size(changed->changes) / sizeof *changes; i++) {
        if (ISO_VOLUME_SECTOR + changes[i].file % 16U == number) {
            fuzz_change(&changes[i], sector->body.data,
                        changes[i].file & 0x80 ? SECTOR_DATA_SIZE : RECORDS_SIZE);
        }
    }
    return read;
}

static void add_directories(GPtrArray *seeds)
{
    static const FuzzChange none[4] = {
        {0, .how = 0x80}, {6, .how = 0x80}, {7, .how = 0x80}, {8, .how = 0x80}};
    sample_at(2);
    fuzz_add(seeds, none, sizeof none);
}

static gboolean run_directories(GBytes *input)
{
    static Disc *disc;
    static Catalog catalog;
    static _Alignas(uint32_t) uint8_t scratch[CATALOG_SCRATCH_SIZE];
    disc = disc != NULL ? disc : make_disc(sample_at(2)->manifest, sample_at(2)->packed);
    g_autoptr(Cd) cd = cd_new(read_changed, &(ChangedDisc){disc, input}, NULL);
    catalog_start(&catalog, cd, scratch);

    IsoEntry entry;
    iso_find(g_bytes_get_data(input, NULL), (uint32_t)g_bytes_get_size(input), "DATA", &entry);
    return catalog_step(&catalog) == PROGRESS_DONE;
}

const FuzzTarget fuzz_directories = {"directories", add_directories, run_directories, 1000};

static void add_block(GPtrArray *seeds)
{
    char block[LZ4_COMPRESSBOUND(FILE_SECTOR)];
    const char *plain = g_bytes_get_data(sample_at(2)->plain[FILE_OBJECTS], NULL);
    fuzz_add(seeds, block, (size_t)LZ4_compress_default(plain, block, FILE_SECTOR, sizeof block));
}

/* Whatever both we and liblz4 can unpack, we must unpack alike. */
static gboolean run_block(GBytes *input)
{
    uint8_t ours[FILE_SECTOR];
    char theirs[FILE_SECTOR];
    gsize size = 0;
    const void *block = g_bytes_get_data(input, &size);
    bool unpacked =
        size < sizeof ours && packed_unpack(block, (uint32_t)size, ours, sizeof ours, 0);
    g_assert(!unpacked ||
             LZ4_decompress_safe(block, theirs, (int)size, sizeof theirs) != sizeof theirs ||
             memcmp(ours, theirs, sizeof ours) == 0);
    return unpacked;
}

const FuzzTarget fuzz_block = {"block", add_block, run_block, 2000};
