#include "device/desktop/cd.h"

#include <string.h>

#include "device/desktop/spu.h"
#include "format/track.h"

enum { FRAMES_PER_SECTOR = SPU_RATE / TRACK_SECTORS_PER_SECOND };

struct Cd {
    CdSource *source;
    void *user;
    Spu *spu;

    uint32_t head; /* the sector that could be read next without a seek */
    uint32_t sectors_read, seeks;
    bool failed; /* a read went past the end of the disc, and holds up all that follow it */

    CdStream stream;
    bool playing;
    uint32_t position;
    size_t frames; /* that have passed since the last sector of the stream */
};

Cd *cd_new(CdSource *source, void *user, Spu *spu)
{
    Cd *cd = g_new(Cd, 1);
    *cd = (Cd){.source = source, .user = user, .spu = spu};
    cd_swap(cd);
    return cd;
}

void cd_free(Cd *cd)
{
    g_free(cd);
}

void cd_swap(Cd *cd)
{
    cd->head = UINT32_MAX;
    cd->failed = false;
}

static bool read_sector(Cd *cd, uint32_t number, Sector *sector)
{
    cd->seeks += number != cd->head;
    cd->head = number + 1;
    return cd->source(cd->user, number, sector);
}

bool cd_read(Cd *cd, uint32_t sector, uint32_t count, void *destination)
{
    for (uint32_t i = 0; i < count && !cd->failed; i++) {
        Sector read;
        cd->failed = !read_sector(cd, sector + i, &read);
        if (!cd->failed) {
            memcpy((uint8_t *)destination + i * SECTOR_DATA_SIZE, read.body.data, SECTOR_DATA_SIZE);
            cd->sectors_read++;
        }
    }
    return true;
}

uint32_t cd_sectors_read(Cd *cd)
{
    return cd->sectors_read;
}

uint32_t cd_seeks(Cd *cd)
{
    return cd->seeks;
}

CdStatus cd_status(Cd *cd)
{
    return cd->failed ? CD_FAILED : CD_OK;
}

void cd_play(Cd *cd, const CdStream *stream, uint32_t position)
{
    cd_stop(cd);
    cd->stream = *stream;
    cd->position = position - position % TRACK_LANES;
    cd->frames = 0;
    cd->playing = true;
}

void cd_stop(Cd *cd)
{
    cd->playing = false;
    spu_stop_xa(cd->spu);
}

bool cd_playing(Cd *cd)
{
    return cd->playing;
}

uint32_t cd_position(Cd *cd)
{
    return cd->position;
}

/* Filters as the console's drive does, so that a badly interleaved file sounds wrong here too. */
static void play_sector(Cd *cd)
{
    Sector sector;
    const SectorSubheader *subheader = &sector.body.subheader;
    if (read_sector(cd, cd->stream.sector + cd->position, &sector) &&
        (subheader->submode & SUBMODE_SOUND) == SUBMODE_SOUND &&
        subheader->file == cd->stream.file && subheader->channel == cd->stream.channel) {
        spu_feed_xa(cd->spu, (const XaSound *)sector.body.data);
    }
    if (++cd->position >= cd->stream.span) {
        cd->playing = cd->stream.loop;
        cd->position = cd->stream.loop ? 0 : cd->stream.span;
    }
}

void cd_advance(Cd *cd, size_t frames)
{
    for (cd->frames += frames; cd->playing && cd->frames >= FRAMES_PER_SECTOR;
         cd->frames -= FRAMES_PER_SECTOR) {
        play_sector(cd);
    }
}
