#include "compiler.h"
#include "expect.h"
#include "rng.h"
#include "simulate.h"
#include "ticket.h"
#include "win.h"

#include <string.h>

/* More games than fill the lanes once, and not a whole number of shuffles. */
enum { MOST_SHAPES = 12, GAMES = 300, FIRST_PART = 7 };

static int has_won(const Batch *batch, size_t card, const CallTime *called_at, int call)
{
    const LabelId *labels = batch->cells + card * batch->cells_per_card;
    CellMask marked = 0, completed[MOST_SHAPES];
    for (size_t cell = 0; cell < batch->cells_per_card; cell++)
        marked |= (CellMask)(called_at[labels[cell]] <= call) << cell;
    if (batch->shape_count == 0)
        return count_bits(marked) >= 5;
    return win_check(marked, batch->shapes, batch->shape_count, completed) > 0;
}

/* The slow way: the first call at which the plain win checker says yes. */
static CallTime win_time(const Batch *batch, size_t card, const CallTime *called_at)
{
    int low = 0, high = BATCH_NEVER;
    while (low < high) {
        int middle = (low + high) / 2;
        if (has_won(batch, card, called_at, middle))
            high = middle;
        else
            low = middle + 1;
    }
    return (CallTime)low;
}

/* The shuffle that shuffle.h describes, one game at a time. */
static void shuffle(uint64_t seed, uint64_t game, uint32_t count, CallTime *times)
{
    uint64_t game_seed = rng_next(&seed) + game, state = rng_next(&game_seed), bits = 0;
    for (uint32_t bound = 1; bound <= count; bound++, bits >>= 16) {
        if ((count - bound) % 4 == 3)
            bits = rng_next(&state);
        uint32_t product = (uint32_t)(bits & 0xFFFF) * bound;
        int draws_afresh = bound <= count % 4 || (product & 0xFFFF) < 0x10000 % bound;
        uint32_t place = draws_afresh ? rng_below(&state, bound) : product >> 16;
        times[bound - 1] = times[place];
        times[place] = (CallTime)bound;
    }
}

static void win_times_agree_with_the_plain_checker(const Batch *batch, uint64_t seed)
{
    const uint32_t last_calls[] = {60, 300, BATCH_NEVER - 1};
    CallTime *called_at = calloc(batch->label_count + 1, sizeof *called_at);
    CallTime *won_at = malloc(batch->card_count * sizeof *won_at);
    for (size_t i = 0; i < sizeof last_calls / sizeof *last_calls; i++) {
        for (size_t label = 1; label <= batch->label_count; label++) {
            uint32_t time = 1 + rng_below(&seed, last_calls[i]);
            called_at[label] = (CallTime)(rng_below(&seed, 8) == 0 ? BATCH_NEVER : time);
        }
        CallTime reported = batch_win_times(batch, called_at, won_at), earliest = BATCH_NEVER;
        for (size_t card = 0; card < batch->card_count; card++) {
            EXPECT(won_at[card] == win_time(batch, card, called_at));
            earliest = won_at[card] < earliest ? won_at[card] : earliest;
        }
        EXPECT(reported == earliest);
    }
    free(won_at);
    free(called_at);
}

static Tally play_slowly(const Batch *batch, uint64_t seed)
{
    CallTime *called_at = calloc(batch->label_count + 1, sizeof *called_at);
    Tally tally = {calloc(batch->label_count + 1, sizeof(uint64_t)), 0, 0, 0};
    for (uint64_t game = 0; game < GAMES; game++) {
        shuffle(seed, game, (uint32_t)batch->label_count, called_at + 1);
        CallTime earliest = BATCH_NEVER;
        uint64_t winners = 0;
        for (size_t card = 0; card < batch->card_count; card++)
            if (has_won(batch, card, called_at, earliest - 1))
                earliest = win_time(batch, card, called_at);
        for (size_t card = 0; card < batch->card_count; card++)
            winners += (uint64_t)has_won(batch, card, called_at, earliest);
        tally.games_won_at[earliest]++;
        tally.winners += winners;
        tally.winners_squared += winners * winners;
        tally.ties += winners > 1;
    }
    free(called_at);
    return tally;
}

static void every_instruction_set_agrees_with_slow_play(const Batch *batch, uint64_t seed)
{
    Tally slow = play_slowly(batch, seed);
    size_t tally_size = (batch->label_count + 1) * sizeof(uint64_t);
    void *workspace = malloc(simulate_workspace_size(batch));
    for (InstructionSet set = SIMULATE_BASELINE; set <= simulate_best_instructions(); set++) {
        Tally fast = {calloc(1, tally_size), 0, 0, 0};
        simulate_games(batch, set, seed, FIRST_PART, GAMES - FIRST_PART, workspace, &fast);
        simulate_games(batch, set, seed, 0, FIRST_PART, workspace, &fast);
        EXPECT(memcmp(fast.games_won_at, slow.games_won_at, tally_size) == 0);
        EXPECT(fast.winners == slow.winners && fast.winners_squared == slow.winners_squared);
        EXPECT(fast.ties == slow.ties);
        free(fast.games_won_at);
    }
    free(workspace);
    free(slow.games_won_at);
}

