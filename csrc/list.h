/* A list of integers whose greatest size is fixed when it is initialised. */
#ifndef LIST_H
#define LIST_H

typedef struct List {
    int *items;
    int size;
    int max_size;
} List;

/* Makes `list` empty, with room for `max_size` items. Returns 1, or 0 if
 * `max_size` is negative or memory ran out; the list then has no room, but is
 * safe to use. FREE a list before initialising it again. */
int INITIALIZE(int max_size, List *list);

/* Appends `item` and returns 1. A full list is left unchanged: returns 0. */
int ADD(int item, List *list);

/* Returns 1 if `item` is on the list, else 0. */
int CHECK(int item, const List *list);

/* Prints one line of calls, such as "I22 L01". An item outside 1-75 has no
 * column, so it is printed without a letter. */
void PRINT(const List *list);

/* Prints one line of bare items, such as "22 1". */
void PRINT_PLAIN(const List *list);

/* Releases the list's memory, leaving it empty and with no room. */
void FREE(List *list);

#endif
