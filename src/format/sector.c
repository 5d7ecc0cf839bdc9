#include "format/sector.h"

enum { FRAMES_PER_SECOND = 75, LEAD_IN = 2 * FRAMES_PER_SECOND };

static uint8_t to_bcd(uint32_t value)
{
    return (uint8_t)(value / 10 * 16 + value % 10);
}

static int32_t from_bcd(uint8_t value)
{
    return value / 16 * 10 + value % 16;
}

SectorAddress sector_address(uint32_t number)
{
    uint32_t frames = number + LEAD_IN;
    uint32_t seconds = frames / FRAMES_PER_SECOND;
    return (SectorAddress){to_bcd(seconds / 60), to_bcd(seconds % 60),
                           to_bcd(frames % FRAMES_PER_SECOND)};
}

int32_t sector_number(SectorAddress address)
{
    int32_t seconds = from_bcd(address.minute) * 60 + from_bcd(address.second);
    return seconds * FRAMES_PER_SECOND + from_bcd(address.frame) - LEAD_IN;
}

void sector_set_header(Sector *sector, uint32_t number)
{
    for (unsigned i = 0; i < sizeof sector->sync; i++) {
        sector->sync[i] = i == 0 || i == sizeof sector->sync - 1 ? 0x00 : 0xFF;
    }
    sector->address = sector_address(number);
    sector->mode = 2;
}
