/* Everything that the core asks of a compiler beyond C99, and what serves without it. */
#ifndef COMPILER_H
#define COMPILER_H

#include <stdint.h>

#ifdef __GNUC__
/* An inlined function is compiled for its caller's instruction set. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define count_bits(bits) __builtin_popcount(bits)
#define lowest_bit(bits) __builtin_ctz(bits)
#else
#define ALWAYS_INLINE static inline

static inline int count_bits(uint32_t bits)
{
    int count = 0;
    for (; bits != 0; bits &= bits - 1)
        count++;
    return count;
}

static inline int lowest_bit(uint32_t bits)
{
    return count_bits(~bits & (bits - 1));
}
#endif

/* gcc has to be asked. clang unrolls by itself, and if asked does so instead of vectorising.
 * Under a sanitiser the copies would take most of a minute to compile. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

/* A short inner loop that must vanish, so that the loop around it can be vectorised. */
#ifdef __clang__
#define FLATTENED _Pragma("unroll")
#else
#define FLATTENED UNROLLED
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define COMPILED_FOR(features) __attribute__((target(features)))
#define PROCESSOR_HAS(feature) __builtin_cpu_supports(feature)
#else
#define COMPILED_FOR(features)
#define PROCESSOR_HAS(feature) 0
#endif

#endif
