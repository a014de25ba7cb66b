#include "classic.h"
#include "expect.h"
#include "win.h"

static void every_completed_shape_is_reported(void)
{
    const CellMask shapes[] = {0x3, 0x6, 0xC};
    CellMask completed[3];
    EXPECT(win_check(0x5, shapes, 3, completed) == 0);
    EXPECT(win_check(0xE, shapes, 3, completed) == 2);
    EXPECT(completed[0] == 0x6 && completed[1] == 0xC);
}

static void expect_same_verdict(CellMask marked)
{
    const CellMask row = 0x1F, column = 0x108421, corners = 0x1100011;
    CellMask shapes[2 * CARD_SIDE + 1] = {corners}, completed[2 * CARD_SIDE + 1];
    for (int line = 0; line < CARD_SIDE; line++) {
        shapes[1 + line] = row << (line * CARD_SIDE);
        shapes[1 + CARD_SIDE + line] = column << line;
    }
    Card card;
    CardReader reader = {.text = SPEC_CARD, .length = 75};
    Game game;
    EXPECT(card_parse(&reader, &card) == CARD_OK && game_start(&game, 1, &card));
    for (int cell = 0; cell < CARD_CELLS; cell++)
        if (marked >> cell & 1 && cell != CARD_CENTRE)
            ADD(card.cells[cell], &game.calls);
    size_t wins = win_check(marked | 1u << CARD_CENTRE, shapes, 2 * CARD_SIDE + 1, completed);
    EXPECT(game_is_won(&game) == (wins > 0));
    game_end(&game);
}

/* Every set of up to five marks, which is every least win and near miss, and a spread of others. */
static void the_games_own_check_agrees_with_win_check(void)
{
    for (CellMask marked = 0; marked < 1u << CARD_CELLS; marked++) {
        CellMask beyond_five = marked;
        for (int mark = 0; mark < CARD_SIDE && beyond_five; mark++)
            beyond_five &= beyond_five - 1;
        if (!beyond_five || marked % 1009 == 0)
            expect_same_verdict(marked);
    }
}

static void seeds_wrap_and_stop_at_their_length(void)
{
    uint32_t seed;
    EXPECT(game_parse_seed("-1", 2, &seed) && seed == 4294967295u);
    EXPECT(game_parse_seed("4294967297", 10, &seed) && seed == 1);
    EXPECT(game_parse_seed("12x", 2, &seed) && seed == 12);
    EXPECT(!game_parse_seed(NULL, 0, &seed) && !game_parse_seed("-1", 1, &seed));
}

static void calls_stop_at_the_win(void)
{
    Card card;
    CardReader reader = {.text = SPEC_CARD, .length = 75};
    Game game;
    EXPECT(card_parse(&reader, &card) == CARD_OK && game_start(&game, 1063, &card));
    for (int call = 1; call <= 47; call++) {
        EXPECT(!game_is_won(&game));
        EXPECT(game_press(&game, 'x') == GAME_CALLED && game_show(&game));
    }
    EXPECT(game_is_won(&game) && game_press(&game, 'x') == GAME_IGNORED);
    game_end(&game);
}

static void every_ball_is_called_once(void)
{
    List calls;
    EXPECT(INITIALIZE(75, &calls));
    for (int call = 1; call <= 75; call++)
        game_call_ball(&calls);
    for (int ball = 1; ball <= 75; ball++)
        EXPECT(CHECK(ball, &calls));
    FREE(&calls);
}

int main(void)
{
    every_completed_shape_is_reported();
    the_games_own_check_agrees_with_win_check();
    seeds_wrap_and_stop_at_their_length();
    calls_stop_at_the_win();
    every_ball_is_called_once();
    return 0;
}
