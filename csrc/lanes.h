/* The batch checker's inner loops: the same cards in LANES games side by side.
 *
 * A label's call times in all the games are one row of bytes, so a cell's lookup is a contiguous
 * load, whatever the labels and the pattern. Most shapes on most cards are too late in every
 * game, so a sieve with one bit a game goes first, and only what passes it is timed.
 *
 * The long loops have a fixed length and no branch, so that compilers vectorise them. After any
 * change run bench/simulation.py, built with gcc and with clang: a scalar loop is far slower. */
#ifndef LANES_H
#define LANES_H

#include "batch.h"
#include "compiler.h"

#include <string.h>

enum {
    LANES = 256,
    LANE_BYTES = LANES / 8,
    LANE_WORDS = LANES / 64,
    RUN_CARDS = 16, /* cards are checked in runs, which share the cost of listing a shape's cells */
    RUN_WORDS = RUN_CARDS * LANE_WORDS,
    GROUP_CELLS = 4 /* after a shape's first cell, the rest are taken in groups */
};

/* A bit for each card of a run. */
typedef uint32_t CardSet;

typedef struct TimeLanes {
    CallTime lane[LANES];
} TimeLanes;

typedef struct ByteLanes {
    uint8_t lane[LANES];
} ByteLanes;

typedef struct BitLanes {
    uint64_t word[LANE_WORDS];
} BitLanes;

typedef struct RunScratch {
    uint64_t in_time[BATCH_MAX_CELLS][RUN_WORDS]; /* by cell, the BitLanes of each card's label */
    ByteLanes won_at[RUN_CARDS];
    ByteLanes latest[2];
} RunScratch;

/* The checker's memory. Each table has label_count + 1 rows. */
typedef struct Lanes {
    TimeLanes *times; /* the input: when each label is called in each game */
    ByteLanes *called_at;
    BitLanes *in_time; /* the games in which the label is called by the earliest win so far */
    RunScratch *run;
} Lanes;

typedef struct FirstWins {
    CallTime time[LANES];
    uint32_t winners[LANES];
} FirstWins;

ALWAYS_INLINE size_t at_most(size_t limit, size_t count)
{
    return count < limit ? count : limit;
}

ALWAYS_INLINE uint8_t earlier(uint8_t a, uint8_t b)
{
    return a < b ? a : b;
}

