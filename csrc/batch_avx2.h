/* The AVX2 path of batch.c. Call the others only if avx2_pack returned 1. */
#ifndef BATCH_AVX2_H
#define BATCH_AVX2_H

#include "batch.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define HAS_AVX2_PATH 1

/* Times are bytes on this path, so every call must come before this. */
enum { AVX2_NEVER = 255 };

int avx2_pack(Batch *batch, uint8_t *buffer);
void avx2_win_times(const Batch *batch, const CallTime *called_at, CallTime *won_at);
FirstWin avx2_first_win(const Batch *batch, const CallTime *called_at, uint8_t *scratch);

#endif
#endif
