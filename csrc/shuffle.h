/* The order of calls in simulated games, which a seed fixes for good.
 *
 * Each game is an inside-out Fisher-Yates shuffle with a generator of its own. After the first
 * label_count % 4 steps, four steps share each random number, lowest 16 bits first. Games are
 * shuffled side by side, so that the arithmetic vectorises and no swap waits for the last. */
#ifndef SHUFFLE_H
#define SHUFFLE_H

#include "batch.h"
#include "compiler.h"
#include "rng.h"

enum { SHUFFLE_GAMES = 32, STEPS_PER_NUMBER = 4 };

/* One label's time in each game: a cache line. */
typedef struct ShuffleRow {
    CallTime game[SHUFFLE_GAMES];
} ShuffleRow;

/* Turns each game's 16 random `bits` into a place below `bound`, as rng_below does with 32. The
 * few that would bias it are replaced by a fresh draw. */
ALWAYS_INLINE void choose_places(uint64_t *states, const uint16_t *bits, uint16_t bound,
                                 uint16_t *restrict places)
{
    uint16_t biased_below = (uint16_t)(0x10000u % bound), any_biased = 0;
    for (size_t game = 0; game < SHUFFLE_GAMES; game++) {
        places[game] = (uint16_t)((uint32_t)bits[game] * bound >> 16);
        any_biased |= (uint16_t)(bits[game] * bound) < biased_below;
    }
    if (any_biased)
        for (size_t game = 0; game < SHUFFLE_GAMES; game++)
            if ((uint16_t)(bits[game] * bound) < biased_below)
                places[game] = (uint16_t)rng_below(&states[game], bound);
}

ALWAYS_INLINE void insert_time(ShuffleRow *times, size_t step, const uint16_t *places)
{
    UNROLLED
    for (size_t game = 0; game < SHUFFLE_GAMES; game++) {
        CallTime *chosen = &times[places[game]].game[game];
        times[step].game[game] = *chosen;
        *chosen = (CallTime)(step + 1);
    }
}

/* Fills `count` rows of `times` with an order of 1 to `count` for each game from `first_game`. */
ALWAYS_INLINE void shuffle_times(uint64_t seed, uint64_t first_game, size_t count,
                                 ShuffleRow *times)
{
    uint64_t states[SHUFFLE_GAMES], first_seed = rng_next(&seed) + first_game;
    uint16_t places[SHUFFLE_GAMES], bits[STEPS_PER_NUMBER][SHUFFLE_GAMES];
    for (size_t game = 0; game < SHUFFLE_GAMES; game++) {
        uint64_t game_seed = first_seed + game;
        states[game] = rng_next(&game_seed);
    }

    size_t step = 0;
    for (; step < count % STEPS_PER_NUMBER; step++) {
        for (size_t game = 0; game < SHUFFLE_GAMES; game++)
            places[game] = (uint16_t)rng_below(&states[game], (uint32_t)step + 1);
        insert_time(times, step, places);
    }
    while (step < count) {
        for (size_t game = 0; game < SHUFFLE_GAMES; game++) {
            uint64_t number = rng_next(&states[game]);
            for (size_t part = 0; part < STEPS_PER_NUMBER; part++)
                bits[part][game] = (uint16_t)(number >> 16 * part);
        }
        for (size_t part = 0; part < STEPS_PER_NUMBER; part++, step++) {
            choose_places(states, bits[part], (uint16_t)(step + 1), places);
            insert_time(times, step, places);
        }
    }
}

#endif
