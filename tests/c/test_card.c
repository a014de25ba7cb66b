#include "card.h"
#include "expect.h"

#include <string.h>

/* Parses from a buffer of exactly `length`, so the sanitiser sees any overrun. */
static int parses(const char *text, size_t length, Card *card)
{
    char *copy = malloc(length + !length);
    memcpy(copy, text, length);
    CardReader reader = {.text = copy, .length = length};
    int is_good = card_parse(&reader, card) == CARD_OK;
    EXPECT(reader.offset <= length && reader.cell <= 25);
    free(copy);
    return is_good;
}

static void only_the_final_newline_may_be_cut(void)
{
    Card card;
    for (size_t length = 0; length <= 75; length++)
        EXPECT(parses(SPEC_CARD, length, &card) == (length >= 74));
    EXPECT(card.cells[0] == 12 && card.cells[12] == 0 && card.cells[24] == 67);
}

static void no_space_or_newline_may_be_another_byte(void)
{
    Card card;
    for (size_t at = 2; at < 75; at += 3)
        for (int byte = 0; byte < 256; byte++) {
            char text[] = SPEC_CARD;
            text[at] = (char)byte;
            EXPECT(parses(text, 75, &card) == (byte == SPEC_CARD[at]));
        }
}

static void each_cell_takes_its_own_number_and_its_columns_unused_ones(void)
{
    Card card;
    for (int cell = 0; cell < 25; cell++) {
        int accepted = 0;
        for (int number = 0; number < 100; number++) {
            char text[] = SPEC_CARD;
            text[cell * 3] = (char)('0' + number / 10);
            text[cell * 3 + 1] = (char)('0' + number % 10);
            accepted += parses(text, 75, &card);
        }
        EXPECT(accepted == (cell == 12 ? 1 : cell % 5 == 2 ? 12 : 11));
    }
}

static void a_fault_has_a_kind_and_a_place(void)
{
    Card card;
    CardReader reader = {.text = "12 23 42 55 74\n04 23 34", .length = 23};
    EXPECT(card_parse(&reader, &card) == CARD_REPEATED_NUMBER);
    EXPECT(reader.cell == 6 && reader.offset == 20);
}

int main(void)
{
    a_fault_has_a_kind_and_a_place();
    only_the_final_newline_may_be_cut();
    no_space_or_newline_may_be_another_byte();
    each_cell_takes_its_own_number_and_its_columns_unused_ones();
    return 0;
}
