/* The classic game, LINUX bingo, without its input and output. */
#ifndef CLASSIC_H
#define CLASSIC_H

#include "card.h"
#include "list.h"

/* Room for the longest screen and its terminating NUL. */
enum { CLASSIC_SCREEN_SIZE = 512 };

typedef enum ClassicAction { CLASSIC_IGNORED, CLASSIC_CALLED, CLASSIC_QUIT } ClassicAction;

typedef struct ClassicGame {
    Card card;
    List calls;
    int order[BALL_COUNT];
    int unread_key_bytes;
} ClassicGame;

/* Accepts an optional sign and any number of ASCII digits, modulo 2^32.
 * Returns 1, or 0 if `text` is anything else. */
int classic_parse_seed(const char *text, size_t length, uint32_t *seed);

/* Writes all the balls in the order `seed` calls them. This and classic_start
 * use srand and rand, so only one thread may be in them at a time. */
void classic_call_order(uint32_t seed, int order[BALL_COUNT]);

/* Returns 1, or 0 if memory ran out. Finish with classic_end. */
int classic_start(ClassicGame *game, uint32_t seed, const Card *card);
void classic_end(ClassicGame *game);

/* Plays one byte of the keyboard's input. */
ClassicAction classic_press(ClassicGame *game, unsigned char byte);

/* Returns 1 if a row, a column or the four corners are marked, else 0. */
int classic_has_won(const ClassicGame *game);

/* Writes the call list and the marked card, and returns the text's length.
 * `calls` holds at most BALL_COUNT balls. */
size_t classic_board(const Card *card, const List *calls, char text[CLASSIC_SCREEN_SIZE]);

/* As classic_board, followed by the prompt or WINNER. */
size_t classic_screen(const ClassicGame *game, char text[CLASSIC_SCREEN_SIZE]);

#endif
