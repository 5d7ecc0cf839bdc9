#include "import/sound/reader.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "project/error.h"

enum {
    PIECE_FRAMES = 4096,
    MAX_RATE = 768000, /* the highest that recorders offer */
    MAX_MINUTES = 80,  /* a disc's worth */
    /* A program that writes to a pipe cannot go back to fill in sizes, and puts about 2 GB or more
     * instead. */
    PLACEHOLDER_BYTES = 0x7F000000,
    PLACEHOLDER_SAMPLES = PLACEHOLDER_BYTES / 8, /* of the widest kind */
};

/* libsndfile trims what a header promises to fit the file, without saying so. A file that claims a
 * `length` beyond its bytes is told the promise itself. */
typedef struct MemoryFile {
    const uint8_t *bytes;
    sf_count_t size, length, position;
} MemoryFile;

#define ENDLESS_LENGTH ((sf_count_t)1 << 34)

struct SoundReader {
    ImportJob *job;
    MemoryFile memory;
    SNDFILE *file;
    SF_INFO info;
    int channels;
    sf_count_t promised; /* frames; 0 if the file does not say */
    sf_count_t delivered;
    gboolean damaged;
    float *raw;
    float mixed[2 * PIECE_FRAMES];
};

static sf_count_t memory_length(void *user)
{
    return ((const MemoryFile *)user)->length;
}

static sf_count_t memory_tell(void *user)
{
    return ((const MemoryFile *)user)->position;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user)
{
    MemoryFile *memory = user;
    sf_count_t base = whence == SF_SEEK_SET   ? 0
                      : whence == SF_SEEK_CUR ? memory->position
                                              : memory->length;
    if (offset < -base || offset > SF_COUNT_MAX - base) {
        return -1;
    }
    memory->position = base + offset;
    return memory->position;
}

static sf_count_t memory_read(void *destination, sf_count_t count, void *user)
{
    MemoryFile *memory = user;
    /* The MP3 decoder gives up unless it can look for a tag at the very end. */
    if (memory->length == ENDLESS_LENGTH && memory->position == memory->length - count) {
        memset(destination, 0, (size_t)count);
        memory->position += count;
        return count;
    }
    count = MIN(count, memory->size - memory->position);
    if (count <= 0) {
        return 0;
    }
    memcpy(destination, memory->bytes + memory->position, (size_t)count);
    memory->position += count;
    return count;
}

/* libsndfile leaves the cause of a failure to open in a global. */
static SNDFILE *open_memory(MemoryFile *memory, SF_INFO *info, int *cause)
{
    static GMutex lock;
    SF_VIRTUAL_IO calls = {memory_length, memory_seek, memory_read, NULL, memory_tell};
    memory->position = 0;
    *info = (SF_INFO){0};
    g_mutex_lock(&lock);
    SNDFILE *file = sf_open_virtual(&calls, SFM_READ, info, memory);
    *cause = sf_error(file);
    g_mutex_unlock(&lock);
    return file;
}

static sf_count_t frames_in_header(MemoryFile memory)
{
    SF_INFO info;
    int cause = 0;
    memory.length = ENDLESS_LENGTH;
    SNDFILE *file = open_memory(&memory, &info, &cause);
    if (file == NULL) {
        return 0;
    }
    sf_close(file);
    return info.frames < PLACEHOLDER_SAMPLES / info.channels ? info.frames : 0;
}

/* Counting frames does not tell of a cut within a compressed WAV's last block, nor of any in a
 * Wave64 file. That is a WAV with names of 16 bytes and sizes of 8, which count themselves. */
