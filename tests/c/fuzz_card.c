/* A card that parses must be, byte for byte, one that the specification allows. */
#include "card.h"
#include "expect.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const char *text, size_t length)
{
    Card card;
    CardReader reader = {.text = text, .length = length};
    CardFault fault = card_parse(&reader, &card);
    if (fault != CARD_OK) {
        EXPECT(reader.offset <= length && reader.cell <= 25);
        EXPECT((reader.cell == 25) == (fault == CARD_EXTRA_LINE));
        return 0;
    }
    EXPECT(length < CARD_READ_LIMIT);
    size_t at = memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (int cell = 0; cell < 25; cell++) {
        int number = card.cells[cell];
        EXPECT(cell == 12 ? number == 0 : number > 0 && (number - 1) / 15 == cell % 5);
        for (int earlier = 0; earlier < cell; earlier++)
            EXPECT(card.cells[earlier] != number);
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
