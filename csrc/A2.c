/* The native front end: arguments, the card file and the keyboard. */
#include "classic.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Status load_card(const char *path, Card *card)
{
    char text[CARD_READ_LIMIT];
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return STATUS_UNREADABLE;
    size_t length = fread(text, 1, sizeof text, file);
    int has_failed = ferror(file);
    fclose(file);
    if (has_failed)
        return STATUS_UNREADABLE;

    CardReader reader = {.text = text, .length = length};
    return card_parse(&reader, card) == CARD_OK ? STATUS_OK : STATUS_BAD_FORMAT;
}

static int redraw(const Game *game)
{
    int is_cleared = isatty(STDOUT_FILENO) && system("clear") == 0;
    if (!is_cleared && game->call_count > 0)
        putchar('\n');
    return game_show(game);
}

static Status play(Game *game)
{
    GameAction action = GAME_IGNORED;
    int is_shown = redraw(game);
    while (is_shown && action != GAME_QUIT && !game_is_won(game)) {
        int key = getchar();
        action = key == EOF ? GAME_QUIT : game_press(game, (unsigned char)key);
        if (action == GAME_CALLED)
            is_shown = redraw(game);
        else if (action == GAME_QUIT)
            is_shown = putchar('\n') != EOF && fflush(stdout) == 0;
    }
    if (!is_shown && errno != EPIPE)
        perror("cannot write the output");
    return is_shown ? STATUS_OK : STATUS_CANNOT_WRITE;
}

int main(int argc, char *argv[])
{
    const char *program = argc > 0 ? basename(argv[0]) : "A2";
    if (argc != 3) {
        fprintf(stderr, "Usage: %s seed cardFile\n", program);
        return STATUS_USAGE;
    }

    uint32_t seed;
    if (!game_parse_seed(argv[1], strlen(argv[1]), &seed)) {
        fprintf(stderr, "Expected integer seed, but got %s\n", argv[1]);
        return STATUS_BAD_SEED;
    }

    Card card;
    Status status = load_card(argv[2], &card);
    if (status != STATUS_OK) {
        fprintf(stderr, "%s %s\n", argv[2],
                status == STATUS_UNREADABLE ? "is nonexistent or unreadable" : "has bad format");
        return (int)status;
    }

    Game game;
    if (!game_start(&game, seed, &card)) {
        fprintf(stderr, "%s: out of memory\n", program);
        return STATUS_NO_MEMORY;
    }
    status = play(&game);
    game_end(&game);
    return (int)status;
}
