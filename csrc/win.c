/* Checking for a win. */
#include "win.h"

size_t win_check(CellMask marked, const CellMask *shapes, size_t shape_count, CellMask *completed)
{
    size_t count = 0;
    for (size_t i = 0; i < shape_count; i++)
        if ((marked & shapes[i]) == shapes[i])
            completed[count++] = shapes[i];
    return count;
}
