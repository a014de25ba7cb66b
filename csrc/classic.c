/* Playing the game: the seed, the calls, the keys and the screen. */
#include "classic.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns 0 unless `text` is an integer. One too big for srand wraps around. */
int game_parse_seed(const char *text, size_t length, uint32_t *seed)
{
    size_t first_digit = length > 0 && (text[0] == '+' || text[0] == '-') ? 1 : 0;
    uint32_t value = 0;
    if (first_digit == length)
        return 0;
    for (size_t i = first_digit; i < length; i++) {
        if (!isdigit((unsigned char)text[i]))
            return 0;
        value = value * 10 + (uint32_t)(text[i] - '0');
    }
    *seed = text[0] == '-' ? 0 - value : value;
    return 1;
}

int game_start(Game *game, uint32_t seed, const Card *card)
{
    *game = (Game){.card = *card};
    srand(seed);
    return INITIALIZE(BALL_COUNT, &game->calls);
}

void game_end(Game *game)
{
    FREE(&game->calls);
}

/* At least one ball must still be uncalled. */
int game_call_ball(List *calls)
{
    int ball;
    do {
        ball = rand() % BALL_COUNT + 1;
    } while (CHECK(ball, calls));
    ADD(ball, calls);
    return ball;
}

static int is_marked(const Game *game, int row, int column)
{
    int number = game->card.cells[row * CARD_SIDE + column];
    return number == CARD_FREE || CHECK(number, &game->calls);
}

int game_is_won(const Game *game)
{
    for (int line = 0; line < CARD_SIDE; line++) {
        int row_marks = 0, column_marks = 0;
        for (int i = 0; i < CARD_SIDE; i++) {
            row_marks += is_marked(game, line, i);
            column_marks += is_marked(game, i, line);
        }
        if (row_marks == CARD_SIDE || column_marks == CARD_SIDE)
            return 1;
    }
    return is_marked(game, 0, 0) && is_marked(game, 0, CARD_LAST) &&
           is_marked(game, CARD_LAST, 0) && is_marked(game, CARD_LAST, CARD_LAST);
}

/* An accented letter is one key, but UTF-8 sends it as several bytes. */
static int continues_last_key(Game *game, unsigned char byte)
{
    enum { CONTINUATION = 0x80, FIRST_OF_2 = 0xC0, FIRST_OF_3 = 0xE0, FIRST_OF_4 = 0xF0 };
    if (game->key_bytes_left > 0 && byte >= CONTINUATION && byte < FIRST_OF_2) {
        game->key_bytes_left--;
        return 1;
    }
    game->key_bytes_left = (byte >= FIRST_OF_2) + (byte >= FIRST_OF_3) + (byte >= FIRST_OF_4);
    return 0;
}

GameAction game_press(Game *game, unsigned char key)
{
    if (key == 'q')
        return GAME_QUIT;
    if (continues_last_key(game, key) || key == '\n' || key == '\r' || game_is_won(game))
        return GAME_IGNORED;
    game_call_ball(&game->calls);
    game->call_count++;
    return GAME_CALLED;
}

static void print_card(const Game *game)
{
    puts("L   I   N   U   X");
    for (int row = 0; row < CARD_SIDE; row++) {
        for (int column = 0; column < CARD_SIDE; column++) {
            int number = game->card.cells[row * CARD_SIDE + column];
            const char *mark = is_marked(game, row, column) ? "m" : "";
            printf(column < CARD_LAST ? "%02d%-2s" : "%02d%s\n", number, mark);
        }
    }
}

/* Returns 0 if the screen could not be written. */
int game_show(const Game *game)
{
    printf(game->call_count > 0 ? "CallList: " : "CallList:");
    PRINT(&game->calls);
    putchar('\n');
    print_card(game);
    printf(game_is_won(game) ? "WINNER\n" : "enter any non-enter key for Call (q to quit): ");
    return fflush(stdout) == 0 && !ferror(stdout);
}
