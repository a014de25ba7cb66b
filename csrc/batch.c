#include "batch.h"

#include <string.h>

/* The loops over a tile have a fixed length so that compilers vectorise them. */
static void tile_win_times(const Batch *batch, CallTime marked_at[CARD_CELLS][BATCH_TILE],
                           CallTime won_at[BATCH_TILE])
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

void batch_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at)
{
    CallTime marked_at[CARD_CELLS][BATCH_TILE] = {{0}}, tile[BATCH_TILE];
    const LabelId *cell = batch->cells;
    for (size_t first = 0; first < batch->card_count; first += BATCH_TILE) {
        size_t left = batch->card_count - first, count = left < BATCH_TILE ? left : BATCH_TILE;
        for (size_t card = 0; card < count; card++)
            for (size_t row = 0; row < batch->side; row++)
                for (size_t column = 0; column < batch->side; column++)
                    marked_at[row * CARD_SIDE + column][card] = called_at[*cell++];
        tile_win_times(batch, marked_at, tile);
        memcpy(won_at + first, tile, count * sizeof *won_at);
    }
}
