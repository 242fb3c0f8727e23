// Mixes the channels of every square, in 16 bits or in 8. Only network_kernel.cpp includes this.
#pragma once

#include "eval/products.h"

namespace bf::BF_KERNEL {

inline constexpr int kBankParts = kBank / kShorts;

// One bank to fill. For each square, out = clip(weights * in + bias + kept); `out` may be `kept`.
struct Bank {
    const Mixer* weights;
    Rows<const std::int16_t> rows;  // The same weights, as they are stored.
    const std::int16_t* bias;
    Rows<const std::int16_t> kept;
    Rows<std::int16_t> out;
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

template <int kInputs>
BF_NOINLINE void mix_channels(int squares, Rows<const std::int16_t> in, int shift, Bank bank) {
#if BF_VECTOR_BYTES >= 32
    constexpr int kInts = kLanes<std::int32_t>;
    constexpr int kParts = kBank / kInts;
    for (int first = 0; first < squares; first += 2) {
        Ints sums[2][kParts] = {};
        for (int pair = 0; pair < kInputs / 2; ++pair) {
            const Ints inputs[2] = {Ints{} + load<std::int32_t>(in[first] + 2 * pair),
                                    Ints{} + load<std::int32_t>(in[first + 1] + 2 * pair)};
            unroll<kParts>([&](auto p) BF_LAMBDA {
                auto part = load<Shorts>(bank.weights->pairs[pair][kInts * p]);
                pin(part);
                unroll<2>([&](auto i) BF_LAMBDA {
                    sums[i][p] += paired_products(part, (Shorts)inputs[i]);
                    pin(sums[i][p]);
                });
            });
        }
        unroll<kParts>([&](auto k) BF_LAMBDA {
            constexpr int kPart = k / 2 * 2;
            const int square = first + k % 2;
            const Shorts sum =
                narrow_and_add(sums[k % 2][kPart] >> shift, sums[k % 2][kPart + 1] >> shift,
                               load<Shorts>(bank.bias + kInts * kPart) +
                                   load<Shorts>(bank.kept[square] + kInts * kPart));
            store(bank.out[square] + kInts * kPart, clip_lanes(sum));
        });
    }
#else
    for (int i = 0; i < squares; ++i) {
        std::int32_t sums[kBank];
        multiply(bank.rows, kBank, in[i], sums);
        for (int c = 0; c < kBank; ++c) {
            bank.out[i][c] = clip((sums[c] >> shift) + bank.bias[c] + bank.kept[i][c]);
        }
    }
#endif
}

// Sums of byte products have this many more bits than a channel.
inline constexpr int kByteShift = kByteInputBits + kByteWeightBits - kWeightBits;

// Puts one bank of a square, which has kBits, at index `at` of the inputs for mix_bytes.
template <int kBits>
BF_INLINE void store_rounded(std::int16_t* inputs, int at, const Shorts (&bank)[kBankParts]) {
    const Shorts scale = Shorts{} + std::int16_t{1 << (15 - kBits + kByteInputBits)};
#if BF_VECTOR_BYTES >= 32
#if BF_VECTOR_BYTES == 64
    const __m256i bytes = _mm512_maskz_cvtsepi16_epi8(~0U, (__m512i)high_products(bank[0], scale));
#else
    const auto bytes = _mm256_packs_epi16((__m256i)high_products(bank[0], scale),
                                          (__m256i)high_products(bank[1], scale));
#endif
    store(reinterpret_cast<std::uint8_t*>(inputs) + at,
          _mm256_xor_si256(bytes, _mm256_set1_epi8(static_cast<char>(kByteInputOffset))));
#elif defined(__wasm_relaxed_simd__)
    for (int p = 0; p < kBankParts; p += 2) {
        store(reinterpret_cast<std::int8_t*>(inputs) + at + p * kShorts,
              wasm_i8x16_narrow_i16x8((v128_t)high_products(bank[p], scale),
                                      (v128_t)high_products(bank[p + 1], scale)));
    }
#else
    for (int p = 0; p < kBankParts; ++p) {
        store(inputs + at + p * kShorts,
              clip_lanes(high_products(bank[p], scale), -kByteInputOffset, kByteInputOffset - 1));
    }
#endif
}

#if BF_VECTOR_BYTES >= 32
// Where store_rounded puts a channel. AVX2 swaps the two middle quarters of each bank.
constexpr int byte_of(int channel) {
    const int quarter = channel % kBank / 8;
    return BF_VECTOR_BYTES == 32 && (quarter == 1 || quarter == 2) ? channel ^ 24 : channel;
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

// The last 16 bits of each output, from such sums over the two halves of a Mixer's table.
template <bool kVnni>
BF_INLINE Unsigneds wrapped(Ints first, Ints second) {
    const auto a = (Unsigneds)first;
    const auto b = (Unsigneds)second;
    return [&]<int... kLane>(std::integer_sequence<int, kLane...>) BF_LAMBDA {
        if constexpr (kVnni) {
            return window<0>(a, b,
                             std::integer_sequence<int, kLane + kLane % 2 * (kShorts - 1)...>{});
        } else {
            return a + window<0>(b, b, std::integer_sequence<int, (kLane ^ 1)...>{});
        }
    }(std::make_integer_sequence<int, kShorts>{});
}

// Eight sums are under way at a time: for kByteTile squares, with kByteParts vectors each.
inline constexpr int kByteParts = kBank / kLanes<std::int32_t>;
inline constexpr int kByteTile = 8 / kByteParts;

template <bool kVnni, int kInputs>
BF_NOINLINE void multiply_bytes(int squares, const std::uint8_t* inputs, Bank bank) {
    const auto& table = kVnni ? bank.weights->fours : bank.weights->crossed;
    const auto weights = [&](int c, int part) BF_LAMBDA {
        return load<Ints>(table[c / 4][part % 2][part / 2 * kShorts / 2]);
    };
    Unsigneds biases[kBankParts];
    for (int p = 0; p < kBankParts; ++p) {
        biases[p] = load<Unsigneds>(bank.weights->offsets + p * kShorts) +
                    (load<Unsigneds>(bank.bias + p * kShorts) << kByteShift);
    }
    // With AVX-512, the weights of a single bank can all stay in registers.
    constexpr int kHeld = BF_VECTOR_BYTES == 64 && kInputs == kBank ? kInputs / 4 * kByteParts : 0;
    Ints held[kHeld + 1];
    unroll<kHeld>([&](auto k) BF_LAMBDA { held[k] = weights(k / kByteParts * 4, k % kByteParts); });
    for (int first = 0; first < squares; first += kByteTile) {
        Ints sums[kByteTile][kByteParts] = {};
#pragma GCC unroll 16
        for (int c = 0; c < kInputs; c += 4) {
            Ints parts[kByteParts];
            unroll<kByteParts>([&](auto p) BF_LAMBDA {
                parts[p] = kHeld > 0 ? held[c / 4 * kByteParts + p] : weights(c, p);
                if (kHeld == 0) pin(parts[p]);
            });
            unroll<kByteTile>([&](auto i) BF_LAMBDA {
                const Ints input =
                    Ints{} + load<std::int32_t>(inputs + (first + i) * kInputs + byte_of(c));
                unroll<kByteParts>([&](auto p) BF_LAMBDA {
                    sums[i][p] = add_byte_products<kVnni>(sums[i][p], input, parts[p]);
                });
            });
        }
        unroll<kByteTile * kByteParts / 2>([&](auto k) BF_LAMBDA {
            constexpr int kSquare = 2 * k / kByteParts;
            constexpr int kPart = 2 * k % kByteParts;
            constexpr int kAt = kPart / 2 * kShorts;
            const Unsigneds total =
                wrapped<kVnni>(sums[kSquare][kPart], sums[kSquare][kPart + 1]) + biases[kPart / 2];
            const Shorts sum =
                ((Shorts)total >> kByteShift) + load<Shorts>(bank.kept[first + kSquare] + kAt);
            store(bank.out[first + kSquare] + kAt, clip_lanes(sum));
        });
    }
}
#elif defined(__wasm_relaxed_simd__)
BF_INLINE Unsigneds byte_products(Shorts inputs, Shorts weights) {
    return (Unsigneds)wasm_i16x8_relaxed_dot_i8x16_i7x16((v128_t)inputs, (v128_t)weights);
}

template <int kInputs, int kTile>
BF_INLINE void add_products(Unsigneds (&sums)[kTile][kBankParts], const std::int16_t* inputs,
                            int first, const Mixer& mixer) {
    const auto* bytes = reinterpret_cast<const std::int8_t*>(inputs) + first * kInputs;
    for (int i = 0; i < kTile; ++i) {
        // What raising the weights adds to every output.
        Unsigneds excess = {};
        for (int c = 0; c < kInputs; c += BF_VECTOR_BYTES) {
            excess += byte_products(load<Shorts>(bytes + i * kInputs + c),
                                    (Shorts)wasm_i8x16_const_splat(kMaxByteWeight));
        }
        excess += __builtin_shufflevector(excess, excess, 4, 5, 6, 7, 0, 1, 2, 3);
        excess += __builtin_shufflevector(excess, excess, 2, 3, 0, 1, 6, 7, 4, 5);
        excess += __builtin_shufflevector(excess, excess, 1, 0, 3, 2, 5, 4, 7, 6);
        for (Unsigneds& sum : sums[i]) sum -= excess;
    }
    for (const Mixer::Raised& raised : mixer.raised) {
        unroll<kTile>([&](auto i) BF_LAMBDA {
            const Shorts two = Shorts{} + load<std::int16_t>(bytes + i * kInputs + raised.input);
            for (int p = 0; p < kBankParts; ++p)
                sums[i][p] += byte_products(two, load<Shorts>(raised.weights[p * kShorts]));
        });
    }
}
#else
// Adds the products of kTile squares, from `first` on.
template <int kInputs, int kTile>
BF_INLINE void add_products(Unsigneds (&sums)[kTile][kBankParts], const std::int16_t* inputs,
                            int first, const Mixer& mixer) {
    for (int c = 0; c < kInputs; ++c) {
        unroll<kTile>([&](auto i) BF_LAMBDA {
            const Shorts input = Shorts{} + inputs[(first + i) * kInputs + c];
            for (int p = 0; p < kBankParts; ++p)
                sums[i][p] += (Unsigneds)(load<Shorts>(mixer.columns[c] + p * kShorts) * input);
        });
    }
}
#endif

// As mix_channels, in 8 bits: twice as many products fit a register.
template <int kInputs>
BF_NOINLINE void mix_bytes(int squares, const std::int16_t* inputs, Bank bank) {
#if BF_VECTOR_BYTES >= 32
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(inputs);
#if BF_VECTOR_BYTES == 64
    if (has_vnni()) return multiply_bytes<true, kInputs>(squares, bytes, bank);
#endif
    multiply_bytes<false, kInputs>(squares, bytes, bank);
#else
    constexpr int kTile = BF_VECTOR_BYTES ? 2 : 1;
    for (int first = 0; first < squares; first += kTile) {
        Unsigneds sums[kTile][kBankParts];
        for (int k = 0; k < kTile * kBankParts; ++k) {
            sums[k / kBankParts][k % kBankParts] = static_cast<Unsigneds>(
                load<Unsigneds>(bank.bias + k % kBankParts * kShorts) << kByteShift);
        }
        add_products<kInputs>(sums, inputs, first, *bank.weights);
        for (int k = 0; k < kTile * kBankParts; ++k) {
            const int square = first + k / kBankParts;
            const int at = k % kBankParts * kShorts;
            const auto sum =
                static_cast<Shorts>(((Shorts)sums[k / kBankParts][k % kBankParts] >> kByteShift) +
                                    load<Shorts>(bank.kept[square] + at));
            store(bank.out[square] + at, clip_lanes(sum));
        }
    }
#endif
}

}  // namespace bf::BF_KERNEL