static gboolean wave_lacks_data(const MemoryFile *memory)
{
    gboolean wide = memcmp(memory->bytes, "riff", 4) == 0;
    if (!wide && memcmp(memory->bytes, "RIFF", 4) != 0) {
        return FALSE;
    }
    sf_count_t name = wide ? 16 : 4;
    sf_count_t header = wide ? 24 : 8;
    sf_count_t alignment = wide ? 8 : 2;
    for (sf_count_t at = header + name; at + header <= memory->size;) {
        guint32 stated = 0;
        memcpy(&stated, memory->bytes + at + name, sizeof stated);
        sf_count_t size = MAX((sf_count_t)GUINT32_FROM_LE(stated) - (wide ? header : 0), 0);
        if (memcmp(memory->bytes + at, "data", 4) == 0) {
            /* An odd size may count a byte of padding that was never written. */
            return size < PLACEHOLDER_BYTES && at + header + size / 2 * 2 > memory->size;
        }
        at += header + (size + alignment - 1) / alignment * alignment;
    }
    return FALSE;
}

/* An MP3 file gives its length only in a first frame named Xing or Info, after any ID3 tags. */
static gboolean mp3_gives_length(const MemoryFile *memory)
{
    enum { ID3_HEADER = 10, FURTHEST_NAME = 38 };
    sf_count_t frame = 0;
    while (frame + ID3_HEADER <= memory->size && memcmp(memory->bytes + frame, "ID3", 3) == 0) {
        const uint8_t *size = memory->bytes + frame + 6;
        frame += ID3_HEADER + (size[0] << 21 | size[1] << 14 | size[2] << 7 | size[3]);
    }
    for (sf_count_t at = frame; at <= frame + FURTHEST_NAME && at + 4 <= memory->size; at++) {
        const uint8_t *name = memory->bytes + at;
        if (memcmp(name, "Xing", 4) == 0 || memcmp(name, "Info", 4) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean ogg_lacks_last_page(SNDFILE *file)
{
    char log[4096];
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    g_autofree char *folded = g_ascii_strdown(log, -1);
    return strstr(folded, "end-of-stream") != NULL;
}

static gboolean open_file(SoundReader *reader, GError **error)
{
    int cause = 0;
    reader->file = open_memory(&reader->memory, &reader->info, &cause);
    if (reader->file != NULL) {
        return TRUE;
    }
    if (cause == SF_ERR_UNRECOGNISED_FORMAT) {
        return error_set(error, "%s: is not a sound file; save it as WAV, FLAC, Ogg or MP3",
                         reader->job->path);
    }
    return error_set(error,
                     "%s: is cut short, damaged or in an unusual encoding; copy or export it again",
                     reader->job->path);
}

static gboolean find_promise(SoundReader *reader, GError **error)
{
    switch (reader->info.format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_OGG:
        reader->damaged = ogg_lacks_last_page(reader->file);
        /* fall through */
    case SF_FORMAT_FLAC:
        reader->promised = reader->info.frames == SF_COUNT_MAX ? 0 : reader->info.frames;
        return TRUE;
    case SF_FORMAT_MPEG:
        if (mp3_gives_length(&reader->memory)) {
            reader->promised = reader->info.frames;
            return TRUE;
        }
        /* libsndfile would guess a length from the first frame's bit rate, and stop there. */
        sf_close(reader->file);
        reader->memory.length = ENDLESS_LENGTH;
        return open_file(reader, error);
    default:
        reader->promised = frames_in_header(reader->memory);
        reader->damaged = wave_lacks_data(&reader->memory);
        return TRUE;
    }
}

static gboolean check_length(const SoundReader *reader, sf_count_t frames, GError **error)
{
    return frames <= (sf_count_t)reader->info.samplerate * 60 * MAX_MINUTES ||
           error_set(error, "%s: lasts over %d minutes, more than a disc holds; shorten it",
                     reader->job->path, MAX_MINUTES);
}

SoundReader *sound_reader_open(ImportJob *job, int channels, GError **error)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(job->source, &size);
    if (size == 0) {
        error_set(error, "%s: is empty; copy or export it again", job->path);
        return NULL;
    }
    g_autoptr(SoundReader) reader = g_new0(SoundReader, 1);
    reader->job = job;
    reader->channels = channels;
    reader->memory = (MemoryFile){bytes, (sf_count_t)size, (sf_count_t)size, 0};
    if (!open_file(reader, error) || !find_promise(reader, error) ||
        !check_length(reader, reader->promised, error)) {
        return NULL;
    }
    if (reader->info.samplerate > MAX_RATE) {
        error_set(error, "%s: claims %d samples a second, and the most is %d; export it again",
                  job->path, reader->info.samplerate, MAX_RATE);
        return NULL;
    }
    reader->raw = g_new(float, PIECE_FRAMES *(size_t)reader->info.channels);
    return g_steal_pointer(&reader);
}

void sound_reader_free(SoundReader *reader)
{
    if (reader->file != NULL) {
        sf_close(reader->file);
    }
    g_free(reader->raw);
    g_free(reader);
}

int sound_reader_rate(const SoundReader *reader)
{
    return reader->info.samplerate;
}

gboolean sound_reader_loop(const SoundReader *reader, SoundSpan *loop)
{
    SF_INSTRUMENT instrument = {0};
    sf_command(reader->file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument);
    *loop = (SoundSpan){instrument.loops[0].start, instrument.loops[0].end};
    if (instrument.loops[0].mode == SF_LOOP_BACKWARD ||
        instrument.loops[0].mode == SF_LOOP_ALTERNATING) {
        import_job_warn(reader->job, "its loop runs backwards or to and fro, but will play "
                                     "forwards; write the turns out in a sound editor");
    }
    return instrument.loop_count > 0;
}

/* Files of floats can hold anything, and one NaN would spread through the resampler. */
static float tame(float sample)
{
    return isnan(sample) ? 0 : CLAMP(sample, -16, 16);
}

/* In stereo, the first two channels keep their sides, and each of the rest goes half to both. */
static void mix_frame(const float *raw, int raw_channels, float *mixed, int channels)
{
    float shared = 0;
    int sided = channels == 2 && raw_channels >= 2 ? 2 : 0;
    for (int i = sided; i < raw_channels; i++) {
        shared += tame(raw[i]);
    }
    for (int i = 0; i < channels; i++) {
        mixed[i] = (sided > 0 ? 2 * tame(raw[i]) + shared : shared) / (float)raw_channels;
    }
}

size_t sound_reader_next(SoundReader *reader, const float **samples, size_t wanted)
{
    *samples = reader->mixed;
    sf_count_t count =
        sf_readf_float(reader->file, reader->raw, (sf_count_t)MIN(wanted, PIECE_FRAMES));
    reader->delivered += count;
    /* What follows the last frame, such as a tag, may well upset a decoder. */
    gboolean complete = reader->promised > 0 && reader->delivered >= reader->promised;
    reader->damaged |= !complete && sf_error(reader->file) != SF_ERR_NO_ERROR;
    if (!check_length(reader, reader->delivered, NULL)) {
        return 0;
    }
    for (sf_count_t i = 0; i < count; i++) {
        mix_frame(&reader->raw[i * reader->info.channels], reader->info.channels,
                  &reader->mixed[i * reader->channels], reader->channels);
    }
    return (size_t)count;
}

gboolean sound_reader_finish(const SoundReader *reader, GError **error)
{
    const char *path = reader->job->path;
    if (!check_length(reader, reader->delivered, error)) {
        return FALSE;
    }
    if (reader->delivered < reader->promised) {
        return error_set(error,
                         "%s: is cut short, after %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT
                         " samples; copy or export it again",
                         path, (gint64)reader->delivered, (gint64)reader->promised);
    }
    if (reader->damaged) {
        return error_set(error, "%s: is cut short or damaged; copy or export it again", path);
    }
    if (reader->delivered == 0) {
        return error_set(error, "%s: is empty, with no samples; export it again", path);
    }
    return TRUE;
}
