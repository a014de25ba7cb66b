#include "expect.h"
#include "list.h"

#include <limits.h>

static void holds_any_integer_until_full(void)
{
    const int items[] = {0, -1, INT_MIN, INT_MAX, 0};
    List list;
    EXPECT(INITIALIZE(5, &list) == 1);
    EXPECT(CHECK(0, &list) == 0);
    for (int i = 0; i < 5; i++)
        EXPECT(ADD(items[i], &list) == 1);
    EXPECT(ADD(7, &list) == 0);
    EXPECT(list.size == 5 && CHECK(7, &list) == 0);
    for (int i = 0; i < 5; i++)
        EXPECT(list.items[i] == items[i] && CHECK(items[i], &list) == 1);
    FREE(&list);
}

static void a_list_without_room_is_safe(void)
{
    List list;
    EXPECT(INITIALIZE(0, &list) == 1 && ADD(1, &list) == 0);
    EXPECT(INITIALIZE(-1, &list) == 0 && ADD(1, &list) == 0);
    EXPECT(INITIALIZE(1, &list) == 1 && ADD(1, &list) == 1);
    FREE(&list);
    FREE(&list);
    EXPECT(CHECK(1, &list) == 0 && ADD(1, &list) == 0);
    EXPECT(INITIALIZE(1, NULL) == 0 && ADD(1, NULL) == 0 && CHECK(1, NULL) == 0);
    FREE(NULL);
}

int main(void)
{
    holds_any_integer_until_full();
    a_list_without_room_is_safe();
    return 0;
}
