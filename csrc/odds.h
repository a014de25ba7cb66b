/* Exact odds for a room of independent, random 75-ball cards. The method is in
 * docs/odds.md. */
#ifndef ODDS_H
#define ODDS_H

#include "card.h"

/* The ways the calls can be spread over the columns: 16 to the 5th. */
enum { ODDS_STATES = 1048576 };

typedef struct OddsWorkspace {
    uint32_t is_winning[ODDS_STATES]; /* a bit for each of the 2^25 sets of cells */
    double first[ODDS_STATES];
    double second[ODDS_STATES];
} OddsWorkspace;

typedef struct ExactOdds {
    double won_by[BALL_COUNT + 1];
    double mean_winners;
    double tie_probability;
} ExactOdds;

/* `free_cells` are marked from the start, and must not complete a shape. */
void odds_exact(const CellMask *shapes, size_t shape_count, CellMask free_cells, uint32_t cards,
                OddsWorkspace *workspace, ExactOdds *odds);

#endif
