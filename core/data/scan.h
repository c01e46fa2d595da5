/* Finds every place of one byte in a short stretch at once. On short lines, that beats a call of
 * memchr for each. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { SCAN_BYTES = 64 };

/* Bit i is set if i < size and text[i] is the byte. SCAN_BYTES must be readable whatever the size.
 */
static inline uint64_t scan_for(const char *text, size_t size, char byte) {
    uint64_t found = 0;
#ifdef __SSE2__
    for (size_t i = 0; i < SCAN_BYTES; i += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(text + i));
        found |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte))) << i;
    }
#else
    for (size_t i = 0; i < SCAN_BYTES; i++)
        found |= (uint64_t)(text[i] == byte) << i;
#endif
    return size < SCAN_BYTES ? found & ((UINT64_C(1) << size) - 1) : found;
}
