// The integer products that layers are made of. Only network_kernel.cpp includes this.
#pragma once

#include "eval/layers.h"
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

// Four dot products with one vector, which share the final sums across lanes.
template <int kLength>
BF_INLINE void dot4(const std::int16_t (*rows)[kLength], const std::int16_t* x, std::int32_t* out) {
#if BF_VECTOR_BYTES >= 32
    __m256i sums[4] = {};
    for (int i = 0; i < kLength; i += 16) {
        unroll<4>([&](auto row) BF_LAMBDA {
            sums[row] = _mm256_add_epi32(
                sums[row], _mm256_madd_epi16(load<__m256i>(rows[row] + i), load<__m256i>(x + i)));
        });
    }
    const __m256i all =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    store(out, _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1)));
#else
    for (int row = 0; row < 4; ++row) out[row] = dot<kLength>(rows[row], x);
#endif
}

template <int kCount, int kLength>
BF_INLINE void multiply(const std::int16_t (*rows)[kLength], const std::int16_t* x,
                        std::int32_t* out) {
    for (int row = 0; row + 4 <= kCount; row += 4) dot4(rows + row, x, out + row);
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
using Ints = Vector<std::int32_t>;

// The sums of neighbouring products.
BF_INLINE Ints paired_products(Ints a, Ints b) {
#if BF_VECTOR_BYTES == 64
    return (Ints)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#else
    return (Ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#endif
}

// The lanes of `low` and then of `high`, plus `added`. Narrowing and adding both saturate.
BF_INLINE Shorts narrow_and_add(Ints low, Ints high, Shorts added) {
#if BF_VECTOR_BYTES == 64
    const __m512i packed = _mm512_packs_epi32((__m512i)low, (__m512i)high);
    const __m512i order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
    return (Shorts)_mm512_adds_epi16(_mm512_maskz_permutexvar_epi64(0xFF, order, packed),
                                     (__m512i)added);
#else
    const __m256i packed = _mm256_packs_epi32((__m256i)low, (__m256i)high);
    return (Shorts)_mm256_adds_epi16(_mm256_permute4x64_epi64(packed, 0b11011000), (__m256i)added);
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
// Saturates each lane to a byte and adds kByteInputOffset. Each pair of bytes comes twice, so that
// a plain 32-bit load spreads it over a vector.
BF_INLINE Shorts doubled_bytes(Shorts values) {
    constexpr auto kOffsets = static_cast<std::int16_t>(kByteInputOffset * 0x101);
#if BF_VECTOR_BYTES == 64
    const __m512i packed = _mm512_packs_epi16((__m512i)values, (__m512i)values);
    return (Shorts)_mm512_unpacklo_epi16(packed, packed) ^ kOffsets;
#else
    const __m256i packed = _mm256_packs_epi16((__m256i)values, (__m256i)values);
    return (Shorts)_mm256_unpacklo_epi16(packed, packed) ^ kOffsets;
#endif
}

// The sums of neighbouring products of unsigned and signed bytes.
BF_INLINE Unsigneds byte_products(Ints inputs, Ints weights) {
#if BF_VECTOR_BYTES == 64
    return (Unsigneds)_mm512_maddubs_epi16((__m512i)inputs, (__m512i)weights);
#else
    return (Unsigneds)_mm256_maddubs_epi16((__m256i)inputs, (__m256i)weights);
#endif
}
#endif

// As mix_channels, in 8 bits: twice as many products fit a register.
template <int kInputBits, int kInputs>
BF_NOINLINE void mix_bytes(const Paired<kInputs>& paired, const std::int16_t* bias, int squares,
                           Rows<const std::int16_t> in, Rows<const std::int16_t> kept,
                           Rows<std::int16_t> out) {
    constexpr int kShift = kByteInputBits + kByteWeightBits - kWeightBits;
    constexpr int kDropped = kInputBits - kByteInputBits;
#if BF_VECTOR_BYTES >= 32
    constexpr int kTile = 4;
    constexpr int kParts = kDeep / kShorts;
    alignas(64) std::int16_t inputs[kMostSquares][kInputs];
    const Shorts scale = Shorts{} + std::int16_t{1 << (15 - kDropped)};
    for (int i = 0; i < (squares + kTile - 1) / kTile * kTile; ++i) {
        for (int c = 0; c < kInputs; c += kShorts) {
            store(inputs[i] + c, doubled_bytes(high_products(load<Shorts>(in[i] + c), scale)));
        }
    }
    for (int first = 0; first < squares; first += kTile) {
        Unsigneds sums[kTile][kParts];
        unroll<kTile * kParts>([&](auto k) BF_LAMBDA {
            sums[k / kParts][k % kParts] = load<Unsigneds>(paired.offsets + k % kParts * kShorts);
        });
#pragma GCC unroll 4
        for (int pair = 0; pair < kInputs / 2; ++pair) {
            Ints parts[kParts];
            unroll<kParts>([&](auto p) BF_LAMBDA {
                parts[p] = load<Ints>(paired.bytes[pair][p * kShorts]);
                pin(parts[p]);
            });
            unroll<kTile>([&](auto i) BF_LAMBDA {
                const Ints input = Ints{} + load<std::int32_t>(inputs[first + i] + 2 * pair);
                unroll<kParts>([&](auto p) BF_LAMBDA {
                    sums[i][p] += byte_products(input, parts[p]);
                    pin(sums[i][p]);
                });
            });
        }
        unroll<kTile * kParts>([&](auto k) BF_LAMBDA {
            constexpr int kAt = k % kParts * kShorts;
            const int square = first + k / kParts;
            const Shorts sum = ((Shorts)sums[k / kParts][k % kParts] >> kShift) +
                               load<Shorts>(bias + kAt) + load<Shorts>(kept[square] + kAt);
            store(out[square] + kAt, clip_lanes(sum));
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
        for (int c = 0; c < kInputs; c += 2) {
            for (int o = 0; o < kDeep; ++o) {
                const std::int8_t* two = paired.bytes[c / 2][o];
                sums[o] = static_cast<std::int16_t>(sums[o] + two[0] * inputs[c] +
                                                    two[1] * inputs[c + 1]);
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
    if (bytewise) return mix_bytes<kInputBits>(paired, bias, squares, in, kept, out);
    mix_channels<kInputBits>(weights, paired, bias, squares, in, kept, out);
}

}  // namespace bf::BF_KERNEL