ALWAYS_INLINE uint8_t later(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

/* Lists a shape's cells, repeating the first until the rest make whole groups. */
ALWAYS_INLINE size_t list_cells(CellMask shape, size_t *cells)
{
    size_t count = 0;
    for (; shape != 0; shape &= shape - 1)
        cells[count++] = (size_t)lowest_bit(shape);
    while (count == 1 || count % GROUP_CELLS != 1)
        cells[count++] = cells[0];
    return count;
}

/* Sets a bit for each game that calls the label by its `earliest` win. Which bit is which game
 * does not matter, so they are in the order that vectorises. */
ALWAYS_INLINE void note_calls_in_time(const uint8_t *called_at, const uint8_t *earliest,
                                      uint8_t *restrict in_time)
{
    for (size_t i = 0; i < LANE_BYTES; i++) {
        uint8_t bits = 0;
        for (size_t bit = 0, game = i; bit < 8; bit++, game += LANE_BYTES)
            bits |= (uint8_t)(called_at[game] <= earliest[game] ? 1 << bit : 0);
        in_time[i] = bits;
    }
}

/* The cards of the run that have a bit set for some game. */
ALWAYS_INLINE CardSet cards_with_any(const uint64_t *games)
{
    CardSet cards = 0;
    for (size_t card = RUN_CARDS; card-- > 0;) {
        uint64_t any = 0;
        for (size_t i = 0; i < LANE_WORDS; i++)
            any |= games[card * LANE_WORDS + i];
        cards = 2 * cards + (any != 0);
    }
    return cards;
}

/* The cards of the run that have all these cells called in time, in at least one game. */
ALWAYS_INLINE CardSet sieve(const RunScratch *run, const size_t *cells, size_t cell_count)
{
    uint64_t games[RUN_WORDS];
    const uint64_t *so_far = run->in_time[cells[0]];
    size_t group = 1;
    do {
        const uint64_t *a = run->in_time[cells[group]], *b = run->in_time[cells[group + 1]];
        const uint64_t *c = run->in_time[cells[group + 2]], *d = run->in_time[cells[group + 3]];
        UNROLLED
        for (size_t i = 0; i < RUN_WORDS; i++)
            games[i] = so_far[i] & a[i] & b[i] & c[i] & d[i];
        so_far = games;
    } while ((group += GROUP_CELLS) < cell_count);
    return cards_with_any(games);
}

/* The cards of the run that have five cells called in time, in at least one game. */
ALWAYS_INLINE CardSet sieve_for_five(const RunScratch *run)
{
    uint64_t games[RUN_WORDS];
    for (size_t i = 0; i < RUN_WORDS; i++) {
        uint64_t one = 0, two = 0, three = 0, four = 0, five = 0; /* at least so many */
        FLATTENED
        for (size_t cell = 0; cell < BATCH_FIFTEEN; cell++) {
            uint64_t called = run->in_time[cell][i];
            five |= four & called;
            four |= three & called;
            three |= two & called;
            two |= one & called;
            one |= called;
        }
        games[i] = five;
    }
    return cards_with_any(games);
}

/* Sets `won_at` to the fifth earliest of the card's times in each game. */
ALWAYS_INLINE void time_five(const ByteLanes *called_at, const LabelId *card,
                             uint8_t *restrict won_at)
{
    const uint8_t *rows[BATCH_FIFTEEN];
    for (size_t cell = 0; cell < BATCH_FIFTEEN; cell++)
        rows[cell] = called_at[card[cell]].lane;
    for (size_t i = 0; i < LANES; i++) {
        uint8_t first = UINT8_MAX, second = first, third = first, fourth = first, fifth = first;
        FLATTENED
        for (size_t cell = 0; cell < BATCH_FIFTEEN; cell++) {
            uint8_t time = rows[cell][i];
            fifth = earlier(fifth, later(fourth, time));
            fourth = earlier(fourth, later(third, time));
            third = earlier(third, later(second, time));
            second = earlier(second, later(first, time));
            first = earlier(first, time);
        }
        won_at[i] = fifth;
    }
}

/* Sets `result` to the latest of `so_far` and a `group` of the card's cells. If those end a
 * shape, `result` is when the card wins, and only ever gets earlier. */
ALWAYS_INLINE void time_group(const ByteLanes *called_at, const LabelId *card, const size_t *group,
                              const uint8_t *so_far, int ends_shape, uint8_t *restrict result)
{
    const uint8_t *a = called_at[card[group[0]]].lane, *b = called_at[card[group[1]]].lane;
    const uint8_t *c = called_at[card[group[2]]].lane, *d = called_at[card[group[3]]].lane;
    UNROLLED
    for (size_t i = 0; i < LANES; i++) {
        uint8_t latest = later(later(later(later(so_far[i], a[i]), b[i]), c[i]), d[i]);
        result[i] = ends_shape ? earlier(result[i], latest) : latest;
    }
}

/* Brings `won_at` forward in the games where these cells of the card are complete sooner. */
ALWAYS_INLINE void time_shape(Lanes lanes, const LabelId *card, const size_t *cells,
                              size_t cell_count, ByteLanes *won_at)
{
    const uint8_t *so_far = lanes.called_at[card[cells[0]]].lane;
    size_t group = 1;
    for (; group + GROUP_CELLS < cell_count; group += GROUP_CELLS) {
        uint8_t *latest = lanes.run->latest[group / GROUP_CELLS % 2].lane;
        time_group(lanes.called_at, card, cells + group, so_far, 0, latest);
        so_far = latest;
    }
    time_group(lanes.called_at, card, cells + group, so_far, 1, won_at->lane);
}

/* Returns the cards of the run from `first` that win some game in time, and brings their rows of
 * run->won_at forward to those wins. */
ALWAYS_INLINE CardSet check_run(const Batch *batch, int by_five, size_t first, Lanes lanes)
{
    size_t area = by_five ? BATCH_FIFTEEN : batch->cells_per_card;
    size_t count = at_most(RUN_CARDS, batch->card_count - first);
    const LabelId *cards = batch->cells + first * area;
    for (size_t card = 0; card < count; card++) {
        UNROLLED
        for (size_t cell = 0; cell < area; cell++)
            memcpy(&lanes.run->in_time[cell][card * LANE_WORDS],
                   &lanes.in_time[cards[card * area + cell]], sizeof(BitLanes));
    }

    CardSet present = (CardSet)(((uint64_t)1 << count) - 1), contenders = 0;
    if (by_five) {
        contenders = sieve_for_five(lanes.run) & present;
        for (CardSet left = contenders; left != 0; left &= left - 1) {
            size_t card = (size_t)lowest_bit(left);
            time_five(lanes.called_at, cards + card * area, lanes.run->won_at[card].lane);
        }
        return contenders;
    }
    for (size_t shape = 0; shape < batch->shape_count; shape++) {
        size_t cells[BATCH_MAX_CELLS + 1], cell_count = list_cells(batch->shapes[shape], cells);
        CardSet passed = sieve(lanes.run, cells, cell_count) & present;
        contenders |= passed;
        for (; passed != 0; passed &= passed - 1) {
            size_t card = (size_t)lowest_bit(passed);
            time_shape(lanes, cards + card * area, cells, cell_count, &lanes.run->won_at[card]);
        }
    }
    return contenders;
}

/* Adds the `contenders` to each game's `earliest` win and its number of `winners`, and leaves
 * their rows of `won_at` ready for the next run. */
ALWAYS_INLINE void count_winners(ByteLanes *won_at, CardSet contenders, uint8_t *restrict earliest,
                                 uint32_t *restrict winners)
{
    uint8_t time[LANES], joining[LANES];
    for (size_t i = 0; i < LANES; i++) {
        time[i] = earliest[i];
        joining[i] = 0;
    }
    for (CardSet left = contenders; left != 0; left &= left - 1) {
        uint8_t *card = won_at[lowest_bit(left)].lane;
        UNROLLED
        for (size_t i = 0; i < LANES; i++) {
            uint8_t best = earlier(time[i], card[i]);
            joining[i] = (uint8_t)((time[i] == best ? joining[i] : 0) + (card[i] == best));
            time[i] = best;
            card[i] = UINT8_MAX;
        }
    }
    for (size_t i = 0; i < LANES; i++) {
        winners[i] = (time[i] == earliest[i] ? winners[i] : 0) + joining[i];
        earliest[i] = time[i];
    }
}

/* Counts each time from its game's `start` in steps of 2^shift, and clamps it to a byte. */
ALWAYS_INLINE void narrow(const CallTime *times, const CallTime *start, int shift,
                          uint8_t *restrict bytes)
{
    for (size_t i = 0; i < LANES; i++) {
        CallTime time = (CallTime)(times[i] - start[i]);
        time = (CallTime)(time > 0 ? time : 0);
        time = (CallTime)(time >> shift);
        bytes[i] = (uint8_t)(time < UINT8_MAX ? time : UINT8_MAX);
    }
}

/* Moves wins->time on to the first win, in whole steps of 2^shift: `most_steps` at most. */
ALWAYS_INLINE void advance_to_wins(const Batch *batch, int by_five, Lanes lanes, int shift,
                                   int most_steps, FirstWins *wins)
{
    uint8_t earliest[LANES];
    memset(earliest, most_steps, LANES);
    memset(wins->winners, 0, sizeof wins->winners);
    for (size_t label = 0; label <= batch->label_count; label++)
        narrow(lanes.times[label].lane, wins->time, shift, lanes.called_at[label].lane);
    for (size_t first = 0; first < batch->card_count; first += RUN_CARDS) {
        /* A stale sieve only lets more through, so it is renewed as the cards seen double. */
        if ((first & (first - 1)) == 0)
            for (size_t label = 0; label <= batch->label_count; label++)
                note_calls_in_time(lanes.called_at[label].lane, earliest,
                                   (uint8_t *)&lanes.in_time[label]);
        CardSet contenders = check_run(batch, by_five, first, lanes);
        if (contenders != 0)
            count_winners(lanes.run->won_at, contenders, earliest, wins->winners);
    }
    for (size_t i = 0; i < LANES; i++)
        wins->time[i] = (CallTime)(wins->time[i] + (earliest[i] << shift));
}

/* Finds each game's first win, and how many cards share it. No time is after `last_call`.
 *
 * Rounding and clamping keep times in order, so where they exceed a byte a coarse pass finds the
 * stretch of calls that holds the win, and the exact pass looks only there. */
ALWAYS_INLINE void find_first_wins(const Batch *batch, int by_five, Lanes lanes, size_t last_call,
                                   FirstWins *wins)
{
    int shift = 0;
    while (last_call >> shift > UINT8_MAX)
        shift++;
    memset(wins->time, 0, sizeof wins->time);
    memset(lanes.run->won_at, UINT8_MAX, sizeof lanes.run->won_at);
    advance_to_wins(batch, by_five, lanes, shift, UINT8_MAX, wins);
    if (shift > 0)
        advance_to_wins(batch, by_five, lanes, 0, (1 << shift) - 1, wins);
}

#endif
