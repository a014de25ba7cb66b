/* Uses every function of the list ADT. Build it with:
 *     gcc -o driver example_driver.c list.c */
#include "list.h"

#include <stdio.h>

int main(void)
{
    List list;
    if (!INITIALIZE(3, &list))
        return 1;

    ADD(22, &list);
    ADD(55, &list);
    ADD(1, &list);
    printf("ADD to a full list: %d\n", ADD(9, &list));
    printf("CHECK 55: %d\n", CHECK(55, &list));
    printf("CHECK 9: %d\n", CHECK(9, &list));
    PRINT(&list);
    PRINT_PLAIN(&list);

    FREE(&list);
    return 0;
}
