// The integer products that layers are made of. Only the network's kernel includes this.
#pragma once

#include "eval/layers.h"
#include "simd/isa.h"
#include "simd/vectors.h"

namespace bf::BF_KERNEL {

using Shorts = Vector<std::int16_t>;
using Unsigneds = Vector<std::uint16_t>;
inline constexpr int kShorts = kLanes<std::int16_t>;

BF_INLINE std::int16_t clip(std::int32_t value, std::int32_t lowest = 0,
                            std::int32_t highest = kMaxActivation) {
    return static_cast<std::int16_t>(value < lowest ? lowest : value > highest ? highest : value);
}

template <class V>
BF_INLINE V clip_lanes(V values) {
    const V zero{};
    V limit = zero + static_cast<std::int16_t>(kMaxActivation);
    pin(limit);  // Or GCC turns the minimum into a comparison and a blend.
    const V positive = values > zero ? values : zero;
    return positive < limit ? positive : limit;
}

// The products divided by 2^15, and rounded.
BF_INLINE Shorts high_products(Shorts a, Shorts b) {
#if BF_VECTOR_BYTES == 64
    return (Shorts)_mm512_mulhrs_epi16((__m512i)a, (__m512i)b);
#elif BF_VECTOR_BYTES == 32
    return (Shorts)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
#elif BF_VECTOR_BYTES == 16
    return (Shorts)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
#else
    return static_cast<Shorts>((a * b + (1 << 14)) >> 15);
#endif
}

template <int kLength>
BF_INLINE std::int32_t dot(const std::int16_t* a, const std::int16_t* b) {
    std::int32_t sum = 0;
    for (int i = 0; i < kLength; ++i) sum += a[i] * b[i];
    return sum;
}

#if BF_VECTOR_BYTES >= 32
using Ints = Vector<std::int32_t>;

// The sums of neighbouring products.
BF_INLINE Ints paired_products(Ints a, Ints b) {
#if BF_VECTOR_BYTES == 64
    return (Ints)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#else
    return (Ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#endif
}

// The sums of the lanes of four vectors.
BF_INLINE __m128i totals(const Ints (&parts)[4]) {
#if BF_VECTOR_BYTES == 64
    const auto pair = [](Ints a, Ints b) BF_LAMBDA {
        return (__m512i)((Ints)_mm512_maskz_unpacklo_epi32(0xFFFF, (__m512i)a, (__m512i)b) +
                         (Ints)_mm512_maskz_unpackhi_epi32(0xFFFF, (__m512i)a, (__m512i)b));
    };
    const __m512i first = pair(parts[0], parts[1]);
    const __m512i second = pair(parts[2], parts[3]);
    const __m512i quarters = _mm512_add_epi32(_mm512_maskz_unpacklo_epi64(0xFF, first, second),
                                              _mm512_maskz_unpackhi_epi64(0xFF, first, second));
    const __m256i halves = _mm256_add_epi32(_mm512_maskz_extracti64x4_epi64(0xFF, quarters, 0),
                                            _mm512_maskz_extracti64x4_epi64(0xFF, quarters, 1));
#else
    const __m256i halves =
        _mm256_hadd_epi32(_mm256_hadd_epi32((__m256i)parts[0], (__m256i)parts[1]),
                          _mm256_hadd_epi32((__m256i)parts[2], (__m256i)parts[3]));
#endif
    return _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
}
#endif

// Up to four dot products with one vector, which share the final sums across lanes. `out` needs
// room for four.
template <int kCount, int kLength>
BF_INLINE void dots(const std::int16_t (*rows)[kLength], const std::int16_t* x, std::int32_t* out) {
#if BF_VECTOR_BYTES >= 32
    static_assert(kLength % kShorts == 0);
    Ints sums[4] = {};
    for (int i = 0; i < kLength; i += kShorts) {
        unroll<kCount>([&](auto row) BF_LAMBDA {
            sums[row] += paired_products(load<Ints>(rows[row] + i), load<Ints>(x + i));
        });
    }
    store(out, totals(sums));
#else
    for (int row = 0; row < kCount; ++row) out[row] = dot<kLength>(rows[row], x);
#endif
}

template <int kCount, int kLength>
BF_INLINE void multiply(const std::int16_t (*rows)[kLength], const std::int16_t* x,
                        std::int32_t* out) {
    for (int row = 0; row + 4 <= kCount; row += 4) dots<4>(rows + row, x, out + row);
    for (int row = kCount / 4 * 4; row < kCount; ++row) out[row] = dot<kLength>(rows[row], x);
}

}  // namespace bf::BF_KERNEL
