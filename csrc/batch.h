/* The win checker for many cards at once.
 *
 * A card wins at the earliest, over the pattern's shapes, of the latest call
 * among a shape's cells. With no shapes, it wins at the fifth call among its cells. */
#ifndef BATCH_H
#define BATCH_H

#include "card.h"

/* A ball, or a word's place in its list, from 1. CARD_FREE is a free or blank cell. */
typedef uint16_t LabelId;

/* A call's place in the game, from 1. CARD_FREE is marked at 0. */
typedef int16_t CallTime;

enum { BATCH_NEVER = 32767, BATCH_MAX_CELLS = 32 };

/* A batch with no shapes is won by any five cells, and its cards have fifteen. */
enum { BATCH_FIVE = 5, BATCH_FIFTEEN = 15 };

typedef struct Batch {
    const LabelId *cells; /* card after card, each in reading order */
    size_t card_count;
    size_t cells_per_card;  /* at most BATCH_MAX_CELLS */
    size_t label_count;     /* below BATCH_NEVER; no cell holds a greater id */
    const CellMask *shapes; /* none is empty */
    size_t shape_count;
} Batch;

/* Writes when each card wins, or BATCH_NEVER, to `won_at`, and returns the earliest.
 * `called_at` has label_count + 1 entries: 0, then each label's time or BATCH_NEVER. */
CallTime batch_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at);

#endif
