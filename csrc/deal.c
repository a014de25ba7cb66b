#include "deal.h"
#include "rng.h"

/* One step of a Fisher-Yates shuffle: takes a label from those after the `drawn` ones. */
static LabelId draw(uint64_t *random_state, LabelId *labels, size_t count, size_t drawn)
{
    size_t chosen = drawn + rng_below(random_state, (uint32_t)(count - drawn));
    LabelId label = labels[chosen];
    labels[chosen] = labels[drawn];
    labels[drawn] = label;
    return label;
}

int deal_cards(Dealer *dealer, size_t count, LabelId *cells)
{
    size_t area = dealer->side * dealer->side, shares = dealer->by_column ? dealer->side : 1;
    if (dealer->side < 1 || dealer->side > CARD_SIDE)
        return 0;
    size_t share_size = dealer->pool_size / shares;
    if (share_size < (dealer->by_column ? dealer->side : area - !!dealer->has_free_centre))
        return 0;

    for (size_t card = 0; card < count; card++) {
        size_t drawn[CARD_SIDE] = {0};
        for (size_t cell = 0; cell < area; cell++) {
            size_t share = cell % shares;
            LabelId *labels = dealer->pool + share * share_size;
            if (dealer->has_free_centre && cell == area / 2)
                *cells++ = CARD_FREE;
            else
                *cells++ = draw(&dealer->random_state, labels, share_size, drawn[share]++);
        }
    }
    return 1;
}
