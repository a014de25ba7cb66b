/* Playing many games with the same cards. */
#ifndef SIMULATE_H
#define SIMULATE_H

#include "batch.h"

/* Whole numbers only, so tallies add up the same however the games are shared out. */
typedef struct Tally {
    uint64_t *games_won_at; /* by call; label_count + 1 entries */
    uint64_t winners;
    uint64_t winners_squared;
    uint64_t ties;
} Tally;

/* Adds `game_count` games, numbered from `first_game`, to `tally`. A game's calls
 * depend only on `seed` and its number. The batch has at least one card and one
 * shape, and `scratch` has room for batch_capacity + label_count + 1. */
void simulate_games(const Batch *batch, uint64_t seed, uint64_t first_game, uint64_t game_count,
                    CallTime *scratch, Tally *tally);

#endif
