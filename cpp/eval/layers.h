// The kinds of layer that a network is made of, and their fixed-point scales. blueprint.cpp lists
// the layers themselves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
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
[[nodiscard]] constexpr int neighbour(int ring, int index, int stride) {
    constexpr Point kSteps[kRings][kRingSize] = {{{0, -1}, {-1, 0}, {1, 0}, {0, 1}},
                                                 {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    return kSteps[ring][index].y * stride + kSteps[ring][index].x;
}

// Channels and units come in banks of this many. A map has one bank or two.
inline constexpr int kBank = 32;
inline constexpr int kMostChannels = 2 * kBank;
inline constexpr int kMostUnits = 1280;
// The outputs of a dense layer that has lookups.
inline constexpr int kHidden = 3 * kBank;
// No dense layer has more inputs than this.
inline constexpr int kMostInputs = 256;

// Integers stand for themselves divided by two to these powers.
inline constexpr int kWeightBits = 10;  // Also of most maps.
inline constexpr int kSpreadBits = 9;
inline constexpr int kTrunkBits = 8;
// Pooled channels are the sum over squares divided by two to this power.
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

// Where a tensor starts among a network's weights.
using Offset = std::size_t;

// A number for each square and channel.
struct Map {
    int id = 0;
    // In play, maps with the same shelf overwrite each other, and so stay in the CPU's cache.
    int shelf = 0;
    int channels = 0;
    int bits = kWeightBits;
};

// A stretch of the numbers that belong to the whole position.
struct Units {
    int first = 0;
    int count = 0;
    int bits = kTrunkBits;

    [[nodiscard]] Units part(int from, int length) const { return {first + from, length, bits}; }
};

// out = clip(the sum of some rows of each table), chosen by the codes of a square and its
// neighbours. In a bytewise network, this layer and Spread also round their output for the Mix that
// follows.
struct Embed {
    struct Lookup {
        Offset table;
        Code code;
        int rows;   // For each tap.
        int rings;  // Of neighbours whose codes count too. With any, the table has all kTaps.
    };
    // A cell whose code counts, and the part of the table that it reads.
    struct Tap {
        int step;
        int part;
    };

    // Calls visit(lookup, tap) for each row that a square adds up.
    template <class Visit>
    void for_each_tap(Visit visit) const {
        for (const Lookup& lookup : lookups) {
            visit(lookup, Tap{0, lookup.rings > 0 ? kCentreTap : 0});
            for (int ring = 0; ring < lookup.rings; ++ring) {
                for (int k = 0; k < kRingSize; ++k)
                    visit(lookup, Tap{neighbour(ring, k, stride), ring});
            }
        }
    }

    std::vector<Lookup> lookups;
    int stride;  // Of the board's cells.
    Map out;
};

// out = clip(the sum over the squares).
struct Pool {
    Map in;
    Units out;
};

// out = (weights * in + the listed rows of some tables) / 2^damping, kept from `lowest` to
// `highest`.
struct Dense {
    struct Lookup {
        Offset table;
        List list;
    };
    Units in;
    Offset weights;
    Units out;
    int lowest = 0;
    int highest = kMaxActivation;
    int damping = 0;
    std::vector<Lookup> lookups = {};
    bool ends_in_one = false;  // The last unit is always 1, and serves later layers as a bias.
};

// Filters each channel by itself, over the neighbours that lie `dilation` away.
struct Spread {
    Map in;
    Offset weights;
    int dilation;
    Map out;
};

// For each square, out = clip(weights * in + biases + kept). `kept` may have no channels, or more
// than `out`.
struct Mix {
    Map in;
    Offset weights;
    Units biases;
    Map kept;
    Map out;
    int mixer;  // The first of its Mixers; it has one for each bank of `out`.
};

// The policy's maps: for each part of a footprint, a filter over the channels of both inputs. It
// may end before those of `first` do.
struct Filter {
    Map deep;
    Map first;
    Units filters;

    [[nodiscard]] int length() const { return filters.count / Footprint::kParts; }
};

// Who will own each square. Only training works this out.
struct Owners {
    Map in;
    Offset weights;
    Offset biases;
};

using Layer = std::variant<Embed, Pool, Dense, Spread, Mix, Filter, Owners>;

}  // namespace bf
