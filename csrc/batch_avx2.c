/* Cards are packed in tiles, cell by cell, each cell as its 0-14 place in its
 * column. A column's 15 call times fit one 16-byte table, so a single byte
 * shuffle looks up that cell for 32 cards. */
#include "batch_avx2.h"

#ifdef HAS_AVX2_PATH
#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

enum {
    LANES = 32,
    VECTORS = BATCH_TILE / LANES,
    TILE_BYTES = CARD_CELLS * BATCH_TILE,
    PADDING_SLOT = 15, /* looks up AVX2_NEVER, so a tile's spare cards never win */
    FREE_SLOT = 0x80   /* a shuffle gives 0 for this */
};

static int is_any_line(const Batch *batch)
{
    enum { LINE_COUNT = 2 * CARD_SIDE + 2 };
    CellMask lines[LINE_COUNT] = {0};
    for (int cell = 0; cell < CARD_CELLS; cell++) {
        int row = cell / CARD_SIDE, column = cell % CARD_SIDE;
        lines[row] |= (CellMask)1 << cell;
        lines[CARD_SIDE + column] |= (CellMask)1 << cell;
        lines[LINE_COUNT - 2] |= (CellMask)(row == column) << cell;
        lines[LINE_COUNT - 1] |= (CellMask)(row + column == CARD_SIDE - 1) << cell;
    }
    unsigned found = 0;
    for (size_t shape = 0; shape < batch->shape_count; shape++)
        for (int line = 0; line < LINE_COUNT; line++)
            found |= (unsigned)(batch->shapes[shape] == lines[line]) << line;
    return batch->shape_count == LINE_COUNT && found == (1u << LINE_COUNT) - 1;
}

int avx2_pack(Batch *batch, uint8_t *buffer)
{
    if (!__builtin_cpu_supports("avx2") || batch->rows != CARD_SIDE ||
        batch->label_count != BALL_COUNT)
        return 0;
    memset(buffer, PADDING_SLOT, CARD_CELLS * batch_capacity(batch));
    for (size_t card = 0; card < batch->card_count; card++) {
        uint8_t *slots = buffer + card / BATCH_TILE * TILE_BYTES + card % BATCH_TILE;
        for (size_t cell = 0; cell < CARD_CELLS; cell++) {
            size_t ball = batch->cells[card * CARD_CELLS + cell];
            size_t slot = ball - 1 - cell % CARD_SIDE * BALLS_PER_COLUMN;
            if (ball != CARD_FREE && slot >= BALLS_PER_COLUMN)
                return 0;
            slots[cell * BATCH_TILE] = ball == CARD_FREE ? FREE_SLOT : (uint8_t)slot;
        }
    }
    batch->packed = buffer;
    batch->is_any_line = is_any_line(batch);
    return 1;
}

AVX2 static inline __m256i load(const void *address)
{
    return _mm256_loadu_si256(address);
}

AVX2 static inline void store(void *address, __m256i bytes)
{
    _mm256_storeu_si256(address, bytes);
}

AVX2 static inline __m256i look_up(__m256i table, const uint8_t *slots)
{
    return _mm256_shuffle_epi8(table, load(slots));
}

AVX2 static inline __m256i later(__m256i a, __m256i b)
{
    return _mm256_max_epu8(a, b);
}

/* Each cell gets a copy of its column's table, which saves a division later. */
AVX2 static void make_tables(const CallTime *called_at, __m256i tables[CARD_CELLS])
{
    for (size_t column = 0; column < CARD_SIDE; column++) {
        /* Starts one entry early, so that the last column's load stays in bounds. */
        __m256i wide = load(called_at + column * BALLS_PER_COLUMN);
        __m128i bytes =
            _mm_packus_epi16(_mm256_castsi256_si128(wide), _mm256_extracti128_si256(wide, 1));
        bytes = _mm_alignr_epi8(_mm_set1_epi8((char)AVX2_NEVER), bytes, 1);
        for (size_t cell = column; cell < CARD_CELLS; cell += CARD_SIDE)
            tables[cell] = _mm256_broadcastsi128_si256(bytes);
    }
}

