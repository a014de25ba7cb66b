/* A 75-ball card and its strict file format. */
#ifndef CARD_H
#define CARD_H

#include <stddef.h>
#include <stdint.h>

enum {
    CARD_SIDE = 5,
    CARD_CELLS = CARD_SIDE * CARD_SIDE,
    CARD_CENTRE = CARD_CELLS / 2,
    CARD_FREE = 0,
    BALLS_PER_COLUMN = 15,
    BALL_COUNT = CARD_SIDE * BALLS_PER_COLUMN,
    /* Longer than any good card, so a reader can stop here and still be
     * shown the first fault. */
    CARD_READ_LIMIT = 128
};

/* A set of cells: bit (row * CARD_SIDE + column), counting from 0. */
typedef uint32_t CellMask;

typedef struct Card {
    int cells[CARD_CELLS];
} Card;

/* `line` and `column` count from 1; `column` is a column of the card. */
typedef struct CardError {
    int line;
    int column;
    char cause[64];
} CardError;

/* Returns 1 and fills `card`, or returns 0 and describes the first fault in
 * `error`. Only what an editor adds unseen is forgiven: CRLF, a UTF-8 byte
 * order mark and a missing final newline. */
int card_parse(const char *text, size_t length, Card *card, CardError *error);

/* The cells that hold `number`. */
CellMask card_cells_with(const Card *card, int number);

#endif
