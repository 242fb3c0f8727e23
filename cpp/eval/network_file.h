// A network with its description, as a `.blknet` file of version 3. Numbers are little-endian.
//
//   8, 4 bytes  kNetworkMagic, and the version
//   4, 4        the length of the recipe, and the power that calibrates win chances, as a float
//   1 each      the variant, the channels of the first layer and of the blocks, and the blocks
//   4           flags: 1 for the packing features, 2 for the rivals' kinds, 4 for mixing in 8 bits,
//               8 for a lean first layer, 16 for league weights
//               the 16-bit weights, in the order of blueprint.cpp; then the recipe, as JSON
//               the league weights, if any, as a whole file of this kind
//   8           a checksum
//
// Python's _networks/migration.py has the layouts of versions 1 and 2.
#pragma once

#include <string>
#include <string_view>

#include "eval/weights.h"

namespace bf {

inline constexpr std::string_view kNetworkMagic =
    "\x89"
    "BLKNET\n";
inline constexpr std::uint32_t kNetworkVersion = 3;

struct NetworkFile {
    Network weights;  // Null for the hand-made evaluation, which plays every variant.
    Variant variant = Variant::kClassic;
    float sharpening = 0;       // The power that calibrates its win chances; 0 if it has none.
    std::string recipe = "[]";  // How it was made, as JSON. Nothing here reads that.

    [[nodiscard]] bool plays(Variant other) const;
    [[nodiscard]] float sharpening_for(Variant other) const;
    // Throws std::invalid_argument unless it plays `other`.
    void require(Variant other) const;
};

// The variant whose networks play this one. Teams and two-player differ only in who sits where.
[[nodiscard]] constexpr Variant family_of(Variant variant) {
    return variant == Variant::kTeams ? Variant::kTwoPlayer : variant;
}

// Throws std::invalid_argument, and says what is wrong.
[[nodiscard]] NetworkFile read_network(std::string_view bytes);
[[nodiscard]] std::string write_network(const NetworkFile& file);

}  // namespace bf
