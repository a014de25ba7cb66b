#include "classic.h"
#include "expect.h"
#include "win.h"

#include <string.h>

static void every_completed_shape_is_reported(void)
{
    const CellMask shapes[] = {0x3, 0x6, 0xC};
    CellMask completed[3];
    EXPECT(win_check(0x5, shapes, 3, completed) == 0);
    EXPECT(win_check(0xE, shapes, 3, completed) == 2);
    EXPECT(completed[0] == 0x6 && completed[1] == 0xC);
}

static void seeds_wrap_and_stop_at_their_length(void)
{
    uint32_t seed;
    EXPECT(classic_parse_seed("-1", 2, &seed) && seed == 4294967295u);
    EXPECT(classic_parse_seed("4294967297", 10, &seed) && seed == 1);
    EXPECT(classic_parse_seed("12x", 2, &seed) && seed == 12);
    EXPECT(!classic_parse_seed(NULL, 0, &seed) && !classic_parse_seed("-1", 1, &seed));
}

static void the_longest_screen_fits(void)
{
    Card card;
    CardError error;
    ClassicGame game;
    char screen[CLASSIC_SCREEN_SIZE];
    EXPECT(card_parse(SPEC_CARD, 75, &card, &error) && classic_start(&game, 1063, &card));
    for (int call = 1; call <= 75; call++) {
        EXPECT(classic_press(&game, 'x') == CLASSIC_CALLED);
        EXPECT(classic_has_won(&game) == (call >= 47));
        size_t length = classic_screen(&game, screen);
        EXPECT(length == strlen(screen));
    }
    EXPECT(classic_press(&game, 'x') == CLASSIC_IGNORED);
    for (int ball = 1; ball <= 75; ball++)
        EXPECT(CHECK(ball, &game.calls));
    classic_end(&game);
}

int main(void)
{
    every_completed_shape_is_reported();
    seeds_wrap_and_stop_at_their_length();
    the_longest_screen_fits();
    return 0;
}
