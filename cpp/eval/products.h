// The integer products that layers are made of. Only the network's kernel includes this.
#pragma once

#include "eval/weights.h"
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

BF_INLINE Shorts clip_lanes(Shorts values, std::int16_t lowest = 0,
                            std::int16_t highest = kMaxActivation) {
    const auto floor = static_cast<Shorts>(Shorts{} + lowest);
    auto limit = static_cast<Shorts>(Shorts{} + highest);
    pin(limit);  // Or GCC turns the minimum into a comparison and a blend.
    const Shorts raised = values > floor ? values : floor;
    return raised < limit ? raised : limit;
}

// The products divided by 2^15, and rounded.
BF_INLINE Shorts high_products(Shorts a, Shorts b) {
#if BF_VECTOR_BYTES == 64
    return (Shorts)_mm512_mulhrs_epi16((__m512i)a, (__m512i)b);
#elif BF_VECTOR_BYTES == 32
    return (Shorts)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
#elif defined(__wasm_relaxed_simd__)
    // Machines may differ only if both are -32768, which no weight or scale is.
    return (Shorts)wasm_i16x8_relaxed_q15mulr((v128_t)a, (v128_t)b);
#elif defined(BF_WASM)
    return (Shorts)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)b);
#elif BF_VECTOR_BYTES == 16
    return (Shorts)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
#else
    return static_cast<Shorts>((a * b + (1 << 14)) >> 15);
#endif
}

using Ints = Vector<std::int32_t>;

// The sums of neighbouring products. A plain number has no neighbour.
BF_INLINE Ints paired_products(Shorts a, Shorts b) {
#if BF_VECTOR_BYTES == 64
    return (Ints)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif BF_VECTOR_BYTES == 32
    return (Ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(BF_WASM)
    return (Ints)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#elif BF_VECTOR_BYTES == 16
    return (Ints)vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                            vmull_high_s16((int16x8_t)a, (int16x8_t)b));
#else
    return a * b;
#endif
}

// Writes the sums of the lanes of four vectors.
BF_INLINE void store_totals(const Ints (&parts)[4], std::int32_t* out) {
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
#elif BF_VECTOR_BYTES == 32
    const __m256i halves =
        _mm256_hadd_epi32(_mm256_hadd_epi32((__m256i)parts[0], (__m256i)parts[1]),
                          _mm256_hadd_epi32((__m256i)parts[2], (__m256i)parts[3]));
#endif
#if BF_VECTOR_BYTES >= 32
    store(out, _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
#elif BF_VECTOR_BYTES == 16
    const auto pair = [](Ints a, Ints b) BF_LAMBDA {
        return window<0>(a, b, std::integer_sequence<int, 0, 2, 4, 6>{}) +
               window<1>(a, b, std::integer_sequence<int, 0, 2, 4, 6>{});
    };
    store(out, pair(pair(parts[0], parts[1]), pair(parts[2], parts[3])));
#else
    std::memcpy(out, parts, sizeof parts);
#endif
}

// Adds to each of the first kCount sums the products of `x` with one row.
template <int kCount>
BF_INLINE void add_dots(Ints (&sums)[4], Rows<const std::int16_t> rows, const std::int16_t* x,
                        int length) {
    for (int bank = 0; bank < length; bank += kBank) {
        for (int i = bank; i < bank + kBank; i += kShorts) {
            unroll<kCount>([&](auto row) BF_LAMBDA {
                sums[row] += paired_products(load<Shorts>(rows[row] + i), load<Shorts>(x + i));
            });
        }
    }
}

// The dot products of `x` with `count` rows, and with those that follow up to a multiple of four.
BF_INLINE void multiply(Rows<const std::int16_t> rows, int count, const std::int16_t* x,
                        std::int32_t* out) {
#if BF_VECTOR_BYTES >= 32
    // With a constant length, a copy of `x` stays in registers and the rows are read in order.
    unroll<kMostInputs / kBank>([&](auto banks) BF_LAMBDA {
        constexpr int kLength = (banks + 1) * kBank;
        constexpr int kParts = kLength / kShorts;
        if (rows.stride != kLength) return;
        Shorts held[kParts];
        for (int p = 0; p < kParts; ++p) held[p] = load<Shorts>(x + p * kShorts);
        for (int row = 0; row < count; row += 4) {
            const std::int16_t* four = rows.first + row * kLength;
            Ints sums[4] = {};
            unroll<4 * kParts>([&](auto k) BF_LAMBDA {
                sums[k / kParts] +=
                    paired_products(load<Shorts>(four + k * kShorts), held[k % kParts]);
            });
            store_totals(sums, out + row);
        }
    });
#else
    for (int row = 0; row < count; row += 4) {
        Ints sums[4] = {};
        add_dots<4>(sums, {rows[row], rows.stride}, x, static_cast<int>(rows.stride));
        store_totals(sums, out + row);
    }
#endif
}

}  // namespace bf::BF_KERNEL
