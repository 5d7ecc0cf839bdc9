/* The EDC is a CRC. The ECC sees a Form 1 sector, from its header on, as rows of 43 16-bit words,
 * and adds two Reed-Solomon bytes over GF(256) to each column (P), then to each diagonal (Q). */
#include "disc/parity.h"

#include <glib.h>
#include <string.h>

#define EDC_POLYNOMIAL 0xD8018001U /* reflected */

enum {
    EDC_STEP = 16,      /* bytes taken at a time */
    FIELD_CARRY = 0x1D, /* x^8, reduced by the field's polynomial */

    COLUMNS = 43,
    ROW_SIZE = 2 * COLUMNS,
    DATA_ROWS = 24,
    DIAGONALS = DATA_ROWS + 2,
    DIAGONALS_SIZE = 2 * DIAGONALS,
    VECTOR = 16, /* bytes that the compiler can be expected to work on at once */
};

typedef struct Tables {
    uint32_t edc[EDC_STEP][256]; /* the CRC of a byte followed by 0, 1, 2... zeros */
    uint8_t third[256];          /* division by x + 1 */
} Tables;

static uint8_t times_x(uint8_t byte)
{
    return (uint8_t)(byte << 1 ^ (byte & 0x80 ? FIELD_CARRY : 0));
}

static void *make_tables(void *memory)
{
    Tables *tables = memory;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (unsigned zeros = 0; zeros < EDC_STEP; zeros++) {
            for (unsigned bit = 0; bit < 8; bit++) {
                crc = crc >> 1 ^ (crc & 1 ? EDC_POLYNOMIAL : 0);
            }
            tables->edc[zeros][byte] = crc;
        }
        tables->third[times_x((uint8_t)byte) ^ byte] = (uint8_t)byte;
    }
    return tables;
}

static void append_edc(const Tables *tables, SectorBody *body, size_t data_size)
{
    const uint8_t *byte = (const uint8_t *)body;
    uint8_t *end = body->data + data_size;
    uint32_t crc = 0;
    for (; end - byte >= EDC_STEP; byte += EDC_STEP) {
        uint32_t next = 0;
        for (unsigned i = sizeof crc; i < EDC_STEP; i++) {
            next ^= tables->edc[EDC_STEP - 1 - i][byte[i]];
        }
        for (unsigned i = 0; i < sizeof crc; i++) {
            next ^= tables->edc[EDC_STEP - 1 - i][(uint8_t)(crc >> 8 * i) ^ byte[i]];
        }
        crc = next;
    }
    for (; byte < end; byte++) {
        crc = crc >> 8 ^ tables->edc[0][(uint8_t)crc ^ *byte];
    }
    crc = GUINT32_TO_LE(crc);
    memcpy(end, &crc, sizeof crc);
}

/* Writes the two rows that make each column of `rows` a code word: one whose plain sum, and whose
 * sum by falling powers of x, are both zero. Reads up to VECTOR - 1 bytes past the last row. */
static void encode_columns(const Tables *tables, const uint8_t *rows, size_t width, size_t height,
                           uint8_t *parity)
{
    uint8_t sums[ROW_SIZE + VECTOR] = {0};
    uint8_t weighted[ROW_SIZE + VECTOR] = {0};
    size_t padded = (width + VECTOR - 1) / VECTOR * VECTOR;
    for (const uint8_t *row = rows; row < rows + height * width; row += width) {
        for (size_t column = 0; column < padded; column++) {
            sums[column] ^= row[column];
            weighted[column] = times_x(weighted[column] ^ row[column]);
        }
    }
    for (size_t column = 0; column < width; column++) {
        parity[column] = tables->third[times_x(weighted[column]) ^ sums[column]];
        parity[width + column] = parity[column] ^ sums[column];
    }
}

static void append_ecc(const Tables *tables, uint8_t *rows)
{
    encode_columns(tables, rows, ROW_SIZE, DATA_ROWS, rows + DATA_ROWS * ROW_SIZE);

    /* Shears the sector, so that its diagonals become columns. */
    uint8_t sheared[COLUMNS * DIAGONALS_SIZE + VECTOR] = {0};
    for (size_t column = 0; column < COLUMNS; column++) {
        uint8_t *line = sheared + column * DIAGONALS_SIZE;
        size_t first = column % DIAGONALS;
        for (size_t row = first; row < DIAGONALS; row++) {
            memcpy(line + 2 * (row - first), rows + row * ROW_SIZE + 2 * column, 2);
        }
        for (size_t row = 0; row < first; row++) {
            memcpy(line + 2 * (DIAGONALS + row - first), rows + row * ROW_SIZE + 2 * column, 2);
        }
    }
    encode_columns(tables, sheared, DIAGONALS_SIZE, COLUMNS, rows + DIAGONALS * ROW_SIZE);
}

void parity_seal(Sector *sector)
{
    static Tables memory;
    static GOnce once = G_ONCE_INIT;
    const Tables *tables = g_once(&once, make_tables, &memory);

    if (sector->body.subheader.submode & SUBMODE_FORM_2) {
        append_edc(tables, &sector->body, SECTOR_FORM_2_SIZE);
        return;
    }
    append_edc(tables, &sector->body, SECTOR_DATA_SIZE);
    /* In Mode 2 the header counts as zeros. */
    uint8_t *rows = (uint8_t *)sector + offsetof(Sector, address);
    uint8_t header[offsetof(Sector, body) - offsetof(Sector, address)];
    memcpy(header, rows, sizeof header);
    memset(rows, 0, sizeof header);
    append_ecc(tables, rows);
    memcpy(rows, header, sizeof header);
}
