#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: expected %s\n", __FILE__, __LINE__, #condition);               \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

#define SPEC_CARD "12 23 42 55 74\n04 19 34 46 72\n07 17 00 51 69\n11 30 44 56 62\n09 27 40 47 67\n"

#endif
