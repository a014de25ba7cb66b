#include "batch.h"
#include "lanes.h"

/* There is one game, so the lanes hold cards instead. Each lane plays a card whose labels are
 * its own cell numbers, called when its real card's labels are. */
void batch_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at)
{
    size_t area = batch->cells_per_card;
    LabelId cell_numbers[BATCH_MAX_CELLS];
    for (size_t cell = 0; cell < area; cell++)
        cell_numbers[cell] = (LabelId)cell;
    const Batch numbered = {cell_numbers, 1, area, area - 1, batch->shapes, batch->shape_count};

    TimeLanes marked_at[BATCH_MAX_CELLS];
    ByteLanes bytes[BATCH_MAX_CELLS];
    BitLanes bits[BATCH_MAX_CELLS];
    RunScratch run = {0};
    FirstWins wins;
    memset(marked_at, 0, area * sizeof *marked_at);
    for (size_t first = 0; first < batch->card_count; first += LANES) {
        size_t count = at_most(LANES, batch->card_count - first);
        const LabelId *labels = batch->cells + first * area;
        for (size_t cell = 0; cell < area; cell++) {
            UNROLLED
            for (size_t card = 0; card < count; card++)
                marked_at[cell].lane[card] = called_at[labels[card * area + cell]];
        }
        find_first_wins(&numbered, (Lanes){marked_at, bytes, bits, &run}, BATCH_NEVER, &wins);
        memcpy(won_at + first, wins.time, count * sizeof *won_at);
    }
}
