#include "deal.h"
#include "expect.h"
#include "rng.h"
#include "simulate.h"
#include "win.h"

#include <string.h>

enum { MOST_SHAPES = 12 };

/* The slow way: mark the card call by call, and ask the plain win checker. */
static CallTime replay(const Batch *batch, size_t card, const CallTime *called_at, int calls)
{
    CellMask completed[MOST_SHAPES];
    for (int call = 0; call <= calls; call++) {
        CellMask marked = 0;
        for (size_t cell = 0; cell < CARD_CELLS; cell++)
            marked |= (CellMask)(called_at[batch->cells[card * CARD_CELLS + cell]] <= call) << cell;
        if (win_check(marked, batch->shapes, batch->shape_count, completed))
            return (CallTime)call;
    }
    return BATCH_NEVER;
}

static void both_paths_agree_with_replay(size_t cards, const CellMask *shapes, size_t shape_count,
                                         uint64_t seed)
{
    LabelId pool[BALL_COUNT], *cells = malloc(cards * CARD_CELLS * sizeof *cells);
    for (size_t ball = 0; ball < BALL_COUNT; ball++)
        pool[ball] = (LabelId)(ball + 1);
    Dealer dealer = {seed, pool, BALL_COUNT, CARD_SIDE, 1, seed % 2};
    EXPECT(deal_cards(&dealer, cards, cells));

    Batch portable = {cells, cards, CARD_SIDE, CARD_SIDE, BALL_COUNT, shapes, shape_count, NULL, 0};
    Batch tuned = portable;
    uint8_t *packed = malloc(CARD_CELLS * batch_capacity(&tuned));
#ifdef __x86_64__
    EXPECT(batch_pack(&tuned, packed) == !!__builtin_cpu_supports("avx2"));
#else
    EXPECT(!batch_pack(&tuned, packed));
#endif

    CallTime *scratch = malloc((batch_capacity(&tuned) + BALL_COUNT + 1) * sizeof *scratch);
    const Batch *paths[] = {&portable, &tuned};
    /* 300 calls do not fit a byte, so the tuned path has to hand them over. */
    for (int calls = 60; calls <= 300; calls += 240) {
        CallTime called_at[BALL_COUNT + 1] = {0};
        for (size_t ball = 1; ball <= BALL_COUNT; ball++) {
            int time = 1 + (int)rng_below(&seed, (uint32_t)calls + 20);
            called_at[ball] = (CallTime)(time > calls ? BATCH_NEVER : time);
        }
        for (size_t path = 0; path < 2; path++) {
            batch_win_times(paths[path], called_at, scratch);
            for (size_t card = 0; card < cards; card++)
                EXPECT(scratch[card] == replay(&portable, card, called_at, calls));
        }
    }

    uint64_t won_at[2][BALL_COUNT + 1] = {{0}};
    Tally whole = {won_at[0], 0, 0, 0}, parts = {won_at[1], 0, 0, 0};
    simulate_games(&portable, seed, 0, 50, scratch, &whole);
    simulate_games(&tuned, seed, 20, 30, scratch, &parts);
    simulate_games(&tuned, seed, 0, 20, scratch, &parts);
    EXPECT(memcmp(won_at[0], won_at[1], sizeof won_at[0]) == 0);
    EXPECT(whole.winners >= 50 && whole.winners == parts.winners && whole.ties == parts.ties);
    free(scratch);
    free(packed);
    free(cells);
}

static void words_are_not_packed_even_when_there_are_75(void)
{
    LabelId cells[CARD_CELLS];
    uint8_t packed[CARD_CELLS * BATCH_TILE];
    const CellMask shape = 1;
    for (size_t cell = 0; cell < CARD_CELLS; cell++)
        cells[cell] = (LabelId)(cell + 1);
    Batch batch = {cells, 1, CARD_SIDE, CARD_SIDE, BALL_COUNT, &shape, 1, NULL, 0};
    EXPECT(!batch_pack(&batch, packed) && batch.packed == NULL);
}

int main(void)
{
    const size_t counts[] = {1, 31, 33, 127, 128, 129, 300};
    CellMask lines[MOST_SHAPES] = {0x1041041, 0x0111110}, random_shapes[MOST_SHAPES];
    for (int i = 0; i < CARD_SIDE; i++) {
        lines[2 + i] = 0x1Fu << 5 * i;
        lines[7 + i] = 0x108421u << i;
    }
    for (uint64_t i = 0, state = 1; i < sizeof counts / sizeof *counts; i++) {
        for (size_t shape = 0; shape < MOST_SHAPES; shape++)
            random_shapes[shape] =
                1u << shape | (rng_below(&state, 1 << 25) & rng_below(&state, 1 << 25));
        both_paths_agree_with_replay(counts[i], lines, MOST_SHAPES, i);
        both_paths_agree_with_replay(counts[i], random_shapes, MOST_SHAPES - i, i);
    }
    words_are_not_packed_even_when_there_are_75();
    return 0;
}
