/* The prizes of a 90-ball ticket that no fixed shape can say, because its blanks do not count. */
#ifndef TICKET_H
#define TICKET_H

#include "batch.h"

enum { TICKET_ROWS = 3, TICKET_COLUMNS = 9, TICKET_ROW_NUMBERS = 5 };

typedef enum TicketRule {
    TICKET_BY_CORNERS, /* the first and last numbers of the top and bottom rows */
    TICKET_BY_ANY_FIVE
} TicketRule;

/* The shape that one ticket is playing for, to give to win_check. `called_at` has each cell's
 * time, or BATCH_NEVER, and only the cells in `numbers` are read. For any five, the shape is the
 * five that are called first, so a sixth changes nothing. */
CellMask ticket_shape(TicketRule rule, CellMask numbers, const CallTime *called_at);

/* A batch that plays `tickets` by the rule. Its cards are just the numbers that count, which are
 * written to `kept`. That is zeroed, and has room for BATCH_FIFTEEN from each ticket. */
Batch ticket_batch(TicketRule rule, const LabelId *tickets, size_t count, size_t label_count,
                   LabelId *kept);

#endif
