// How a sparring rival rates moves at a glance. None of it comes from a network.
#pragma once

#include <array>
#include <vector>

#include "movegen/moves.h"
#include "search/ranking.h"

namespace bf {

// What a move may do to a square. A colour's *gate* is a free square beside one of its anchors.
// The traits of rivals count once for each rival.
enum Trait : std::uint8_t {
    kCovers,
    kCoversRivalAnchor,
    kCoversRivalGate,
    kCoversNewAnchor,
    kCoversNewGate,
    kCoversRivalGround,
    kCoversPartnerAnchor,
    kCoversOwnAnchor,
    kEdgesOwnAnchor,
    kEdgesFree,
    kEdgesRivalAnchor,
    kCornersOwnAnchor,
    kCornersRival,
    kOpensCorner,
    kOpensRoomyCorner,      // Beside a square whose four neighbours are all free.
    kOpensFarCorner,        // More than three steps from the colour's own squares.
    kOpensSafeCorner,       // Along the edge of a rival, which cannot cover it.
    kOpensContestedCorner,  // A rival's anchor or gate.
    kTraits,
};

// One player's habits for one game.
struct Instinct {
    std::array<float, kTraits> weights;
    // Each colour's first `rushes` pieces get within `slack` of as near the centre as they can.
    int rushes;
    float slack;

    // Habits that guide a playout search well.
    [[nodiscard]] static Instinct searcher(const VariantInfo& info, Random& random);
    // The tips in the box: large pieces first, head for the centre, keep corners open, and block.
    [[nodiscard]] static Instinct beginner(const VariantInfo& info, Random& random);

    // The mover's moves that these habits allow, with their logits. There is at least one.
    void rank(const Position& pos, MoveList& scratch, std::vector<RankedMove>& ranked) const;
};

// Where the mover's rivals have just opened a way: their new anchors, and the gates beside those.
[[nodiscard]] Bitboard new_ground(const Position& pos);

}  // namespace bf
