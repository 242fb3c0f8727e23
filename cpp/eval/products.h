// The integer products that layers are made of. Only network_kernel.cpp includes this.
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

// The channels of consecutive squares.
template <class T>
struct Rows {
    T* first;
    std::ptrdiff_t stride;

    BF_INLINE T* operator[](int square) const { return first + square * stride; }
};

#if BF_VECTOR_BYTES >= 32
// x86 narrows two vectors piece by piece. This puts all of the first before the second.
#if BF_VECTOR_BYTES == 64
BF_INLINE Shorts in_order(__m512i packed) {
    const __m512i order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
    return (Shorts)_mm512_maskz_permutexvar_epi64(0xFF, order, packed);
}
#else
BF_INLINE Shorts in_order(__m256i packed) {
    return (Shorts)_mm256_permute4x64_epi64(packed, 0b11011000);
}
#endif

// The lanes of `low` and then of `high`, plus `added`. Narrowing and adding both saturate.
BF_INLINE Shorts narrow_and_add(Ints low, Ints high, Shorts added) {
#if BF_VECTOR_BYTES == 64
    const Shorts narrow = in_order(_mm512_packs_epi32((__m512i)low, (__m512i)high));
    return (Shorts)_mm512_adds_epi16((__m512i)narrow, (__m512i)added);
#else
    const Shorts narrow = in_order(_mm256_packs_epi32((__m256i)low, (__m256i)high));
    return (Shorts)_mm256_adds_epi16((__m256i)narrow, (__m256i)added);
#endif
}
#endif

// For each square, out = clip((weights * in >> kShift) + bias + kept).
template <int kShift, int kInputs>
BF_NOINLINE void mix_channels([[maybe_unused]] const std::int16_t (&weights)[kDeep][kInputs],
                              [[maybe_unused]] const Paired<kInputs>& paired,
                              const std::int16_t* bias, int squares, Rows<const std::int16_t> in,
                              Rows<const std::int16_t> kept, Rows<std::int16_t> out) {
#if BF_VECTOR_BYTES >= 32
    constexpr int kInts = kLanes<std::int32_t>;
    constexpr int kParts = kDeep / kInts;
    for (int first = 0; first < squares; first += 2) {
        Ints sums[2][kParts] = {};
        for (int pair = 0; pair < kInputs / 2; ++pair) {
            const Ints inputs[2] = {Ints{} + load<std::int32_t>(in[first] + 2 * pair),
                                    Ints{} + load<std::int32_t>(in[first + 1] + 2 * pair)};
            unroll<kParts>([&](auto p) BF_LAMBDA {
                auto part = load<Ints>(paired.shorts[pair][kInts * p]);
                pin(part);
                unroll<2>([&](auto i) BF_LAMBDA {
                    sums[i][p] += paired_products(part, inputs[i]);
                    pin(sums[i][p]);
                });
            });
        }
        unroll<kParts>([&](auto k) BF_LAMBDA {
            constexpr int kPart = k / 2 * 2;
            const int square = first + k % 2;
            const Shorts sum = narrow_and_add(
                sums[k % 2][kPart] >> kShift, sums[k % 2][kPart + 1] >> kShift,
                load<Shorts>(bias + kInts * kPart) + load<Shorts>(kept[square] + kInts * kPart));
            store(out[square] + kInts * kPart, clip_lanes(sum));
        });
    }
#else
    for (int i = 0; i < squares; ++i) {
        std::int32_t sums[kDeep];
        multiply<kDeep>(weights, in[i], sums);
        for (int c = 0; c < kDeep; ++c) {
            out[i][c] = clip((sums[c] >> kShift) + bias[c] + kept[i][c]);
        }
    }
#endif
}

#if BF_VECTOR_BYTES >= 32
// The lanes of `low` and then of `high`, saturated to bytes, plus kByteInputOffset.
BF_INLINE Shorts to_bytes(Shorts low, Shorts high) {
    constexpr auto kOffsets = static_cast<std::int16_t>(kByteInputOffset * 0x101);
#if BF_VECTOR_BYTES == 64
    return in_order(_mm512_packs_epi16((__m512i)low, (__m512i)high)) ^ kOffsets;
#else
    return in_order(_mm256_packs_epi16((__m256i)low, (__m256i)high)) ^ kOffsets;
#endif
}

