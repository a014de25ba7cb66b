/* A card that parses must be, byte for byte, one that the specification allows. */
#include "card.h"
#include "expect.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const char *text, size_t length)
{
    Card card;
    CardError error;
    if (!card_parse(text, length, &card, &error)) {
        EXPECT(error.line >= 1 && error.line <= 6 && error.column >= 1 && error.column <= 5);
        for (const char *byte = error.cause; *byte; byte++)
            EXPECT(*byte >= ' ' && *byte <= '~');
        return 0;
    }
    EXPECT(length < CARD_READ_LIMIT);
    size_t at = memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (int cell = 0; cell < 25; cell++) {
        int number = card.cells[cell];
        EXPECT(cell == 12 ? number == 0 : number > 0 && (number - 1) / 15 == cell % 5);
        EXPECT(card_cells_with(&card, number) == 1u << cell);
        EXPECT(text[at] == '0' + number / 10 && text[at + 1] == '0' + number % 10);
        at += 2;
        if (cell == 24 && at == length)
            break;
        at += cell % 5 == 4 && text[at] == '\r';
        EXPECT(text[at++] == (cell % 5 == 4 ? '\n' : ' '));
    }
    EXPECT(at == length);
    return 0;
}
