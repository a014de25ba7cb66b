/* Reading a card. */
#include "card.h"

#include <ctype.h>
#include <string.h>

static int is_at_end(const CardReader *reader)
{
    return reader->offset == reader->length;
}

static int accept_text(CardReader *reader, const char *expected)
{
    size_t length = strlen(expected);
    if (reader->length - reader->offset < length ||
        memcmp(reader->text + reader->offset, expected, length) != 0)
        return 0;
    reader->offset += length;
    return 1;
}

/* Appends the next character to `number`, if it is a digit. */
static int accept_digit(CardReader *reader, int *number)
{
    if (is_at_end(reader) || !isdigit((unsigned char)reader->text[reader->offset]))
        return 0;
    *number = *number * 10 + (reader->text[reader->offset++] - '0');
    return 1;
}

static CardFault check_number(const Card *card, int cell)
{
    int number = card->cells[cell];
    int lowest = cell % CARD_SIDE * BALLS_PER_COLUMN + 1;
    if (cell == CARD_CENTRE)
        return number == CARD_FREE ? CARD_OK : CARD_CENTRE_NOT_FREE;
    if (number < lowest || number >= lowest + BALLS_PER_COLUMN)
        return CARD_OUT_OF_RANGE;
    for (int above = cell - CARD_SIDE; above >= 0; above -= CARD_SIDE)
        if (card->cells[above] == number)
            return CARD_REPEATED_NUMBER;
    return CARD_OK;
}

static CardFault parse_cell(CardReader *reader, Card *card)
{
    int column = reader->cell % CARD_SIDE;
    int number = 0;
    if (column > 0 && !accept_text(reader, " "))
        return CARD_EXPECTED_SPACE;
    if (!accept_digit(reader, &number))
        return CARD_EXPECTED_NUMBER;
    if (!accept_digit(reader, &number) || accept_digit(reader, &number))
        return CARD_NOT_TWO_DIGITS;

    card->cells[reader->cell] = number;
    CardFault fault = check_number(card, reader->cell);
    if (fault != CARD_OK || column < CARD_LAST || is_at_end(reader))
        return fault;
    int has_line_end = accept_text(reader, "\n") || accept_text(reader, "\r\n");
    return has_line_end ? CARD_OK : CARD_EXPECTED_LINE_END;
}

/* The reader's `offset` and `cell` start at 0, and stop at the first fault. */
CardFault card_parse(CardReader *reader, Card *card)
{
    const char *byte_order_mark = "\xEF\xBB\xBF"; /* some editors add it unseen */
    accept_text(reader, byte_order_mark);
    for (; reader->cell < CARD_CELLS; reader->cell++) {
        CardFault fault = parse_cell(reader, card);
        if (fault != CARD_OK)
            return fault;
    }
    return is_at_end(reader) ? CARD_OK : CARD_EXTRA_LINE;
}
