#include "list.h"

#include <stdio.h>
#include <stdlib.h>

int INITIALIZE(int max_size, List *list)
{
    if (list == NULL)
        return 0;
    *list = (List){NULL, 0, 0};
    if (max_size <= 0)
        return max_size == 0;
    list->items = calloc((size_t)max_size, sizeof *list->items);
    if (list->items == NULL)
        return 0;
    list->max_size = max_size;
    return 1;
}

int ADD(int item, List *list)
{
    if (list == NULL || list->size >= list->max_size)
        return 0;
    list->items[list->size++] = item;
    return 1;
}

int CHECK(int item, const List *list)
{
    for (int i = 0; list != NULL && i < list->size; i++)
        if (list->items[i] == item)
            return 1;
    return 0;
}

static void print_items(const List *list, int with_letters)
{
    for (int i = 0; list != NULL && i < list->size; i++) {
        int item = list->items[i];
        if (i > 0)
            putchar(' ');
        if (with_letters && item >= 1 && item <= 75)
            printf("%c%02d", "LINUX"[(item - 1) / 15], item);
        else
            printf("%d", item);
    }
    putchar('\n');
}

void PRINT(const List *list)
{
    print_items(list, 1);
}

void PRINT_PLAIN(const List *list)
{
    print_items(list, 0);
}

void FREE(List *list)
{
    if (list == NULL)
        return;
    free(list->items);
    *list = (List){NULL, 0, 0};
}
