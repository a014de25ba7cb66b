#include "expect.h"
#include "odds.h"

#include <math.h>

/* Four given balls are all among k of 75 with chance k(k-1)(k-2)(k-3) / (75*74*73*72). */
int main(void)
{
    const CellMask corners = 0x1100011;
    OddsWorkspace *workspace = malloc(sizeof *workspace);
    ExactOdds odds;
    odds_exact(&corners, 1, 1 << CARD_CENTRE, 1, workspace, &odds);
    for (int k = 0; k <= 75; k++)
        EXPECT(fabs(odds.won_by[k] - k * (k - 1) * (k - 2) * (k - 3) / 29170800.0) < 1e-11);
    EXPECT(fabs(odds.mean_winners - 1) < 1e-11 && fabs(odds.tie_probability) < 1e-11);
    free(workspace);
    return 0;
}