/* Any pattern, a tile at a time: four vectors share the cost of finding each cell. */
AVX2 static void check_shapes(const Batch *batch, const __m256i *tables, const uint8_t *tile,
                              uint8_t *won_at)
{
    __m256i earliest[VECTORS], latest[VECTORS];
    for (size_t v = 0; v < VECTORS; v++)
        earliest[v] = _mm256_set1_epi8((char)AVX2_NEVER);
    for (size_t shape = 0; shape < batch->shape_count; shape++) {
        CellMask cells = batch->shapes[shape];
        for (size_t v = 0; v < VECTORS; v++)
            latest[v] = _mm256_setzero_si256();
        do {
            unsigned cell = (unsigned)__builtin_ctz(cells);
            const uint8_t *slots = tile + cell * BATCH_TILE;
            for (size_t v = 0; v < VECTORS; v++)
                latest[v] = later(latest[v], look_up(tables[cell], slots + v * LANES));
        } while (cells &= cells - 1);
        for (size_t v = 0; v < VECTORS; v++)
            earliest[v] = _mm256_min_epu8(earliest[v], latest[v]);
    }
    for (size_t v = 0; v < VECTORS; v++)
        store(won_at + v * LANES, earliest[v]);
}

/* The commonest pattern, unrolled: every line's running maximum stays in a
 * register, so each cell is looked up once. */
AVX2 static void check_lines(const __m256i *tables, const uint8_t *tile, uint8_t *won_at)
{
    const __m256i zero = _mm256_setzero_si256();
    for (size_t lane = 0; lane < BATCH_TILE; lane += LANES) {
        __m256i rows[CARD_SIDE], falling = zero, rising = zero;
        __m256i earliest = _mm256_set1_epi8((char)AVX2_NEVER);
#pragma GCC unroll 5
        for (size_t column = 0; column < CARD_SIDE; column++) {
            __m256i latest = zero;
#pragma GCC unroll 5
            for (size_t row = 0; row < CARD_SIDE; row++) {
                size_t cell = row * CARD_SIDE + column;
                __m256i time = look_up(tables[column], tile + cell * BATCH_TILE + lane);
                latest = row == 0 ? time : later(latest, time);
                rows[row] = column == 0 ? time : later(rows[row], time);
                if (row == column)
                    falling = later(falling, time);
                if (row + column == CARD_SIDE - 1)
                    rising = later(rising, time);
            }
            earliest = _mm256_min_epu8(earliest, latest);
        }
#pragma GCC unroll 5
        for (size_t row = 0; row < CARD_SIDE; row++)
            earliest = _mm256_min_epu8(earliest, rows[row]);
        store(won_at + lane, _mm256_min_epu8(earliest, _mm256_min_epu8(falling, rising)));
    }
}

AVX2 static void check_cards(const Batch *batch, const CallTime *called_at, uint8_t *won_at)
{
    __m256i tables[CARD_CELLS];
    make_tables(called_at, tables);
    for (size_t first = 0; first < batch->card_count; first += BATCH_TILE) {
        const uint8_t *tile = batch->packed + first * CARD_CELLS;
        if (batch->is_any_line)
            check_lines(tables, tile, won_at + first);
        else
            check_shapes(batch, tables, tile, won_at + first);
    }
}

AVX2 void avx2_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at)
{
    const uint8_t *bytes = (const uint8_t *)won_at;
    check_cards(batch, called_at, (uint8_t *)won_at);
    /* Widened in place, so from the end. */
    for (size_t card = batch->card_count; card-- > 0;)
        won_at[card] = (CallTime)(bytes[card] == AVX2_NEVER ? BATCH_NEVER : bytes[card]);
}

AVX2 static inline uint8_t least_byte(__m256i bytes)
{
    __m128i half = _mm_min_epu8(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1));
    return (uint8_t)_mm_cvtsi128_si32(
        _mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
}

AVX2 FirstWin avx2_first_win(const Batch *batch, const CallTime *called_at, uint8_t *scratch)
{
    __m256i earliest = _mm256_set1_epi8((char)AVX2_NEVER);
    check_cards(batch, called_at, scratch);
    for (size_t first = 0; first < batch->card_count; first += LANES)
        earliest = _mm256_min_epu8(earliest, load(scratch + first));

    FirstWin win = {least_byte(earliest), 0};
    earliest = _mm256_set1_epi8((char)win.time);
    for (size_t first = 0; first < batch->card_count; first += LANES) {
        int is_winner = _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(scratch + first), earliest));
        win.winners += (size_t)__builtin_popcount((unsigned)is_winner);
    }
    return win;
}

#endif