// Adds to each lane four products of unsigned and signed bytes. Without VNNI, each half of the lane
// takes two of them.
template <bool kVnni>
BF_INLINE Ints add_byte_products(Ints sums, Ints inputs, Ints weights) {
#if BF_VECTOR_BYTES == 64
    if constexpr (kVnni) {
        // The intrinsic would need a kernel of its own.
        __asm__ volatile("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(inputs), "v"(weights));
        return sums;
    }
    const auto products = (Unsigneds)_mm512_maddubs_epi16((__m512i)inputs, (__m512i)weights);
#else
    const auto products = (Unsigneds)_mm256_maddubs_epi16((__m256i)inputs, (__m256i)weights);
#endif
    sums = (Ints)((Unsigneds)sums + products);
    pin(sums);
    return sums;
}

// The last 16 bits of each such sum in `low`, and then in `high`.
template <bool kVnni>
BF_INLINE Unsigneds wrapped(Ints low, Ints high) {
    const auto whole = [](Ints sums) BF_LAMBDA {
        const auto lanes = (Vector<std::uint32_t>)sums;
        return (Unsigneds)(kVnni ? lanes : lanes + (lanes >> 16));
    };
    return [&]<int... kLane>(std::integer_sequence<int, kLane...>) BF_LAMBDA {
        return window<0>(whole(low), whole(high), std::integer_sequence<int, 2 * kLane...>{});
    }(std::make_integer_sequence<int, kShorts>{});
}
#endif

// As mix_channels, in 8 bits: twice as many products fit a register.
template <int kInputBits, bool kVnni, int kInputs>
BF_NOINLINE void mix_bytes(const Paired<kInputs>& paired, const std::int16_t* bias, int squares,
                           Rows<const std::int16_t> in, Rows<const std::int16_t> kept,
                           Rows<std::int16_t> out) {
    constexpr int kShift = kByteInputBits + kByteWeightBits - kWeightBits;
    constexpr int kDropped = kInputBits - kByteInputBits;
#if BF_VECTOR_BYTES >= 32
    constexpr int kInts = kLanes<std::int32_t>;
    constexpr int kParts = kDeep / kInts;
    constexpr int kTile = 8 / kParts;
    alignas(64) std::uint8_t inputs[kMostSquares * kInputs];
    const Shorts scale = Shorts{} + std::int16_t{1 << (15 - kDropped)};
    for (int first = 0; first < squares; first += kTile) {
        const auto rounded = [&](int at) BF_LAMBDA {
            return high_products(load<Shorts>(in[first + at / kInputs] + at % kInputs), scale);
        };
        unroll<kTile * kInputs / BF_VECTOR_BYTES>([&](auto k) BF_LAMBDA {
            constexpr int kAt = k * BF_VECTOR_BYTES;
            store(inputs + first * kInputs + kAt, to_bytes(rounded(kAt), rounded(kAt + kShorts)));
        });
    }
    // With AVX-512, a block's weights can all stay in registers.
    constexpr int kHeld = BF_VECTOR_BYTES == 64 && kInputs == kDeep ? kInputs / 4 * kParts : 0;
    Ints held[kHeld + 1];
    unroll<kHeld>([&](auto k) BF_LAMBDA {
        held[k] = load<Ints>(paired.bytes[k / kParts][k % kParts * kInts]);
    });
    for (int first = 0; first < squares; first += kTile) {
        Ints sums[kTile][kParts] = {};
#pragma GCC unroll 16
        for (int c = 0; c < kInputs; c += 4) {
            Ints parts[kParts];
            unroll<kParts>([&](auto p) BF_LAMBDA {
                parts[p] = kHeld > 0 ? held[c / 4 * kParts + p]
                                     : load<Ints>(paired.bytes[c / 4][p * kInts]);
                if (kHeld == 0) pin(parts[p]);
            });
            unroll<kTile>([&](auto i) BF_LAMBDA {
                const Ints input = Ints{} + load<std::int32_t>(inputs + (first + i) * kInputs + c);
                unroll<kParts>([&](auto p) BF_LAMBDA {
                    sums[i][p] = add_byte_products<kVnni>(sums[i][p], input, parts[p]);
                });
            });
        }
        unroll<kTile * kParts / 2>([&](auto k) BF_LAMBDA {
            constexpr int kSquare = 2 * k / kParts;
            constexpr int kPart = 2 * k % kParts;
            constexpr int kAt = kPart * kInts;
            const Unsigneds total = wrapped<kVnni>(sums[kSquare][kPart], sums[kSquare][kPart + 1]) +
                                    load<Unsigneds>(paired.offsets + kAt);
            const Shorts sum = ((Shorts)total >> kShift) + load<Shorts>(bias + kAt) +
                               load<Shorts>(kept[first + kSquare] + kAt);
            store(out[first + kSquare] + kAt, clip_lanes(sum));
        });
    }
#else
    for (int i = 0; i < squares; ++i) {
        std::int16_t inputs[kInputs];
        for (int c = 0; c < kInputs; ++c) {
            inputs[c] = clip((in[i][c] + (1 << (kDropped - 1))) >> kDropped, -kByteInputOffset,
                             kByteInputOffset - 1);
        }
        std::int16_t sums[kDeep] = {};
        for (int c = 0; c < kInputs; ++c) {
            for (int o = 0; o < kDeep; ++o) {
                sums[o] = static_cast<std::int16_t>(sums[o] + paired.widened[c][o] * inputs[c]);
            }
        }
        for (int o = 0; o < kDeep; ++o)
            out[i][o] = clip((sums[o] >> kShift) + bias[o] + kept[i][o]);
    }
#endif
}

template <int kInputBits, int kInputs>
BF_INLINE void mix(bool bytewise, const std::int16_t (&weights)[kDeep][kInputs],
                   const Paired<kInputs>& paired, const std::int16_t* bias, int squares,
                   Rows<const std::int16_t> in, Rows<const std::int16_t> kept,
                   Rows<std::int16_t> out) {
    if (!bytewise) return mix_channels<kInputBits>(weights, paired, bias, squares, in, kept, out);
#if BF_VECTOR_BYTES == 64
    if (has_vnni()) return mix_bytes<kInputBits, true>(paired, bias, squares, in, kept, out);
#endif
    mix_bytes<kInputBits, false>(paired, bias, squares, in, kept, out);
}

}  // namespace bf::BF_KERNEL
