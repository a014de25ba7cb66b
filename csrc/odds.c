#include "odds.h"
#include "compiler.h"

#include <math.h>
#include <string.h>

/* A state is the number of calls in each column, as five base-16 digits. A census
 * is the number of marked cells in each column, as five base-6 digits. Column 0
 * is the lowest digit of both. */
enum {
    STATE_BASE = BALLS_PER_COLUMN + 1,
    CENSUS_BASE = CARD_SIDE + 1,
    CENSUSES = CENSUS_BASE * CENSUS_BASE * CENSUS_BASE * CENSUS_BASE * CENSUS_BASE,
    COLUMN_SETS = 1 << CARD_SIDE
};

static CellMask transposed(CellMask cells)
{
    CellMask by_column = 0;
    for (int cell = 0; cell < CARD_CELLS; cell++)
        by_column |= (cells >> cell & 1) << (cell % CARD_SIDE * CARD_SIDE + cell / CARD_SIDE);
    return by_column;
}

static int marks_in_column(CellMask by_column, int column)
{
    return count_bits(by_column >> column * CARD_SIDE & (COLUMN_SETS - 1));
}

static double choose(int n, int k)
{
    double ways = k >= 0 && k <= n;
    for (int i = 1; i <= k; i++)
        ways = ways * (n - k + i) / i;
    return ways;
}

/* Sets the bit of every set of cells that holds a shape. Column 0 picks the bit,
 * and the other four the word. */
static void find_winning_sets(const CellMask *shapes, size_t shape_count, CellMask free_cells,
                              uint32_t *is_winning)
{
    memset(is_winning, 0, ODDS_STATES * sizeof *is_winning);
    for (size_t shape = 0; shape < shape_count; shape++) {
        CellMask cells = transposed(shapes[shape] & ~free_cells), low = cells % COLUMN_SETS;
        for (CellMask set = 0; set < COLUMN_SETS; set++)
            is_winning[cells / COLUMN_SETS] |= (uint32_t)((set & low) == low) << set;
    }
    for (size_t cell = 1; cell < ODDS_STATES; cell *= 2)
        for (size_t block = 0; block < ODDS_STATES; block += 2 * cell)
            for (size_t word = block; word < block + cell; word++)
                is_winning[word + cell] |= is_winning[word];
}

/* Counts, for each census, the winning sets among those without a free cell. */
static void count_winning_sets(const uint32_t *is_winning, CellMask free_by_column, double *counts)
{
    uint32_t sets_of_size[CENSUS_BASE] = {0};
    for (CellMask set = 0; set < COLUMN_SETS; set++)
        if (!(set & free_by_column))
            sets_of_size[marks_in_column(set, 0)] |= (uint32_t)1 << set;

    memset(counts, 0, CENSUSES * sizeof *counts);
    for (CellMask word = 0; word < ODDS_STATES; word++) {
        if (is_winning[word] == 0 || (word * COLUMN_SETS & free_by_column))
            continue;
        int census = 0;
        for (int column = CARD_SIDE - 1; column > 0; column--)
            census = (census + marks_in_column(word * COLUMN_SETS, column)) * CENSUS_BASE;
        for (int marks = 0; marks < CENSUS_BASE; marks++)
            counts[census + marks] += count_bits(is_winning[word] & sets_of_size[marks]);
    }
}

/* Turns one digit from marks into calls, by the chance that those calls mark just
 * a given set of that many of the column's `cells`. `below` and `above` are how
 * many values the lower and the higher digits take. */
static void marks_to_calls(const double *from, double *to, size_t below, size_t above, int cells)
{
    memset(to, 0, below * STATE_BASE * above * sizeof *to);
    for (int calls = 0; calls < STATE_BASE; calls++)
        for (int marks = 0; marks <= cells; marks++) {
            double chance =
                choose(BALLS_PER_COLUMN - cells, calls - marks) / choose(BALLS_PER_COLUMN, calls);
            for (size_t high = 0; high < above; high++) {
                const double *source = from + (high * CENSUS_BASE + (size_t)marks) * below;
                double *target = to + (high * STATE_BASE + (size_t)calls) * below;
                for (size_t low = 0; low < below; low++)
                    target[low] += chance * source[low];
            }
        }
}

/* Leaves one card's chance of having won, in each state, in workspace->first. */
static void find_card_chances(CellMask free_by_column, OddsWorkspace *workspace)
{
    double *from = workspace->second, *to = workspace->first;
    size_t below = 1, above = CENSUSES / CENSUS_BASE;
    count_winning_sets(workspace->is_winning, free_by_column, from);
    for (int column = 0; column < CARD_SIDE; column++) {
        marks_to_calls(from, to, below, above, CARD_SIDE - marks_in_column(free_by_column, column));
        double *swap = from;
        from = to;
        to = swap;
        below *= STATE_BASE;
        above /= CENSUS_BASE;
    }
}

static int calls_in_column(size_t state, int column)
{
    return state >> 4 * column & (STATE_BASE - 1);
}

/* `has_won` is one card's chance in each state. `others_wait` is scratch, for the
 * chance that none of the other cards has won. */
static void sum_over_states(const double *has_won, double *others_wait, double cards,
                            ExactOdds *odds)
{
    double column_ways[STATE_BASE], all_ways[BALL_COUNT + 1], sole_winner = 0;
    for (int calls = 0; calls < STATE_BASE; calls++)
        column_ways[calls] = choose(BALLS_PER_COLUMN, calls);
    for (int calls = 0; calls <= BALL_COUNT; calls++)
        all_ways[calls] = choose(BALL_COUNT, calls);

    /* Downwards, so that the states one call later are ready. */
    for (size_t state = ODDS_STATES; state-- > 0;) {
        int calls = 0;
        double weight = 1;
        for (int column = 0; column < CARD_SIDE; column++) {
            calls += calls_in_column(state, column);
            weight *= column_ways[calls_in_column(state, column)];
        }
        weight /= all_ways[calls];
        double log_waits = has_won[state] < 1 ? log1p(-has_won[state]) : -INFINITY;
        others_wait[state] = cards > 1 ? exp((cards - 1) * log_waits) : 1;
        odds->won_by[calls] -= weight * expm1(cards * log_waits);

        for (int column = 0; column < CARD_SIDE; column++) {
            int uncalled = BALLS_PER_COLUMN - calls_in_column(state, column);
            if (uncalled == 0)
                continue;
            size_t next = state + ((size_t)1 << 4 * column);
            double step = weight * uncalled / (BALL_COUNT - calls);
            double completions = step * cards * (has_won[next] - has_won[state]);
            odds->mean_winners += completions * others_wait[state];
            sole_winner += completions * others_wait[next];
        }
    }
    odds->tie_probability = 1 - sole_winner;
}

void odds_exact(const CellMask *shapes, size_t shape_count, CellMask free_cells, uint32_t cards,
                OddsWorkspace *workspace, ExactOdds *odds)
{
    *odds = (ExactOdds){{0}, 0, 0};
    find_winning_sets(shapes, shape_count, free_cells, workspace->is_winning);
    find_card_chances(transposed(free_cells), workspace);
    sum_over_states(workspace->first, workspace->second, cards, odds);
}
