/* The seed parser must agree with strtoull. */
#include "classic.h"
#include "expect.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t length)
{
    char *text = calloc(length + 1, 1);
    memcpy(text, bytes, length);
    size_t sign = text[0] == '+' || text[0] == '-', digits = strspn(text + sign, "0123456789");
    uint32_t seed;
    int is_seed = game_parse_seed(bytes, length, &seed);
    EXPECT(is_seed == (digits > 0 && sign + digits == length));
    if (is_seed && digits <= 19)
        EXPECT(seed == (uint32_t)strtoull(text, NULL, 10));
    free(text);
    return 0;
}
