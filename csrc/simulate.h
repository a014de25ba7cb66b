/* Playing many games with the same cards. */
#ifndef SIMULATE_H
#define SIMULATE_H

#include "batch.h"

/* One source is compiled for each. The baseline is whatever the compiler targets anyway: SSE2
 * on x86-64, NEON on ARM. A processor that has one has those before it. */
typedef enum InstructionSet { SIMULATE_BASELINE, SIMULATE_AVX2, SIMULATE_AVX512 } InstructionSet;

/* Whole numbers only, so tallies add up the same however the games are shared out. */
typedef struct Tally {
    uint64_t *games_won_at; /* by call; label_count + 1 entries */
    uint64_t winners;
    uint64_t winners_squared;
    uint64_t ties;
} Tally;

InstructionSet simulate_best_instructions(void);

/* The bytes of workspace that one thread needs. */
size_t simulate_workspace_size(const Batch *batch);

/* A number of games that leaves no lane idle, and takes some tens of milliseconds at most
 * unless the fewest that fill the lanes take longer. */
uint64_t simulate_games_per_chunk(const Batch *batch);

/* Adds `game_count` games, numbered from `first_game`, to `tally`. A game's calls depend only on
 * `seed` and its number. The batch has at least one card. */
void simulate_games(const Batch *batch, InstructionSet instructions, uint64_t seed,
                    uint64_t first_game, uint64_t game_count, void *workspace, Tally *tally);

#endif
