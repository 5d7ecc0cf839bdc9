/* What we read of a model, a photo or a sound before a library does. */
#include <string.h>

#include "fuzz/harness/fuzz.h"
#include "import/model/gltf.h"
#include "import/model/obj.h"
#include "import/picture/exif.h"
#include "import/sound/sound.h"
#include "support/sound.h"

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void add_gltf(GPtrArray *seeds)
{
    fuzz_add_text(
        seeds, "{'asset':{'version':'2.0'},'extensionsRequired':['KHR_materials_unlit'],"
               "'buffers':[{'uri':'a.bin','byteLength':4}],'accessors':[{'componentType':5126}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':0}}]}],"
               "'nodes':[{'name':'a'},{'name':'a'},{}],'animations':[{'samplers':[{'interpolation':"
               "'STEP'}],'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}]}");
    gsize size = 0;
    const guint8 *json = g_bytes_get_data(seeds->pdata[0], &size);
    const guint32 header[] = {0x46546C67, 2, 20 + (guint32)size, (guint32)size, 0x4E4F534A};
    GByteArray *binary = g_byte_array_append(g_byte_array_new(), (const guint8 *)header, 20);
    g_ptr_array_add(seeds,
                    g_byte_array_free_to_bytes(g_byte_array_append(binary, json, header[3])));
}

static gboolean run_gltf(GBytes *input)
{
    g_autoptr(ImportJob) job = import_job_new("", NULL, "Assets/a.glb", input);
    g_autoptr(GHashTable) stepped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) prepared = gltf_prepare(job, stepped, &error);
    g_assert((prepared == NULL) == (error != NULL));
    return prepared != NULL;
}

const FuzzTarget fuzz_gltf = {"gltf", add_gltf, run_gltf, 500};

static void add_obj(GPtrArray *seeds)
{
    fuzz_add_text(seeds, "\xEF\xBB\xBFv 0 .5 0 # a\r\nv 1 0 0\n#MRGB ff102030ff405060\nvt 0 0\n"
                         "f 1/1/1 2/1/1 -1/1/1");
    fuzz_add_text(seeds, "newmtl a\nKd 1 0 0\nd 0.5\nmap_Kd -s 2 2 1 -o 0.5 0.5 a b.png\n");
}

static gboolean run_obj(GBytes *input)
{
    g_autoptr(GHashTable) mappings = new_table();
    g_bytes_unref(obj_prepare(input));
    g_bytes_unref(obj_prepare_library(input, mappings));
    return !obj_is_cut_short(input);
}

const FuzzTarget fuzz_obj = {"obj", add_obj, run_obj, 500};

static void add_exif(GPtrArray *seeds)
{
    static const char photo[] = "\xFF\xD8\xFF\xE0\0\4ab\xFF\xE1\0\42Exif\0\0MM\0*\0\0\0\10"
                                "\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0\xFF\xDA";
    fuzz_add(seeds, photo, sizeof photo);
}

static gboolean run_exif(GBytes *input)
{
    guint orientation = exif_orientation(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
    g_assert(orientation >= 1 && orientation <= 8);
    return orientation != 1;
}

const FuzzTarget fuzz_exif = {"exif", add_exif, run_exif, 2000};

static void add_sounds(GPtrArray *seeds)
{
    Tone tone = {.hertz = 900, .seconds = 0.004};
    g_ptr_array_add(seeds, tone_file(tone));
    tone.right_hertz = 700;
    tone.loop_start = 20;
    tone.loop_end = 150;
    g_ptr_array_add(seeds, tone_file(tone));
}

/* The file's length chooses the settings. */
static gboolean run_sound(GBytes *input)
{
    /* At a few samples a second, a small file rightly takes minutes. */
    enum { RATE_OFFSET = 24, LOWEST_RATE = 1000 };
    gsize size = 0;
    const guint32 *words = g_bytes_get_data(input, &size);
    if (size >= RATE_OFFSET + 4 && words[RATE_OFFSET / 4] < LOWEST_RATE) {
        return FALSE;
    }
    const SoundSettings settings = {22050, .loop = size % 4 != 1, .streaming = size % 4 == 2};
    g_autoptr(ImportJob) job = import_job_new("", NULL, "Assets/a.wav", input);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sound = sound_import(job, &settings, &error);
    g_assert(sound != NULL ? g_bytes_get_size(sound) > 0 : error != NULL);
    return sound != NULL;
}

const FuzzTarget fuzz_sound = {"sound", add_sounds, run_sound, 40};
