/* The program: arguments, the card file, the keyboard and the screen. */
#include "classic.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    STATUS_OK = 0,
    STATUS_USAGE = 1,
    STATUS_BAD_SEED = 2,
    STATUS_UNREADABLE = 3,
    STATUS_BAD_FORMAT = 4,
    STATUS_CANNOT_WRITE = 6,
    STATUS_NO_MEMORY = 9
};

/* Prints a line to stderr. On a terminal, each control character in the
 * user's `argument` is shown as '?'. */
static void complain(const char *before, const char *argument, const char *after)
{
    int is_terminal = isatty(STDERR_FILENO);
    fputs(before, stderr);
    for (const unsigned char *byte = (const unsigned char *)argument; *byte; byte++) {
        int is_utf8_control = byte[0] == 0xC2 && byte[1] >= 0x80 && byte[1] <= 0x9F;
        if (is_terminal && (*byte < ' ' || *byte == 0x7F || is_utf8_control)) {
            fputc('?', stderr);
            byte += is_utf8_control;
        } else {
            fputc(*byte, stderr);
        }
    }
    fprintf(stderr, "%s\n", after);
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

static int read_start(const char *path, char text[CARD_READ_LIMIT], size_t *length)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return 0;
    *length = fread(text, 1, CARD_READ_LIMIT, file);
    int was_read = !ferror(file);
    fclose(file);
    return was_read;
}

static int load_card(const char *path, Card *card)
{
    char text[CARD_READ_LIMIT];
    size_t length;
    CardError error;
    if (!read_start(path, text, &length)) {
        complain("", path, " is nonexistent or unreadable");
        return STATUS_UNREADABLE;
    }
    if (!card_parse(text, length, card, &error)) {
        complain("", path, " has bad format");
        if (isatty(STDERR_FILENO))
            fprintf(stderr, "line %d, column %d: %s\n", error.line, error.column, error.cause);
        return STATUS_BAD_FORMAT;
    }
    return STATUS_OK;
}

/* Returns 0 if the text could not be written. */
static int show(const char *text)
{
    return fputs(text, stdout) != EOF && fflush(stdout) != EOF;
}

static int show_screen(const ClassicGame *game)
{
    char screen[CLASSIC_SCREEN_SIZE];
    int is_cleared = isatty(STDOUT_FILENO) && system("clear") == 0;
    if (!is_cleared && game->calls.size > 0)
        putchar('\n');
    classic_screen(game, screen);
    return show(screen);
}

/* Returns 0 if the screen could not be written. */
static int play(ClassicGame *game)
{
    int is_shown = show_screen(game);
    while (is_shown && !classic_has_won(game)) {
        int key = getchar();
        ClassicAction action = key == EOF ? CLASSIC_QUIT : classic_press(game, (unsigned char)key);
        if (action == CLASSIC_QUIT)
            return show("\n");
        if (action == CLASSIC_CALLED)
            is_shown = show_screen(game);
    }
    return is_shown;
}

int main(int argc, char *argv[])
{
    uint32_t seed;
    Card card;
    ClassicGame game;
    if (argc != 3) {
        complain("Usage: ", argc > 0 ? base_name(argv[0]) : "A2", " seed cardFile");
        return STATUS_USAGE;
    }
    if (!classic_parse_seed(argv[1], strlen(argv[1]), &seed)) {
        complain("Expected integer seed, but got ", argv[1], "");
        return STATUS_BAD_SEED;
    }
    int status = load_card(argv[2], &card);
    if (status != STATUS_OK)
        return status;
    if (!classic_start(&game, seed, &card)) {
        complain("", base_name(argv[0]), ": out of memory");
        return STATUS_NO_MEMORY;
    }
    if (!play(&game)) {
        if (errno != EPIPE)
            fprintf(stderr, "cannot write the output: %s\n", strerror(errno));
        status = STATUS_CANNOT_WRITE;
    }
    classic_end(&game);
    return status;
}
