#include "batch.h"
#include "batch_avx2.h"

size_t batch_capacity(const Batch *batch)
{
    return (batch->card_count + BATCH_TILE - 1) / BATCH_TILE * BATCH_TILE;
}

int batch_pack(Batch *batch, uint8_t *buffer)
{
#ifdef HAS_AVX2_PATH
    return avx2_pack(batch, buffer);
#else
    (void)batch;
    (void)buffer;
    return 0;
#endif
}

/* The loops over a tile have a fixed length so that compilers vectorise them. */
static void tile_win_times(const Batch *batch, CallTime marked_at[32][BATCH_TILE],
                           CallTime *restrict won_at)
{
    for (size_t card = 0; card < BATCH_TILE; card++)
        won_at[card] = BATCH_NEVER;
    for (size_t shape = 0; shape < batch->shape_count; shape++) {
        CallTime latest[BATCH_TILE] = {0};
        for (CellMask cells = batch->shapes[shape]; cells != 0; cells &= cells - 1) {
            const CallTime *times = marked_at[__builtin_ctz(cells)];
            for (size_t card = 0; card < BATCH_TILE; card++)
                latest[card] = times[card] > latest[card] ? times[card] : latest[card];
        }
        for (size_t card = 0; card < BATCH_TILE; card++)
            won_at[card] = latest[card] < won_at[card] ? latest[card] : won_at[card];
    }
}

static void portable_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at)
{
    CallTime marked_at[32][BATCH_TILE] = {{0}};
    size_t area = batch->rows * batch->columns;
    for (size_t first = 0; first < batch->card_count; first += BATCH_TILE) {
        size_t left = batch->card_count - first, count = left < BATCH_TILE ? left : BATCH_TILE;
        for (size_t cell = 0; cell < area; cell++) {
            const LabelId *labels = batch->cells + first * area + cell;
            CallTime *times = marked_at[cell];
            for (size_t card = 0; card < count; card++)
                times[card] = called_at[labels[card * area]];
        }
        tile_win_times(batch, marked_at, won_at + first);
    }
}

void batch_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at)
{
#ifdef HAS_AVX2_PATH
    int fits_bytes = batch->packed != NULL;
    for (size_t ball = 1; fits_bytes && ball <= BALL_COUNT; ball++)
        fits_bytes = called_at[ball] < AVX2_NEVER || called_at[ball] == BATCH_NEVER;
    if (fits_bytes) {
        avx2_win_times(batch, called_at, won_at);
        return;
    }
#endif
    portable_win_times(batch, called_at, won_at);
}

FirstWin batch_first_win(const Batch *batch, const CallTime *called_at, CallTime *scratch)
{
#ifdef HAS_AVX2_PATH
    if (batch->packed != NULL)
        return avx2_first_win(batch, called_at, (uint8_t *)scratch);
#endif
    CallTime earliest = BATCH_NEVER;
    size_t winners = 0;
    portable_win_times(batch, called_at, scratch);
    for (size_t card = 0; card < batch->card_count; card++)
        earliest = scratch[card] < earliest ? scratch[card] : earliest;
    for (size_t card = 0; card < batch->card_count; card++)
        winners += scratch[card] == earliest;
    return (FirstWin){earliest, winners};
}
