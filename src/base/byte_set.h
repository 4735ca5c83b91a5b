/* Searches for the bytes of a set. */
#ifndef VK_BASE_BYTE_SET_H
#define VK_BASE_BYTE_SET_H

#include "base/vectors.h"
#include "memory/memory.h"

typedef struct vk_byte_set {
    uint8_t has[256]; /* 0 or 1 */
} vk_byte_set;

/* Returns `length` if there is none. */
typedef size_t vk_set_finder(const vk_byte_set *set, const uint8_t *bytes, size_t length);

static inline size_t vk_find_in_set(const vk_byte_set *set, const uint8_t *bytes, size_t length) {
    size_t at = 0;
    while (at < length && !set->has[bytes[at]])
        at++;
    return at;
}

#ifdef VK_HAS_X86
static inline VK_AVX512 uint64_t vk_mask_of_set_avx512(const vk_byte_set *set, const uint8_t *bytes,
                                                       size_t length) {
    uint64_t wanted = _bzhi_u64(UINT64_MAX, (unsigned)vk_min(length, 64));
    __m512i text = length >= 64 ? _mm512_loadu_si512(bytes) : _mm512_maskz_loadu_epi8(wanted, bytes);
    __m512i found = _mm512_mask_blend_epi8(_mm512_movepi8_mask(text), vk_look_up_64(set->has, text),
                                           vk_look_up_64(set->has + 128, text));
    return _mm512_test_epi8_mask(found, found) & wanted;
}

static inline VK_AVX512 size_t vk_find_in_set_avx512(const vk_byte_set *set, const uint8_t *bytes,
                                                     size_t length) {
    for (size_t at = 0; at < length; at += 64) {
        uint64_t mask = vk_mask_of_set_avx512(set, bytes + at, length - at);
        if (mask)
            return at + _tzcnt_u64(mask);
    }
    return length;
}
#endif

/* A bit for each of up to 64 bytes. */
static inline uint64_t vk_mask_of_set(const vk_byte_set *set, const uint8_t *bytes, size_t length) {
#ifdef VK_HAS_X86
    if (vk_uses_avx512())
        return vk_mask_of_set_avx512(set, bytes, length);
#endif
    uint64_t mask = 0;
    for (size_t i = vk_min(length, 64); i-- > 0;)
        mask = 2 * mask + set->has[bytes[i]];
    return mask;
}

#endif
