// The shape of a network and its fixed-point scales. docs/architecture.md draws it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "eval/features.h"

namespace bf {

inline constexpr int kTaps = 9;
inline constexpr int kChannels = 64;
inline constexpr int kHidden = 96;  // The last unit is always 1, and serves as every later bias.
inline constexpr int kSecond = 32;
inline constexpr int kTrunk = kChannels + kHidden + kSecond;

enum ValueOutput : std::uint8_t { kSquaresToCome, kBonusLogit, kLogVariance, kValueOutputs };
inline constexpr float kSquaresPerUnit = 16;
inline constexpr float kVariancePerUnit = 4;
inline constexpr float kLogVarianceLimit = 5;

// The policy layer emits a filter for each part of a footprint, then a logit for each piece.
inline constexpr int kFilterOutputs = Footprint::kParts * kChannels;
inline constexpr int kPolicyOutputs = kFilterOutputs + kPieces;

// Integers stand for themselves divided by two to these powers.
inline constexpr int kWeightBits = 10;  // Also of a square's channels and of the filters.
inline constexpr int kTrunkBits = 8;    // Also of logits.
inline constexpr int kFilterDampingBits = 3;
// The pooled channels are the sum over squares divided by two to this power.
inline constexpr int kPoolBits = 6;
// These two limits keep 19 taps within 16 bits and every dot product within 32.
inline constexpr int kMaxWeight = 1724;
inline constexpr int kMaxActivation = 4095;

template <class T>
struct alignas(64) Layers {
    T reach[kTaps][2][kReachClasses * kReachClasses][kChannels];
    T access[256][kChannels];
    T rows[kRows][kHidden];
    T hidden[kHidden][kChannels];
    T second[kSecond][kHidden];
    T value[kMaxColors * kValueOutputs][kTrunk];
    T policy[kPolicyOutputs + 1][kHidden];  // The spare row makes the size a multiple of 64 bytes.

    [[nodiscard]] T* data() { return reinterpret_cast<T*>(this); }
    [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(this); }
};

using Weights = Layers<std::int16_t>;
inline constexpr std::size_t kWeightCount = sizeof(Weights) / sizeof(std::int16_t);
static_assert(sizeof(Layers<float>) == kWeightCount * sizeof(float));

// The cell offsets of the 3x3 filter. Permuting them turns the board without moving a piece.
using Taps = std::array<std::ptrdiff_t, kTaps>;

[[nodiscard]] inline Taps taps_for(const Geometry& geometry, int symmetry) {
    Taps taps{};
    for (int tap = 0; tap < kTaps; ++tap) {
        taps[tap] = geometry.offset(transform({tap % 3 - 1, tap / 3 - 1}, symmetry));
    }
    return taps;
}

struct Activations {
    alignas(64) std::int16_t squares[kLargeBoard * kLargeBoard][kChannels];  // As Features::cells.
    alignas(64) std::int16_t trunk[kTrunk];  // Pooled channels, hidden layer, second layer.
    alignas(64) std::int16_t filters[Footprint::kParts][kChannels];
    // Indexed by Footprint::taps plus a cell; the last map stays zero.
    alignas(64) std::int32_t maps[(Footprint::kParts + 1) * kCells];
    std::int32_t piece_logits[kPieces];
    std::int32_t value[kMaxColors * kValueOutputs];

    [[nodiscard]] float output(int slot, ValueOutput which) const {
        return static_cast<float>(value[slot * kValueOutputs + which]) /
               (1 << (kWeightBits + kTrunkBits));
    }
};

}  // namespace bf
