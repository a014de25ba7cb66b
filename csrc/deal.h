/* Dealing random cards. */
#ifndef DEAL_H
#define DEAL_H

#include "ticket.h"

enum { DEAL_NO_FREE_CELL = -1, STRIP_TICKETS = 6 };

typedef struct Dealer {
    uint64_t random_state;
    LabelId *labels; /* every label, pool by pool; each pool is shuffled in place */
    size_t pool_starts[TICKET_COLUMNS + 1]; /* and then the last pool's end */
    size_t pool_count;                      /* one for each column, or one for the whole card */
    size_t rows;
    size_t columns;
    int free_cell;
} Dealer;

/* Writes rows * columns cells for each of `count` uniformly random cards, which
 * may repeat. Returns 1, or 0 if a pool is too small for a card. */
int deal_cards(Dealer *dealer, size_t count, LabelId *cells);

/* Writes `count` strips of 90-ball tickets, with CARD_FREE for a blank. Each
 * strip holds every label once. Returns 1, or 0 if the pools are not a strip's. */
int deal_strips(Dealer *dealer, size_t count, LabelId *cells);

#endif
