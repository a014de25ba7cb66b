/* The win checker. A pattern is an array of shapes, any one of which wins. */
#ifndef WIN_H
#define WIN_H

#include "card.h"

/* Copies every shape whose cells are all `marked` to `completed`, which has
 * room for `shape_count`. Returns how many there are. */
size_t win_check(CellMask marked, const CellMask *shapes, size_t shape_count, CellMask *completed);

#endif
