#include "deal.h"
#include "expect.h"
#include "rng.h"

/* Worked out apart, with the big integers of splitmix64() in tests/model/test_deck.py. */
static void the_generator_is_splitmix64(void)
{
    uint64_t state = 1234567;
    EXPECT(rng_next(&state) == 6457827717110365317u);
    EXPECT(rng_next(&state) == 3203168211198807973u);
    EXPECT(rng_next(&state) == 9817491932198370423u);
}

/* Without rejection, half of the results below 3 * 2^30 would be multiples of 3. */
static void ranges_are_unbiased(void)
{
    uint64_t state = 1;
    int multiples = 0;
    for (int i = 0; i < 30000; i++)
        multiples += rng_below(&state, 3u << 30) % 3 == 0;
    EXPECT(multiples > 9600 && multiples < 10400);
}

static void the_smallest_pool_is_enough(void)
{
    LabelId pool[8] = {1, 2, 3, 4, 5, 6, 7, 8}, cells[2 * 9];
    Dealer dealer = {5, pool, {0, 8}, 1, 3, 3, 4};
    EXPECT(deal_cards(&dealer, 2, cells));
    int seen = 0;
    for (int cell = 9; cell < 18; cell++)
        seen |= 1 << cells[cell];
    EXPECT(seen == 0x1FF && cells[9 + 4] == CARD_FREE);
    dealer.free_cell = DEAL_NO_FREE_CELL;
    EXPECT(!deal_cards(&dealer, 1, cells));
}

static void a_strip_holds_every_ball_once(void)
{
    enum { BALLS = 90, CELLS = STRIP_TICKETS * TICKET_ROWS * TICKET_COLUMNS };
    LabelId labels[BALLS], cells[CELLS];
    for (int ball = 1; ball <= BALLS; ball++)
        labels[ball - 1] = (LabelId)ball;
    Dealer dealer = {5, labels, {0, 9, 19, 29, 39, 49, 59, 69, 79, 90}, 9, 3, 9, DEAL_NO_FREE_CELL};
    for (int strip = 0; strip < 200; strip++) {
        int seen[BALLS + 1] = {0};
        EXPECT(deal_strips(&dealer, 1, cells));
        for (int cell = 0; cell < CELLS; cell++)
            seen[cells[cell]]++;
        for (int ball = 1; ball <= BALLS; ball++)
            EXPECT(seen[ball] == 1);
    }
    dealer.pool_starts[TICKET_COLUMNS] = BALLS - 1;
    EXPECT(!deal_strips(&dealer, 1, cells));
}

int main(void)
{
    a_strip_holds_every_ball_once();
    the_generator_is_splitmix64();
    ranges_are_unbiased();
    the_smallest_pool_is_enough();
    return 0;
}
