// The shape of a network and its fixed-point scales. docs/architecture.md draws it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "eval/features.h"

namespace bf {

// Filters treat a square's four edge neighbours alike, and its four corner neighbours too.
enum Ring : std::uint8_t { kEdgeRing, kCornerRing, kRings };
inline constexpr int kRingSize = 4;
// A filter has a weight for each ring's sum, then one for the square itself.
inline constexpr int kCentreTap = kRings;
inline constexpr int kTaps = kCentreTap + 1;
// A block's filter goes on with a weight for each ring's maximum, which can follow a path.
inline constexpr int kSpreadTaps = kTaps + kRings;

// The offset of a neighbour, where rows lie `stride` apart.
[[nodiscard]] constexpr std::ptrdiff_t neighbour(int ring, int index, int stride) {
    constexpr Point kSteps[kRings][kRingSize] = {{{0, -1}, {-1, 0}, {1, 0}, {0, 1}},
                                                 {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    return kSteps[ring][index].y * stride + kSteps[ring][index].x;
}

// A square has channels from the first layer, then deep ones from the last block.
inline constexpr int kChannels = 64;
inline constexpr int kDeep = 32;
inline constexpr int kSquareChannels = kChannels + kDeep;
inline constexpr int kFewestBlocks = 4;
inline constexpr int kMostBlocks = 8;
// How far off the neighbours are that each block looks at: 1 or 2.
inline constexpr std::array<int, kMostBlocks> kDilations = {1, 2, 1, 2, 1, 2, 1, 1};

// The trunk: pooled first channels, hidden layer, pooled deep channels, second layer.
inline constexpr int kHidden = 96;  // The last unit is always 1, and serves as every later bias.
inline constexpr int kSummary = kHidden + kDeep;
inline constexpr int kSecond = 64;
inline constexpr int kTrunk = kChannels + kSummary + kSecond;

enum ValueOutput : std::uint8_t { kSquaresToCome, kBonusLogit, kLogVariance, kValueOutputs };
inline constexpr float kSquaresPerUnit = 16;
inline constexpr float kVariancePerUnit = 4;
inline constexpr float kLogVarianceLimit = 5;

// The hidden layer sets the biases of the narrowing layer and of each block.
inline constexpr int kContextOutputs = (1 + kMostBlocks) * kDeep;
// The policy layer emits a filter for each part of a footprint, then a logit for each piece.
inline constexpr int kFilterOutputs = Footprint::kParts * kSquareChannels;
inline constexpr int kPolicyOutputs = kFilterOutputs + kPieces;

// Integers stand for themselves divided by two to these powers.
inline constexpr int kWeightBits = 10;  // Also of a square's channels and of the filters.
inline constexpr int kSpreadBits = 9;
inline constexpr int kTrunkBits = 8;
inline constexpr int kFilterDampingBits = 3;
// The pooled channels are the sum over squares divided by two to this power.
inline constexpr int kPoolBits = 6;
// These two limits keep the first layer's sums within 16 bits and every dot product within 32.
inline constexpr int kMaxWeight = 1724;
inline constexpr int kMaxActivation = 4095;

template <class T>
struct alignas(64) Layers {
    T reach[kTaps][2][kReachClasses * kReachClasses][kChannels];
    T access[256][kChannels];
    T rows[kRows][kHidden];
    T hidden[kHidden][kChannels];
    T context[kContextOutputs][kHidden];
    T narrow[kDeep][kChannels];
    // A block spreads each channel over its neighbours, mixes the channels, and adds the result.
    T spread[kMostBlocks][kSpreadTaps][kDeep];
    T mix[kMostBlocks][kDeep][kDeep];
    T second[kSecond][kSummary];
    T value[kMaxColors * kValueOutputs][kTrunk];
    T policy[kPolicyOutputs][kSummary];

    [[nodiscard]] T* data() { return reinterpret_cast<T*>(this); }
    [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(this); }
};

inline constexpr std::size_t kNetworkBytes = sizeof(Layers<std::int16_t>);
inline constexpr std::size_t kWeightCount = kNetworkBytes / sizeof(std::int16_t);
static_assert(sizeof(Layers<float>) == kWeightCount * sizeof(float));

// A layer's weights by pair of inputs, which is how x86 multiplies them.
template <int kInputs>
using Paired = std::int16_t[kInputs / 2][kDeep][2];

struct Weights : Layers<std::int16_t> {
    Paired<kChannels> paired_narrow;
    Paired<kDeep> paired_mix[kMostBlocks];
    // Beyond kFewestBlocks, the blocks in use end with the last one that spreads anything.
    int blocks;

    // Brings these three up to date.
    void derive();
};

// Blocks find a square's neighbours on a grid whose margin is as wide as they look.
inline constexpr int kGridMargin = 2;
inline constexpr int kGridStride = kLargeBoard + kGridMargin;
inline constexpr int kGridSize = (kGridStride + kGridMargin) * kGridStride + kGridMargin;

// Squares are in the order of Features::cells. Kernels work on two at a time, so an odd count is
// followed by a stale square.
struct Activations {
    alignas(64) std::int16_t squares[kMostSquares][kSquareChannels];
    // The input of each block. Row 0 stays zero, and stands for every square that is left out.
    alignas(64) std::int16_t deep[kMostBlocks][1 + kMostSquares][kDeep];
    alignas(64) std::int16_t spread[kMostBlocks][kMostSquares][kDeep];
    alignas(64) std::int16_t trunk[kTrunk];
    // The last filter stays zero.
    alignas(64) std::int16_t filters[Footprint::kParts + 1][kSquareChannels];
    std::uint16_t grid[kGridSize];       // The row of `deep` at each place.
    std::uint16_t places[kMostSquares];  // Where each square lies on the grid.
    std::int32_t value[kMaxColors * kValueOutputs];

    [[nodiscard]] float output(int slot, ValueOutput which) const {
        return static_cast<float>(value[slot * kValueOutputs + which]) /
               (1 << (kWeightBits + kTrunkBits));
    }
};

}  // namespace bf
