// The shape of a network and its fixed-point scales. docs/architecture.md draws it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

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
// Between blocks, a square has one or two banks of kDeep channels. The last block fills only one.
inline constexpr int kMostBanks = 2;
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
// These two limits keep every dot product within 32 bits.
inline constexpr int kMaxWeight = 1724;
inline constexpr int kMaxActivation = 4095;
// A bytewise network mixes channels in 8 bits, after rounding inputs and weights to these scales.
// Weights stop at kMaxByteWeight, so that two products fit 16 bits, and their sums wrap around.
inline constexpr int kByteInputBits = 5;
inline constexpr int kByteWeightBits = 6;
inline constexpr int kMaxByteWeight = 64;
inline constexpr int kByteInputOffset = 128;  // x86 multiplies unsigned bytes by signed ones.

// For each slot: whether it covers a square by the end of the game, and whether it does so soon.
inline constexpr int kOwnerOutputs = 2 * kMaxColors;

// Squares that the board's symmetries exchange share a number below kSites.
inline constexpr int kSites = kLargeBoard / 2 * (kLargeBoard / 2 + 1) / 2;
template <int kSize>
inline constexpr auto kSiteOf = [] {
    std::array<std::uint8_t, kCells> sites{};
    const auto from_centre = [](int at) { return std::max(at, kSize - 1 - at) - kSize / 2; };
    for (int i = 0; i < kSize * kSize; ++i) {
        const int near = std::min(from_centre(i % kSize), from_centre(i / kSize));
        const int far = std::max(from_centre(i % kSize), from_centre(i / kSize));
        sites[(i / kSize + 1) * (kSize + 1) + i % kSize + 1] =
            static_cast<std::uint8_t>(far * (far + 1) / 2 + near);
    }
    return sites;
}();

// A tensor that a file lacks is zero, so a new one must change nothing while it is zero.
template <class T>
struct alignas(64) Layers {
    T reach[kTaps][2][kReachClasses * kReachClasses][kChannels];
    T access[256][kChannels];
    T rows[kRows][kHidden];
    T hidden[kHidden][kChannels];
    T context[kMostBanks][kContextOutputs][kHidden];
    T narrow[kMostBanks][kDeep][kChannels];
    // A block spreads each channel over its neighbours, mixes the channels, and adds the result.
    T spread[kMostBanks][kMostBlocks][kSpreadTaps][kDeep];
    T mix[kMostBanks][kMostBanks][kMostBlocks][kDeep][kDeep];  // Into a bank, from a bank.
    T second[kSecond][kSummary];
    T value[kMaxColors * kValueOutputs][kTrunk];
    T policy[kPolicyOutputs][kSummary];
    // The packing features' tables, and one for where a square lies.
    T fit[kPackingMaps][256][kChannels];
    T shelter[kBlockedRow][kHidden];
    T site[kSites][kChannels];
    // A head that only training uses: who will own each square. Most of the biases are padding.
    T owner[kOwnerOutputs][kDeep];
    T owner_bias[kDeep];

    [[nodiscard]] T* data() { return reinterpret_cast<T*>(this); }
    [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(this); }
};

inline constexpr std::size_t kNetworkBytes = sizeof(Layers<std::int16_t>);
inline constexpr std::size_t kWeightCount = kNetworkBytes / sizeof(std::int16_t);
static_assert(sizeof(Layers<float>) == kWeightCount * sizeof(float));

// A member of Layers, as files name it.
struct Tensor {
    std::string_view name;
    std::vector<std::size_t> shape;
    std::size_t first;  // An index into Layers::data().
    std::size_t size;
};
[[nodiscard]] std::vector<Tensor> tensors();

// The weights that mix channels into one bank, laid out for each way to multiply them.
struct alignas(64) Mixer {
    static constexpr int kInputs = std::max(kChannels, kMostBanks* kDeep);

    std::int16_t rows[kDeep][kInputs];
    std::int16_t pairs[kInputs / 2][kDeep][2];
    // The rest are in 8 bits. x86 multiplies four inputs at once, and these two tables each hold
    // half of the weights for them. With VNNI, those are of the even outputs and of the odd ones.
    // Without it, two neighbouring outputs swap tables for the last two of the four inputs.
    std::int8_t fours[kInputs / 4][2][kDeep / 2][4];
    std::int8_t crossed[kInputs / 4][2][kDeep / 2][4];
    std::int16_t columns[kInputs][kDeep];  // For other processors.
    std::uint16_t offsets[kDeep];          // These take kByteInputOffset out of the sums again.
};

// How much of Layers a network uses.
struct Extent {
    int blocks;
    int banks;

    // How many banks a layer fills. Layer 0 is the narrowing one, and the blocks follow.
    [[nodiscard]] int banks_of(int layer) const { return layer < blocks ? banks : 1; }
};

struct Weights : Layers<std::int16_t> {
    Mixer mixers[1 + kMostBlocks][kMostBanks];
    // Beyond the fewest, the blocks and banks in use end with the last one that spreads anything.
    Extent extent;
    bool packing;  // Whether `fit`, `shelter` or `site` holds anything.
    bool bytewise;

    // Brings all of these but `bytewise` up to date.
    void derive();
};

// Blocks find a square's neighbours on a grid whose margin is as wide as they look.
inline constexpr int kGridMargin = 2;
inline constexpr int kGridStride = kLargeBoard + kGridMargin;
inline constexpr int kGridSize = (kGridStride + kGridMargin) * kGridStride + kGridMargin;

// What one block works on. Squares are in the order of Features::cells. Kernels work on up to four
// at a time, so stale squares may follow the last.
struct Stage {
    // The input. Row 0 stays zero, and stands for every square that is left out.
    alignas(64) std::int16_t deep[kMostBanks][1 + kMostSquares][kDeep];
    // The same once it is spread. The banks in use follow each other, square by square.
    alignas(64) std::int16_t spread[kMostSquares * kMostBanks][kDeep];
};

struct Activations {
    // Learning needs a stage for each block. Playing overwrites one, which stays in the CPU's
    // cache.
    std::vector<Stage> stages = std::vector<Stage>(1);
    alignas(64) std::int16_t squares[kMostSquares][kSquareChannels];
    alignas(64) std::int16_t trunk[kTrunk];
    alignas(64) std::int16_t filters[Footprint::kParts][kSquareChannels];
    std::uint16_t grid[kGridSize];       // The row of Stage::deep at each place.
    std::uint16_t places[kMostSquares];  // Where each square lies on the grid.
    std::int32_t value[kMaxColors * kValueOutputs];

    [[nodiscard]] Stage& stage(int block) { return stages[stages.size() > 1 ? block : 0]; }
    [[nodiscard]] float output(int slot, ValueOutput which) const {
        return static_cast<float>(value[slot * kValueOutputs + which]) /
               (1 << (kWeightBits + kTrunkBits));
    }
};

}  // namespace bf
