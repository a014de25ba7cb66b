/* Reading a card. */
#include "card.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct Scanner {
    const char *next;
    size_t remaining;
} Scanner;

static int peek(const Scanner *scanner)
{
    return scanner->remaining > 0 ? (unsigned char)*scanner->next : EOF;
}

static int accept_text(Scanner *scanner, const char *expected)
{
    size_t length = strlen(expected);
    if (scanner->remaining < length || memcmp(scanner->next, expected, length) != 0)
        return 0;
    scanner->next += length;
    scanner->remaining -= length;
    return 1;
}

static int accept_newline(Scanner *scanner)
{
    return accept_text(scanner, "\n") || accept_text(scanner, "\r\n");
}

static int accept_digit(Scanner *scanner, int *number)
{
    int byte = peek(scanner);
    if (byte < '0' || byte > '9')
        return 0;
    *number = *number * 10 + (byte - '0');
    scanner->next++;
    scanner->remaining--;
    return 1;
}

/* Records the cause and returns 0, for the caller to return in turn. */
static int reject(CardError *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    return 0;
}

static int reject_next(Scanner *scanner, const char *expected, CardError *error)
{
    int byte = peek(scanner);
    const char *found = byte == EOF               ? "the end of the file"
                        : accept_newline(scanner) ? "the end of the line"
                        : byte == ' '             ? "a space"
                        : byte == '\t'            ? "a tab"
                        : byte == '\r'            ? "a lone carriage return"
                        : byte == '\0'            ? "a NUL byte"
                                                  : NULL;
    if (found != NULL)
        return reject(error, "expected %s, found %s", expected, found);
    if (byte > ' ' && byte <= '~')
        return reject(error, "expected %s, found '%c'", expected, byte);
    return reject(error, "expected %s, found byte 0x%02X", expected, (unsigned)byte);
}

static int looks_like_utf16(Scanner scanner)
{
    if (accept_text(&scanner, "\xFF\xFE") || accept_text(&scanner, "\xFE\xFF"))
        return 1;
    const char *bytes = scanner.next;
    return scanner.remaining >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] &&
           !bytes[1] == !bytes[3];
}

static int parse_cell(Scanner *scanner, int cell, Card *card, CardError *error)
{
    int number = 0;
    if (!accept_digit(scanner, &number))
        return reject_next(scanner, "a number", error);
    if (!accept_digit(scanner, &number) || accept_digit(scanner, &number))
        return reject(error, "a number must have exactly two digits");

    int lowest = cell % CARD_SIDE * BALLS_PER_COLUMN + 1;
    int highest = lowest + BALLS_PER_COLUMN - 1;
    if (cell == CARD_CENTRE) {
        if (number != CARD_FREE)
            return reject(error, "the centre must be 00, not %02d", number);
    } else if (number < lowest || number > highest) {
        return reject(error, "%02d is not in %02d-%02d", number, lowest, highest);
    } else if (card_cells_with(card, number)) {
        return reject(error, "%02d is on the card twice", number);
    }
    card->cells[cell] = number;
    return 1;
}

int card_parse(const char *text, size_t length, Card *card, CardError *error)
{
    Scanner scanner = {text, length};
    *card = (Card){{0}};
    *error = (CardError){1, 1, ""};
    if (looks_like_utf16(scanner))
        return reject(error, "the file is UTF-16; save it as UTF-8");
    accept_text(&scanner, "\xEF\xBB\xBF");

    for (int cell = 0; cell < CARD_CELLS; cell++) {
        error->line = cell / CARD_SIDE + 1;
        error->column = cell % CARD_SIDE + 1;
        if (error->column > 1 && !accept_text(&scanner, " "))
            return reject_next(&scanner, "a space and a number", error);
        if (!parse_cell(&scanner, cell, card, error))
            return 0;
        if (error->column == CARD_SIDE && peek(&scanner) != EOF && !accept_newline(&scanner))
            return reject_next(&scanner, "the end of the line", error);
    }
    if (peek(&scanner) == EOF)
        return 1;
    *error = (CardError){CARD_SIDE + 1, 1, "a card has only five lines"};
    return 0;
}

CellMask card_cells_with(const Card *card, int number)
{
    CellMask cells = 0;
    for (int cell = 0; cell < CARD_CELLS; cell++)
        if (card->cells[cell] == number)
            cells |= (CellMask)1 << cell;
    return cells;
}
