// A set of cells. The kernels load these into vector registers; the operators here serve the rest.
#pragma once

#include <bit>
#include <cstdint>

#include "rules/types.h"

namespace bf {

struct alignas(64) Bitboard {
    static constexpr int kWords = kCells / 64;
    std::uint64_t words[kWords];

    [[nodiscard]] constexpr bool test(Cell cell) const {
        return (words[cell >> 6] >> (cell & 63) & 1) != 0;
    }
    constexpr void set(Cell cell) { words[cell >> 6] |= std::uint64_t{1} << (cell & 63); }

    [[nodiscard]] constexpr bool any() const {
        std::uint64_t all = 0;
        for (const std::uint64_t word : words) all |= word;
        return all != 0;
    }
    [[nodiscard]] constexpr int count() const {
        int total = 0;
        for (const std::uint64_t word : words) total += std::popcount(word);
        return total;
    }
    template <class Visit>
    constexpr void for_each(Visit visit) const {
        for (int i = 0; i < kWords; ++i) {
            for (std::uint64_t word = words[i]; word != 0; word &= word - 1) {
                visit(Cell{i * 64 + std::countr_zero(word)});
            }
        }
    }

    // The cells that lie `step` before or after one of these. `step` is from 1 to 63.
    [[nodiscard]] constexpr Bitboard either_way(int step) const {
        Bitboard result{};
        for (int i = 0; i < kWords; ++i) {
            result.words[i] = words[i] << step | words[i] >> step |
                              (i > 0 ? words[i - 1] >> (64 - step) : 0) |
                              (i + 1 < kWords ? words[i + 1] << (64 - step) : 0);
        }
        return result;
    }

    constexpr Bitboard& operator&=(const Bitboard& other) {
        for (int i = 0; i < kWords; ++i) words[i] &= other.words[i];
        return *this;
    }
    constexpr Bitboard& operator|=(const Bitboard& other) {
        for (int i = 0; i < kWords; ++i) words[i] |= other.words[i];
        return *this;
    }
    constexpr Bitboard operator~() const {
        Bitboard result{};
        for (int i = 0; i < kWords; ++i) result.words[i] = ~words[i];
        return result;
    }
    constexpr Bitboard operator&(const Bitboard& other) const { return Bitboard{*this} &= other; }
    constexpr Bitboard operator|(const Bitboard& other) const { return Bitboard{*this} |= other; }
    friend constexpr bool operator==(const Bitboard&, const Bitboard&) = default;
};

}  // namespace bf
