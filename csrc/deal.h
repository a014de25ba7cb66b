/* Dealing uniformly random cards. */
#ifndef DEAL_H
#define DEAL_H

#include "batch.h"

typedef struct Dealer {
    uint64_t random_state;
    LabelId *pool; /* every label; shuffled in place */
    size_t pool_size;
    size_t side;
    int by_column; /* each column draws from its own equal share of the pool */
    int has_free_centre;
} Dealer;

/* Writes side * side cells for each of `count` cards, which may repeat. Returns
 * 1, or 0 if the pool is too small for a card. */
int deal_cards(Dealer *dealer, size_t count, LabelId *cells);

#endif
