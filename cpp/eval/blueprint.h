// The one description of a network. Inference, learning, the optimiser, files and the gradient's
// test all follow it. docs/architecture.md draws it.
#pragma once

#include <string>
#include <vector>

#include "eval/layers.h"

namespace bf {

inline constexpr int kFewestBlocks = 4;
inline constexpr int kMostBlocks = 8;

// All that two networks' layouts can differ in.
struct Extent {
    int inputs = kMostChannels;  // The channels of the first layer.
    int channels = kBank;        // Those of the blocks.
    int blocks = kFewestBlocks;
    bool large = true;     // Whether it is for the large board.
    bool packing = true;   // Whether it sees the packing features.
    bool rivals = false;   // Whether it is told the table and the last moves.
    bool bytewise = true;  // Whether it mixes channels in 8 bits.
    // Whether it does without what gives least for its time: kNeed, the first layer's corner ring,
    // and that layer's second bank in the policy.
    bool lean = false;

    friend bool operator==(const Extent&, const Extent&) = default;
};

[[nodiscard]] constexpr Extent for_variant(Extent extent, Variant variant) {
    extent.large = Rules{variant}.info().size == kLargeBoard;
    return extent;
}

struct Tensor {
    // How the optimiser treats it.
    struct Learning {
        float range = 0;     // Of its random weights in a new network.
        bool feeds = false;  // Only new parts read what it gains by growing, so that may be random.
        float rate = 1;      // Its share of the learning rate.
        bool matrix = false;  // Muon steps it, and not Adam.
    };

    std::string name;
    std::vector<std::size_t> shape;
    Offset first;
    std::size_t size;
    Learning learning;
};

enum ValueOutput : std::uint8_t { kSquaresToCome, kBonusLogit, kLogVariance, kValueOutputs };

struct Blueprint {
    Extent extent;
    std::vector<Tensor> tensors;
    std::vector<Layer> layers;
    Units value;   // kValueOutputs for each slot.
    Units pieces;  // A logit for each piece.
    std::size_t weight_count = 0;
    int map_count = 0;
    int mixer_count = 0;

    // Throws std::invalid_argument if no network has this extent.
    explicit Blueprint(Extent wanted);
};

}  // namespace bf