/* Any labels in any cells, some of them free. The last shape is the whole card. */
static void check_random_batch(size_t cards, size_t area, uint32_t labels, size_t shape_count)
{
    uint64_t seed = cards * labels;
    LabelId *cells = malloc(cards * area * sizeof *cells);
    for (size_t i = 0; i < cards * area; i++)
        cells[i] = (LabelId)(rng_below(&seed, 12) == 0 ? CARD_FREE : 1 + rng_below(&seed, labels));
    CellMask shapes[MOST_SHAPES] = {0};
    for (size_t shape = 0; shape + 1 < shape_count; shape++)
        for (size_t pick = 0; pick < 4 + shape; pick++)
            shapes[shape] |= (CellMask)1 << rng_below(&seed, (uint32_t)area);
    shapes[shape_count - 1] = UINT32_MAX >> (BATCH_MAX_CELLS - area);

    Batch batch = {cells, cards, area, labels, shapes, shape_count};
    win_times_agree_with_the_plain_checker(&batch, seed);
    every_instruction_set_agrees_with_slow_play(&batch, seed);
    free(cells);
}

/* The slow way, from the ticket itself. */
static int ticket_has_won(TicketRule rule, const LabelId *ticket, const CallTime *called_at,
                          int call)
{
    int is_called[15], numbers = 0, called = 0;
    for (size_t cell = 0; cell < 27; cell++)
        if (ticket[cell] != CARD_FREE)
            called += is_called[numbers++] = called_at[ticket[cell]] <= call;
    if (rule == TICKET_BY_ANY_FIVE)
        return called >= 5;
    return is_called[0] && is_called[4] && is_called[10] && is_called[14];
}

static void one_ticket_wins_at(TicketRule rule, const LabelId *ticket, const CallTime *called_at,
                               CallTime won_at)
{
    EXPECT(ticket_has_won(rule, ticket, called_at, won_at));
    EXPECT(!ticket_has_won(rule, ticket, called_at, won_at - 1));
    CallTime times[27];
    CellMask numbers = 0, before = 0, after = 0, completed;
    for (size_t cell = 0; cell < 27; cell++) {
        times[cell] = called_at[ticket[cell]];
        numbers |= (CellMask)(ticket[cell] != CARD_FREE) << cell;
        before |= (CellMask)(times[cell] < won_at) << cell;
        after |= (CellMask)(times[cell] <= won_at) << cell;
    }
    CellMask shape = ticket_shape(rule, numbers, times);
    EXPECT(count_bits(shape & numbers) == (rule == TICKET_BY_CORNERS ? 4 : 5));
    EXPECT(win_check(before, &shape, 1, &completed) == 0);
    EXPECT(win_check(after, &shape, 1, &completed) == 1);
}

/* Five of any balls in any cells of each row. */
static void check_random_tickets(TicketRule rule, size_t count)
{
    uint64_t seed = count;
    LabelId *tickets = calloc(count * 27, sizeof *tickets),
            *kept = calloc(count * 15, sizeof *kept);
    for (size_t row = 0; row < count * 3; row++)
        for (int numbers = 0; numbers < 5;) {
            LabelId *cell = tickets + row * 9 + rng_below(&seed, 9);
            numbers += *cell == CARD_FREE;
            *cell = (LabelId)(1 + rng_below(&seed, 90));
        }

    Batch batch = ticket_batch(rule, tickets, count, 90, kept);
    CallTime called_at[91] = {0}, *won_at = malloc(count * sizeof *won_at);
    shuffle(seed, 0, 90, called_at + 1);
    batch_win_times(&batch, called_at, won_at);
    for (size_t card = 0; card < count; card++)
        one_ticket_wins_at(rule, tickets + card * 27, called_at, won_at[card]);
    win_times_agree_with_the_plain_checker(&batch, seed);
    every_instruction_set_agrees_with_slow_play(&batch, seed);
    free(won_at);
    free(kept);
    free(tickets);
}

int main(void)
{
    check_random_batch(1, 1, 1, 1);
    check_random_batch(15, 9, 30, 3);
    check_random_batch(17, 16, 80, 10);
    check_random_batch(600, 25, 75, MOST_SHAPES);
    check_random_batch(257, 27, 90, 1);
    check_random_batch(700, 32, 2, 1); /* more winners than a byte counts */
    check_random_batch(3, 32, 255, 1); /* the last call just fits a byte */
    check_random_batch(3, 32, 256, 1);
    check_random_batch(100, 25, 701, MOST_SHAPES);
    check_random_batch(33, 9, BATCH_NEVER - 1, 2);
    for (TicketRule rule = TICKET_BY_CORNERS; rule <= TICKET_BY_ANY_FIVE; rule++) {
        check_random_tickets(rule, 1);
        check_random_tickets(rule, 301);
    }
    return 0;
}
