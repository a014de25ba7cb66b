/* Playing the game: the seed, the calls, the keys and the screen. */
#include "classic.h"
#include "win.h"

#include <stdio.h>
#include <stdlib.h>

int classic_parse_seed(const char *text, size_t length, uint32_t *seed)
{
    size_t start = length > 0 && (text[0] == '+' || text[0] == '-');
    uint32_t value = 0;
    if (start == length)
        return 0;
    for (size_t i = start; i < length; i++) {
        if (text[i] < '0' || text[i] > '9')
            return 0;
        value = value * 10u + (uint32_t)(text[i] - '0');
    }
    *seed = text[0] == '-' ? 0u - value : value;
    return 1;
}

void classic_call_order(uint32_t seed, int order[BALL_COUNT])
{
    int is_drawn[BALL_COUNT + 1] = {0};
    srand(seed);
    for (int count = 0; count < BALL_COUNT;) {
        int ball = rand() % BALL_COUNT + 1;
        if (!is_drawn[ball]) {
            is_drawn[ball] = 1;
            order[count++] = ball;
        }
    }
}

int classic_start(ClassicGame *game, uint32_t seed, const Card *card)
{
    game->card = *card;
    game->unread_key_bytes = 0;
    classic_call_order(seed, game->order);
    return INITIALIZE(BALL_COUNT, &game->calls);
}

void classic_end(ClassicGame *game)
{
    FREE(&game->calls);
}

ClassicAction classic_press(ClassicGame *game, unsigned char byte)
{
    /* A UTF-8 character is one key: its first byte says how many follow. */
    if (game->unread_key_bytes > 0 && (byte & 0xC0) == 0x80) {
        game->unread_key_bytes--;
        return CLASSIC_IGNORED;
    }
    game->unread_key_bytes = (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);

    if (byte == 'q')
        return CLASSIC_QUIT;
    if (byte == '\n' || byte == '\r' || game->calls.size == BALL_COUNT)
        return CLASSIC_IGNORED;
    ADD(game->order[game->calls.size], &game->calls);
    return CLASSIC_CALLED;
}

static CellMask marked_cells(const Card *card, const List *calls)
{
    CellMask marked = card_cells_with(card, CARD_FREE);
    for (int i = 0; i < calls->size; i++)
        marked |= card_cells_with(card, calls->items[i]);
    return marked;
}

int classic_has_won(const ClassicGame *game)
{
    enum { SHAPE_COUNT = 2 * CARD_SIDE + 1 };
    const CellMask top_row = 0x000001F, left_column = 0x0108421, corners = 0x1100011;
    CellMask shapes[SHAPE_COUNT], completed[SHAPE_COUNT];
    for (int i = 0; i < CARD_SIDE; i++) {
        shapes[i] = top_row << (i * CARD_SIDE);
        shapes[CARD_SIDE + i] = left_column << i;
    }
    shapes[SHAPE_COUNT - 1] = corners;
    return win_check(marked_cells(&game->card, &game->calls), shapes, SHAPE_COUNT, completed) > 0;
}

size_t classic_board(const Card *card, const List *calls, char text[CLASSIC_SCREEN_SIZE])
{
    char *end = text + sprintf(text, "CallList:");
    for (int i = 0; i < calls->size; i++) {
        int ball = calls->items[i];
        end += sprintf(end, " %c%02d", "LINUX"[(ball - 1) / BALLS_PER_COLUMN], ball);
    }
    end += sprintf(end, "\n\nL   I   N   U   X\n");

    CellMask marked = marked_cells(card, calls);
    for (int cell = 0; cell < CARD_CELLS; cell++) {
        const char *mark = marked >> cell & 1 ? "m" : "";
        if (cell % CARD_SIDE < CARD_SIDE - 1)
            end += sprintf(end, "%02d%-2s", card->cells[cell], mark);
        else
            end += sprintf(end, "%02d%s\n", card->cells[cell], mark);
    }
    return (size_t)(end - text);
}

size_t classic_screen(const ClassicGame *game, char text[CLASSIC_SCREEN_SIZE])
{
    size_t length = classic_board(&game->card, &game->calls, text);
    const char *last_line =
        classic_has_won(game) ? "WINNER\n" : "enter any non-enter key for Call (q to quit): ";
    return length + (size_t)sprintf(text + length, "%s", last_line);
}
