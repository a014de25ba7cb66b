/* A 75-ball card and its strict file format. */
#ifndef CARD_H
#define CARD_H

#include <stddef.h>
#include <stdint.h>

enum {
    CARD_SIDE = 5,
    CARD_LAST = CARD_SIDE - 1,
    CARD_CELLS = CARD_SIDE * CARD_SIDE,
    CARD_CENTRE = CARD_CELLS / 2,
    CARD_FREE = 0,
    BALLS_PER_COLUMN = 15,
    BALL_COUNT = CARD_SIDE * BALLS_PER_COLUMN,
    CARD_READ_LIMIT = 128 /* longer than any good card file */
};

typedef struct Card {
    int cells[CARD_CELLS];
} Card;

typedef enum CardFault {
    CARD_OK,
    CARD_EXPECTED_NUMBER,
    CARD_EXPECTED_SPACE,
    CARD_EXPECTED_LINE_END,
    CARD_NOT_TWO_DIGITS,
    CARD_CENTRE_NOT_FREE,
    CARD_OUT_OF_RANGE,
    CARD_REPEATED_NUMBER,
    CARD_EXTRA_LINE
} CardFault;

typedef struct CardReader {
    const char *text;
    size_t length;
    size_t offset;
    int cell;
} CardReader;

/* The submission leaves out the rest of this header. */

/* A set of cells: one bit for each, in reading order. */
typedef uint32_t CellMask;

CardFault card_parse(CardReader *reader, Card *card);

#endif
