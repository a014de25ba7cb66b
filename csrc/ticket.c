#include "ticket.h"
#include "compiler.h"

enum { TICKET_CELLS = TICKET_ROWS * TICKET_COLUMNS, TICKET_CORNERS = 4 };

static CellMask first_and_last(CellMask cells)
{
    CellMask last = cells;
    while ((last & (last - 1)) != 0)
        last &= last - 1;
    return (cells & ~(cells - 1)) | last;
}

static CellMask corners(CellMask numbers)
{
    CellMask top = (1u << TICKET_COLUMNS) - 1, bottom = top << (TICKET_CELLS - TICKET_COLUMNS);
    return first_and_last(numbers & top) | first_and_last(numbers & bottom);
}

/* Of those that are called together or never, the first in reading order. */
static CellMask first_five(CellMask numbers, const CallTime *called_at)
{
    CellMask five = 0;
    while (five != numbers && count_bits(five) < BATCH_FIVE) {
        int first = lowest_bit(numbers & ~five);
        for (CellMask left = numbers & ~five; left != 0; left &= left - 1)
            if (called_at[lowest_bit(left)] < called_at[first])
                first = lowest_bit(left);
        five |= (CellMask)1 << first;
    }
    return five;
}

CellMask ticket_shape(TicketRule rule, CellMask numbers, const CallTime *called_at)
{
    return rule == TICKET_BY_CORNERS ? corners(numbers) : first_five(numbers, called_at);
}

Batch ticket_batch(TicketRule rule, const LabelId *tickets, size_t count, size_t label_count,
                   LabelId *kept)
{
    static const CellMask all_corners = (1 << TICKET_CORNERS) - 1;
    int is_corners = rule == TICKET_BY_CORNERS;
    size_t area = is_corners ? TICKET_CORNERS : BATCH_FIFTEEN;
    for (size_t card = 0; card < count; card++) {
        const LabelId *ticket = tickets + card * TICKET_CELLS;
        CellMask cells = 0;
        for (size_t cell = 0; cell < TICKET_CELLS; cell++)
            cells |= (CellMask)(ticket[cell] != CARD_FREE) << cell;
        cells = is_corners ? corners(cells) : cells;
        for (size_t i = 0; i < area && cells != 0; i++, cells &= cells - 1)
            kept[card * area + i] = ticket[lowest_bit(cells)];
    }
    return (Batch){kept, count, area, label_count, &all_corners, is_corners ? 1 : 0};
}
