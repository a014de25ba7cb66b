/* The generator for dealing and simulation: SplitMix64, with unbiased ranges.
 * Its state is explicit, so results are the same on every platform. */
#ifndef RNG_H
#define RNG_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t rng_next(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/* Uniform in [0, bound), by Lemire's multiply-and-reject method. */
static inline uint32_t rng_below(uint64_t *state, uint32_t bound)
{
    for (;;) {
        uint64_t product = (rng_next(state) >> 32) * bound;
        uint32_t fraction = (uint32_t)product;
        if (fraction >= bound || fraction >= (0u - bound) % bound)
            return (uint32_t)(product >> 32);
    }
}

#endif
