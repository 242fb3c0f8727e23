// Moves as action numbers, and positions and results as arrays. docs/learning.md fixes the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "rules/position.h"

namespace bf::batch {

inline constexpr int kPlaneKinds = 3;  // Cells, free squares and anchors.

[[nodiscard]] constexpr int action_count(int size) { return kOrientations * size * size; }
[[nodiscard]] int to_action(const Geometry& geometry, Move move);
void to_actions(const Geometry& geometry, std::span<const Move> moves, std::int64_t* actions);
// Nothing if the number is out of range or the piece would cross an edge.
[[nodiscard]] std::optional<Move> to_move(const Geometry& geometry, std::int64_t action);

// The bytes of one game in each array.
struct Layout {
    std::size_t planes;
    std::size_t hands;
    std::size_t mask;
    bool packed;

    Layout(const VariantInfo& variant, bool packed_masks);
};

// The rows of one game, or the first rows of many.
struct Observation {
    std::uint8_t* planes;
    std::uint8_t* hands;
    std::uint8_t* mask;  // May be null.

    [[nodiscard]] Observation row(const Layout& layout, std::size_t game) const {
        return {planes + game * layout.planes, hands + game * layout.hands,
                mask == nullptr ? mask : mask + game * layout.mask};
    }
};

// Lists the colours in order of play from `viewer`. The mask is empty unless `viewer` is to move.
void observe(const Position& pos, Color viewer, bool packed, Observation out);

enum class Reward : std::uint8_t { kWin, kScore };

// What each side earns from the move that led to `pos`.
[[nodiscard]] PerSide<float> rewards(Reward kind, const PerColor<int>& scores_before,
                                     const Position& pos);

}  // namespace bf::batch
