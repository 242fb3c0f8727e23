// A Bitboard in vector registers, for a board of kSize by kSize squares.
#pragma once

#include "rules/bitboard.h"
#include "simd/vectors.h"

namespace bf::BF_KERNEL {

template <int kSize>
struct Plane {
    static constexpr int kStride = kSize + 1;
    static constexpr int kWords = (kStride * kStride + 63) / 64;
    static constexpr int kWidth =
        kWords <= 4 && kLanes<std::uint64_t> > 4 ? 4 : kLanes<std::uint64_t>;
    static constexpr int kParts = (kWords + kWidth - 1) / kWidth;
    using Part = Vector<std::uint64_t, kWidth>;

    Part parts[kParts];

    template <class Make>
    static BF_INLINE Plane build(Make make) {
        Plane result;
        for (int i = 0; i < kParts; ++i) result.parts[i] = make(i);
        return result;
    }
    static BF_INLINE Plane from(const Bitboard& board) {
        return build([&](int i) BF_LAMBDA { return load<Part>(&board.words[i * kWidth]); });
    }
    [[nodiscard]] BF_INLINE Bitboard bitboard() const {
        Bitboard board{};
        for (int i = 0; i < kParts; ++i) store(&board.words[i * kWidth], parts[i]);
        return board;
    }
    [[nodiscard]] BF_INLINE std::uint64_t word(int index) const {
        return load<std::uint64_t>(reinterpret_cast<const char*>(parts) + 8 * index);
    }

    BF_INLINE Plane operator&(const Plane& other) const {
        return build([&](int i) BF_LAMBDA { return parts[i] & other.parts[i]; });
    }
    BF_INLINE Plane operator|(const Plane& other) const {
        return build([&](int i) BF_LAMBDA { return parts[i] | other.parts[i]; });
    }
    BF_INLINE Plane operator^(const Plane& other) const {
        return build([&](int i) BF_LAMBDA { return parts[i] ^ other.parts[i]; });
    }
    BF_INLINE Plane operator~() const {
        return build([&](int i) BF_LAMBDA { return ~parts[i]; });
    }
    BF_INLINE void operator|=(const Plane& other) { *this = *this | other; }

    // These two shift within each word.
    BF_INLINE Plane operator<<(int bits) const {
        return build([&](int i) BF_LAMBDA { return parts[i] << bits; });
    }
    BF_INLINE Plane operator>>(int bits) const {
        return build([&](int i) BF_LAMBDA { return parts[i] >> bits; });
    }
    // These two move whole words, towards cell 0 and away from it.
    [[nodiscard]] BF_INLINE Plane word_down() const {
        return build([&](int i) BF_LAMBDA {
            return window<1>(parts[i], i + 1 < kParts ? parts[i + 1] : Part{},
                             std::make_integer_sequence<int, kWidth>{});
        });
    }
    [[nodiscard]] BF_INLINE Plane word_up() const {
        return build([&](int i) BF_LAMBDA {
            return window<kWidth - 1>(i > 0 ? parts[i - 1] : Part{}, parts[i],
                                      std::make_integer_sequence<int, kWidth>{});
        });
    }

    // The cells that lie `step` before or after one of these.
    [[nodiscard]] BF_INLINE Plane either_way(int step) const {
        return *this << step | word_up() >> (64 - step) | *this >> step |
               word_down() << (64 - step);
    }
    [[nodiscard]] BF_INLINE Plane corners() const { return either_way(kStride).either_way(1); }
    // These cells and their eight neighbours.
    [[nodiscard]] BF_INLINE Plane grown() const {
        const Plane tall = *this | either_way(kStride);
        return tall | tall.either_way(1);
    }

    [[nodiscard]] BF_INLINE Part tallies() const {
        Part sum{};
        for (int i = 0; i < kParts; ++i) sum += bit_tallies(parts[i]);
        return sum;
    }
    [[nodiscard]] BF_INLINE int count() const { return tally_total(tallies()); }
    // Bit i says whether word i holds a cell.
    [[nodiscard]] BF_INLINE std::uint8_t occupied_words() const {
        int empty = 0;
#if BF_VECTOR_BYTES >= 32
        constexpr int kTested = (kWords + 3) / 4 * 4;
        for (int i = 0; i < kTested; i += 4) {
            const auto four = load<__m256i>(reinterpret_cast<const char*>(parts) + 8 * i);
            empty |= _mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(four, __m256i{})) << i;
        }
#else
        constexpr int kTested = kWords;
        for (int i = 0; i < kTested; ++i) empty |= (word(i) == 0 ? 1 : 0) << i;
#endif
        return static_cast<std::uint8_t>(empty ^ ((1 << kTested) - 1));
    }
    [[nodiscard]] BF_INLINE bool any() const {
        Part all{};
        for (int i = 0; i < kParts; ++i) all |= parts[i];
#if BF_VECTOR_BYTES >= 32
        if constexpr (kWidth == 4) return _mm256_testz_si256((__m256i)all, (__m256i)all) == 0;
#endif
#if BF_VECTOR_BYTES == 64
        if constexpr (kWidth == 8) return _mm512_test_epi64_mask((__m512i)all, (__m512i)all) != 0;
#endif
#if BF_VECTOR_BYTES == 16
        return (all[0] | all[1]) != 0;
#elif !BF_VECTOR_BYTES
        return all != 0;
#endif
    }
};

}  // namespace bf::BF_KERNEL
