/* The win checker for many cards at once.
 *
 * A card wins at the earliest, over the pattern's shapes, of the latest call
 * among a shape's cells. Portable C does this for any cards; number cards that
 * have been packed go through AVX2 instead, with identical results. */
#ifndef BATCH_H
#define BATCH_H

#include "card.h"

/* A ball, or a word's place in its list, from 1. CARD_FREE is a free cell. */
typedef uint16_t LabelId;

/* A call's place in the game, from 1. A free cell is marked at 0. */
typedef int16_t CallTime;

enum { BATCH_NEVER = 32767, BATCH_TILE = 128 };

typedef struct Batch {
    const LabelId *cells; /* rows * columns for each card, row by row */
    size_t card_count;
    size_t rows;
    size_t columns; /* at most 32 cells; a shape has a bit for each, in reading order */
    size_t label_count;     /* below BATCH_NEVER; no cell holds a greater id */
    const CellMask *shapes; /* none is empty */
    size_t shape_count;
    const uint8_t *packed; /* these two start as zero, and batch_pack sets them */
    int is_any_line;
} Batch;

typedef struct FirstWin {
    CallTime time;
    size_t winners;
} FirstWin;

/* `card_count`, rounded up to whole tiles. */
size_t batch_capacity(const Batch *batch);

/* If this processor has AVX2 and these are 75-ball cards, lays them out for it
 * in `buffer` and returns 1. `buffer` has CARD_CELLS * batch_capacity bytes,
 * and must last as long as the batch. Otherwise returns 0. */
int batch_pack(Batch *batch, uint8_t *buffer);

/* Writes when each card wins, or BATCH_NEVER, to `won_at`, which has room for
 * batch_capacity. `called_at` has label_count + 1 entries: 0, then each
 * label's time or BATCH_NEVER. */
void batch_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at);

/* The earliest win and how many cards share it, when `called_at` is an order
 * of all the labels. `scratch` has room for batch_capacity. */
FirstWin batch_first_win(const Batch *batch, const CallTime *called_at, CallTime *scratch);

#endif
