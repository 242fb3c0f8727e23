// Lists set bits a byte at a time, by table. A loop over the bits would spend most of its time on
// mispredicted branches.
#pragma once

#include <algorithm>

#include "simd/vectors.h"

namespace bf::BF_KERNEL {

struct SetBits {
    std::uint16_t places[256][8];
    std::uint8_t count[256];
};
inline constexpr SetBits kSetBits = [] {
    SetBits table{};
    for (int byte = 0; byte < 256; ++byte) {
        for (std::uint16_t bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1) != 0) table.places[byte][table.count[byte]++] = bit;
        }
    }
    return table;
}();

// Appends the 16-bit numbers of the set bits in byte `index` of some array, and returns the new
// end. It always writes eight entries.
template <class Entry>
BF_INLINE Entry* append_bits(Entry* end, std::uint8_t byte, int index) {
    static_assert(sizeof(Entry) == sizeof(std::uint16_t));
    constexpr int kWidth = std::min(8, kLanes<std::uint16_t>);
    using Places = Vector<std::uint16_t, kWidth>;
    const auto first = static_cast<std::uint16_t>(8 * index);
    for (int i = 0; i < 8; i += kWidth) {
        store<Places>(static_cast<void*>(end + i), load<Places>(kSetBits.places[byte] + i) + first);
    }
    return end + kSetBits.count[byte];
}

// Bit i says whether byte i holds a set bit.
BF_INLINE std::uint8_t occupied_bytes(std::uint64_t word) {
#if BF_VECTOR_BYTES >= 32
    const __m128i bytes = _mm_cvtsi64_si128(static_cast<std::int64_t>(word));
    return static_cast<std::uint8_t>(~_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, __m128i{})));
#else
    constexpr std::uint64_t kLowBits = 0x7f7f7f7f7f7f7f7f;
    const std::uint64_t top_bits = (((word & kLowBits) + kLowBits) | word) & ~kLowBits;
    return static_cast<std::uint8_t>(top_bits * 0x0002040810204081 >> 56);
#endif
}

}  // namespace bf::BF_KERNEL
