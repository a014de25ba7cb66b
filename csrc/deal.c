#include "deal.h"
#include "rng.h"

#include <string.h>

enum {
    TICKET_CELLS = TICKET_ROWS * TICKET_COLUMNS,
    /* A ticket has a number in every column, and this many extras. */
    TICKET_EXTRAS = TICKET_ROWS * TICKET_ROW_NUMBERS - TICKET_COLUMNS,
    STRIP_EXTRAS = STRIP_TICKETS * TICKET_EXTRAS
};

/* One step of a Fisher-Yates shuffle: takes an item from those after the `drawn` ones. */
static LabelId draw(uint64_t *random_state, LabelId *items, size_t count, size_t drawn)
{
    size_t chosen = drawn + rng_below(random_state, (uint32_t)(count - drawn));
    LabelId item = items[chosen];
    items[chosen] = items[drawn];
    items[drawn] = item;
    return item;
}

static size_t pool_size(const Dealer *dealer, size_t pool)
{
    return dealer->pool_starts[pool + 1] - dealer->pool_starts[pool];
}

static LabelId draw_label(Dealer *dealer, size_t pool, size_t drawn)
{
    LabelId *labels = dealer->labels + dealer->pool_starts[pool];
    return draw(&dealer->random_state, labels, pool_size(dealer, pool), drawn);
}

static int can_fill_card(const Dealer *dealer)
{
    size_t needed[TICKET_COLUMNS] = {0};
    if (dealer->pool_count < 1 || dealer->pool_count > TICKET_COLUMNS)
        return 0;
    for (size_t cell = 0; cell < dealer->rows * dealer->columns; cell++) {
        size_t pool = cell % dealer->pool_count;
        if ((int)cell != dealer->free_cell && ++needed[pool] > pool_size(dealer, pool))
            return 0;
    }
    return 1;
}

int deal_cards(Dealer *dealer, size_t count, LabelId *cells)
{
    if (!can_fill_card(dealer))
        return 0;
    for (size_t card = 0; card < count; card++) {
        size_t drawn[TICKET_COLUMNS] = {0};
        for (size_t cell = 0; cell < dealer->rows * dealer->columns; cell++) {
            size_t pool = cell % dealer->pool_count;
            if ((int)cell == dealer->free_cell)
                *cells++ = CARD_FREE;
            else
                *cells++ = draw_label(dealer, pool, drawn[pool]++);
        }
    }
    return 1;
}

/* Writes the column of each label that is left once every ticket has one from every
 * pool. Returns 1, or 0 if they are not just what a strip has room for. */
static int list_extras(const Dealer *dealer, LabelId columns[STRIP_EXTRAS])
{
    size_t count = 0;
    if (dealer->rows != TICKET_ROWS || dealer->columns != TICKET_COLUMNS ||
        dealer->pool_count != TICKET_COLUMNS)
        return 0;
    for (LabelId column = 0; column < TICKET_COLUMNS; column++) {
        size_t size = pool_size(dealer, column);
        if (size < STRIP_TICKETS || size > STRIP_TICKETS * TICKET_ROWS ||
            count + size - STRIP_TICKETS > STRIP_EXTRAS)
            return 0;
        for (size_t label = STRIP_TICKETS; label < size; label++)
            columns[count++] = column;
    }
    return count == STRIP_EXTRAS;
}

/* This and try_rows choose blindly and are tried again on failure, which favours
 * no ticket, row or column. Repairing a bad choice would. */
static int try_sharing(uint64_t *random_state, LabelId columns[STRIP_EXTRAS],
                       size_t extras[STRIP_TICKETS][TICKET_COLUMNS])
{
    memset(extras, 0, STRIP_TICKETS * sizeof extras[0]);
    for (size_t i = 0; i < STRIP_EXTRAS; i++) {
        LabelId column = draw(random_state, columns, STRIP_EXTRAS, i);
        if (++extras[i / TICKET_EXTRAS][column] == TICKET_ROWS)
            return 0;
    }
    return 1;
}

/* Chooses which cells have a number. With three rows, those of a column are always
 * neighbours, counting round from the last row to the first. */
static int try_rows(uint64_t *random_state, const size_t extras[TICKET_COLUMNS],
                    int is_filled[TICKET_CELLS])
{
    size_t numbers[TICKET_ROWS] = {0};
    memset(is_filled, 0, TICKET_CELLS * sizeof is_filled[0]);
    for (size_t column = 0; column < TICKET_COLUMNS; column++) {
        size_t first_row = rng_below(random_state, TICKET_ROWS);
        for (size_t step = 0; step <= extras[column]; step++) {
            size_t row = (first_row + step) % TICKET_ROWS;
            if (++numbers[row] > TICKET_ROW_NUMBERS)
                return 0;
            is_filled[row * TICKET_COLUMNS + column] = 1;
        }
    }
    return 1;
}

/* Draws `count` labels after the pool's `drawn` ones, and writes them in ascending order. */
static void draw_ascending(Dealer *dealer, size_t pool, size_t drawn, size_t count, LabelId *labels)
{
    for (size_t i = 0; i < count; i++) {
        LabelId label = draw_label(dealer, pool, drawn + i);
        size_t place = i;
        for (; place > 0 && labels[place - 1] > label; place--)
            labels[place] = labels[place - 1];
        labels[place] = label;
    }
}

static void deal_ticket(Dealer *dealer, const size_t extras[TICKET_COLUMNS],
                        size_t drawn[TICKET_COLUMNS], LabelId cells[TICKET_CELLS])
{
    int is_filled[TICKET_CELLS];
    while (!try_rows(&dealer->random_state, extras, is_filled))
        continue;
    for (size_t column = 0; column < TICKET_COLUMNS; column++) {
        LabelId labels[TICKET_ROWS], *next = labels;
        draw_ascending(dealer, column, drawn[column], 1 + extras[column], labels);
        drawn[column] += 1 + extras[column];
        for (size_t cell = column; cell < TICKET_CELLS; cell += TICKET_COLUMNS)
            cells[cell] = is_filled[cell] ? *next++ : (LabelId)CARD_FREE;
    }
}

int deal_strips(Dealer *dealer, size_t count, LabelId *cells)
{
    for (size_t strip = 0; strip < count; strip++) {
        LabelId columns[STRIP_EXTRAS];
        size_t extras[STRIP_TICKETS][TICKET_COLUMNS], drawn[TICKET_COLUMNS] = {0};
        if (!list_extras(dealer, columns))
            return 0;
        while (!try_sharing(&dealer->random_state, columns, extras))
            continue;
        for (size_t ticket = 0; ticket < STRIP_TICKETS; ticket++, cells += TICKET_CELLS)
            deal_ticket(dealer, extras[ticket], drawn, cells);
    }
    return 1;
}
