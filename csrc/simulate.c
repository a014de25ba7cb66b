#include "simulate.h"
#include "rng.h"

static inline void insert_time(CallTime *times, size_t count, size_t place)
{
    times[count] = times[place];
    times[place] = (CallTime)(count + 1);
}

/* An inside-out Fisher-Yates shuffle of the times 1 to `count`. It costs as much
 * as checking hundreds of cards, so four steps share each random number. */
static void shuffle_times(uint64_t random_state, size_t count, CallTime *times)
{
    size_t i = 0;
    for (; i < count % 4; i++)
        insert_time(times, i, rng_below(&random_state, (uint32_t)i + 1));
    while (i < count) {
        uint64_t bits = rng_next(&random_state);
#pragma GCC unroll 4
        for (int part = 0; part < 4; part++, bits >>= 16, i++)
            insert_time(times, i, rng_below_from(&random_state, (uint16_t)bits, (uint32_t)i + 1));
    }
}

void simulate_games(const Batch *batch, uint64_t seed, uint64_t first_game, uint64_t game_count,
                    CallTime *scratch, Tally *tally)
{
    CallTime *called_at = scratch + batch_capacity(batch);
    uint64_t base = rng_next(&seed);
    called_at[CARD_FREE] = 0;
    for (uint64_t game = first_game; game < first_game + game_count; game++) {
        uint64_t game_seed = base + game;
        shuffle_times(rng_next(&game_seed), batch->label_count, called_at + 1);
        FirstWin win = batch_first_win(batch, called_at, scratch);
        tally->games_won_at[win.time]++;
        tally->winners += win.winners;
        tally->winners_squared += (uint64_t)win.winners * win.winners;
        tally->ties += win.winners > 1;
    }
}
