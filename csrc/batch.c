#include "batch.h"
#include "compiler.h"

#include <string.h>

/* Cards are checked a block at a time, in loops of a fixed length that compilers vectorise. */
enum { BLOCK_CARDS = 64 };

typedef struct BlockTimes {
    CallTime card[BLOCK_CARDS];
} BlockTimes;

static void keep_later(CallTime *restrict times, const CallTime *restrict others)
{
    UNROLLED
    for (size_t i = 0; i < BLOCK_CARDS; i++)
        times[i] = times[i] > others[i] ? times[i] : others[i];
}

static void keep_earlier(CallTime *restrict times, const CallTime *restrict others)
{
    UNROLLED
    for (size_t i = 0; i < BLOCK_CARDS; i++)
        times[i] = times[i] < others[i] ? times[i] : others[i];
}

static BlockTimes block_win_times(const Batch *batch, const BlockTimes *marked_at)
{
    BlockTimes won_at;
    for (size_t i = 0; i < BLOCK_CARDS; i++)
        won_at.card[i] = BATCH_NEVER;
    for (size_t shape = 0; shape < batch->shape_count; shape++) {
        BlockTimes complete_at = {{0}};
        for (CellMask cells = batch->shapes[shape]; cells != 0; cells &= cells - 1)
            keep_later(complete_at.card, marked_at[lowest_bit(cells)].card);
        keep_earlier(won_at.card, complete_at.card);
    }
    return won_at;
}

/* Keeps each card's five earliest times in order, as its cells are added one by one. */
static BlockTimes block_fifth_times(const BlockTimes *marked_at)
{
    BlockTimes earliest[BATCH_FIVE];
    for (size_t rank = 0; rank < BATCH_FIVE; rank++)
        for (size_t i = 0; i < BLOCK_CARDS; i++)
            earliest[rank].card[i] = BATCH_NEVER;
    for (size_t cell = 0; cell < BATCH_FIFTEEN; cell++) {
        for (size_t rank = BATCH_FIVE - 1; rank > 0; rank--) {
            keep_earlier(earliest[rank].card, marked_at[cell].card);
            keep_later(earliest[rank].card, earliest[rank - 1].card);
        }
        keep_earlier(earliest[0].card, marked_at[cell].card);
    }
    return earliest[BATCH_FIVE - 1];
}

CallTime batch_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at)
{
    size_t area = batch->cells_per_card;
    CallTime earliest = BATCH_NEVER;
    BlockTimes marked_at[BATCH_MAX_CELLS] = {{{0}}};
    for (size_t first = 0; first < batch->card_count; first += BLOCK_CARDS) {
        size_t left = batch->card_count - first, count = left < BLOCK_CARDS ? left : BLOCK_CARDS;
        const LabelId *labels = batch->cells + first * area;
        for (size_t cell = 0; cell < area; cell++) {
            UNROLLED
            for (size_t card = 0; card < count; card++)
                marked_at[cell].card[card] = called_at[labels[card * area + cell]];
        }
        BlockTimes block = batch->shape_count == 0 ? block_fifth_times(marked_at)
                                                   : block_win_times(batch, marked_at);
        memcpy(won_at + first, block.card, count * sizeof *won_at);
        for (size_t card = 0; card < count; card++)
            earliest = block.card[card] < earliest ? block.card[card] : earliest;
    }
    return earliest;
}
