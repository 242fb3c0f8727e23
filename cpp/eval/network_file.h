// A network with its description, as a `.blknet` file of version 3. docs/training.md has the
// layout.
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
