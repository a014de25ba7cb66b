#include "simulate.h"
#include "lanes.h"
#include "shuffle.h"

/* Work is counted in looks at one cell in one game. */
enum { CACHE_LINE = 64, WORK_PER_CHUNK = 2000000000, WORK_PER_CALL = 200 };

/* The parts of a workspace. Each table has a row for CARD_FREE and one for each label. */
typedef struct Tables {
    Lanes lanes;
    ShuffleRow *shuffled;
} Tables;

size_t simulate_workspace_size(const Batch *batch)
{
    size_t row_size = sizeof(ShuffleRow) + sizeof(TimeLanes) + sizeof(ByteLanes) + sizeof(BitLanes);
    return CACHE_LINE + sizeof(RunScratch) + (batch->label_count + 1) * row_size;
}

/* Every table starts a cache line, since a load that straddles two costs double. */
static Tables lay_out(const Batch *batch, char *workspace)
{
    size_t rows = batch->label_count + 1;
    RunScratch *run = (RunScratch *)(workspace + CACHE_LINE - (uintptr_t)workspace % CACHE_LINE);
    ShuffleRow *shuffled = (ShuffleRow *)(run + 1);
    TimeLanes *times = (TimeLanes *)(shuffled + rows);
    ByteLanes *called_at = (ByteLanes *)(times + rows);
    BitLanes *in_time = (BitLanes *)(called_at + rows);
    memset(run, 0, sizeof *run);
    memset(&shuffled[CARD_FREE], 0, sizeof *shuffled);
    return (Tables){{times, called_at, in_time, run}, shuffled};
}

/* Plays LANES games, numbered from `first_game`. */
ALWAYS_INLINE void play_lanes(const Batch *batch, uint64_t seed, uint64_t first_game, Tables tables,
                              FirstWins *wins)
{
    size_t labels = batch->label_count;
    for (size_t lane = 0; lane < LANES; lane += SHUFFLE_GAMES) {
        shuffle_times(seed, first_game + lane, labels, tables.shuffled + 1);
        for (size_t label = 0; label <= labels; label++)
            memcpy(tables.lanes.times[label].lane + lane, tables.shuffled + label,
                   sizeof(ShuffleRow));
    }
    /* Each way to win has its own copy of the loops: sharing them slows a line by a tenth. */
    if (batch->shape_count == 0)
        find_first_wins(batch, 1, tables.lanes, labels, wins);
    else
        find_first_wins(batch, 0, tables.lanes, labels, wins);
}

COMPILED_FOR("avx2")
static void play_with_avx2(const Batch *batch, uint64_t seed, uint64_t first_game, Tables tables,
                           FirstWins *wins)
{
    play_lanes(batch, seed, first_game, tables, wins);
}

COMPILED_FOR("avx512bw,avx512dq,avx512vl")
static void play_with_avx512(const Batch *batch, uint64_t seed, uint64_t first_game, Tables tables,
                             FirstWins *wins)
{
    play_lanes(batch, seed, first_game, tables, wins);
}

InstructionSet simulate_best_instructions(void)
{
    if (PROCESSOR_HAS("avx512bw") && PROCESSOR_HAS("avx512dq") && PROCESSOR_HAS("avx512vl"))
        return SIMULATE_AVX512;
    return PROCESSOR_HAS("avx2") ? SIMULATE_AVX2 : SIMULATE_BASELINE;
}

uint64_t simulate_games_per_chunk(const Batch *batch)
{
    uint64_t work_per_card = batch->shape_count == 0 ? BATCH_FIVE * BATCH_FIFTEEN : 0;
    for (size_t shape = 0; shape < batch->shape_count; shape++)
        work_per_card += (uint64_t)count_bits(batch->shapes[shape]) + GROUP_CELLS;
    uint64_t work = batch->card_count * work_per_card + (batch->label_count + 1) * WORK_PER_CALL;
    return (WORK_PER_CHUNK / (work * LANES) + 1) * LANES;
}

static void add_game(Tally *tally, CallTime won_at, uint64_t winners)
{
    tally->games_won_at[won_at]++;
    tally->winners += winners;
    tally->winners_squared += winners * winners;
    tally->ties += winners > 1;
}

void simulate_games(const Batch *batch, InstructionSet instructions, uint64_t seed,
                    uint64_t first_game, uint64_t game_count, void *workspace, Tally *tally)
{
    Tables tables = lay_out(batch, workspace);
    FirstWins wins;
    for (uint64_t played = 0; played < game_count; played += LANES) {
        if (instructions == SIMULATE_AVX512)
            play_with_avx512(batch, seed, first_game + played, tables, &wins);
        else if (instructions == SIMULATE_AVX2)
            play_with_avx2(batch, seed, first_game + played, tables, &wins);
        else
            play_lanes(batch, seed, first_game + played, tables, &wins);
        for (size_t lane = 0; lane < LANES && played + lane < game_count; lane++)
            add_game(tally, wins.time[lane], wins.winners[lane]);
    }
}
