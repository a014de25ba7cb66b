#include "deal.h"
#include "expect.h"
#include "rng.h"

/* Worked out apart, with the big integers of splitmix64() in tests/python/test_deck.py. */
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
    Dealer dealer = {5, pool, 8, 3, 0, 1};
    EXPECT(deal_cards(&dealer, 2, cells));
    int seen = 0;
    for (int cell = 9; cell < 18; cell++)
        seen |= 1 << cells[cell];
    EXPECT(seen == 0x1FF && cells[9 + 4] == CARD_FREE);
    dealer.has_free_centre = 0;
    EXPECT(!deal_cards(&dealer, 1, cells));
}

int main(void)
{
    the_generator_is_splitmix64();
    ranges_are_unbiased();
    the_smallest_pool_is_enough();
    return 0;
}
