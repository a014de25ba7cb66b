/* The classic game, LINUX bingo: all that its two front ends share. */
#ifndef CLASSIC_H
#define CLASSIC_H

#include "card.h"
#include "list.h"

typedef enum Status {
    STATUS_OK = 0,
    STATUS_USAGE = 1,
    STATUS_BAD_SEED = 2,
    STATUS_UNREADABLE = 3,
    STATUS_BAD_FORMAT = 4,
    STATUS_CANNOT_WRITE = 6,
    STATUS_NO_MEMORY = 9
} Status;

typedef enum GameAction { GAME_IGNORED, GAME_CALLED, GAME_QUIT } GameAction;

typedef struct Game {
    Card card;
    List calls;
    int call_count;
    int key_bytes_left;
} Game;

/* The submission leaves out the rest of this header. */

int game_parse_seed(const char *text, size_t length, uint32_t *seed);
int game_start(Game *game, uint32_t seed, const Card *card);
void game_end(Game *game);
int game_call_ball(List *calls);
GameAction game_press(Game *game, unsigned char key);
int game_is_won(const Game *game);
int game_show(const Game *game);

#endif
