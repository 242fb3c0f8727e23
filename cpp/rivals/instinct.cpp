#include "rivals/instinct.h"

#include <algorithm>

#include "eval/judgement.h"

namespace bf {
namespace {

using Weighting = std::array<float, kTraits>;

struct Liking {
    Trait trait;
    float searcher;  // Rounded from a fit to the classical search's own choices.
    float beginner;
};

constexpr std::array<Liking, kTraits> kLikings = {{
    {kCovers, 2.0F, 2.5F},
    {kCoversRivalAnchor, 1.1F, 1.2F},
    {kCoversRivalGate, 0.25F, 0.2F},
    {kCoversNewAnchor, 0.35F, 0.6F},
    {kCoversNewGate, 0.2F, 0.2F},
    {kCoversRivalGround, 0.1F, 0.1F},
    {kCoversPartnerAnchor, -0.8F, -0.8F},
    {kCoversOwnAnchor, -0.15F, -0.2F},
    {kEdgesOwnAnchor, -0.75F, -0.5F},
    {kEdgesFree, -0.9F, -0.3F},
    {kEdgesRivalAnchor, 0.3F, 0},
    {kCornersOwnAnchor, -0.5F, 0},
    {kCornersRival, -0.3F, 0},
    {kOpensCorner, 0.1F, 0.5F},
    {kOpensRoomyCorner, 0.35F, 0.4F},
    {kOpensFarCorner, 0.8F, 0.7F},
    {kOpensSafeCorner, 0.4F, 0.1F},
    {kOpensContestedCorner, -0.2F, 0},
}};

// The smallest piece that is considered for each of a colour's first moves.
constexpr std::array kLeastSizes = {5, 5, 5, 4, 4, 3, 3};

// One column of kLikings times `scale`, with each weight up to `spread` of itself larger or
// smaller.
Weighting varied(float Liking::* column, float scale, float spread, Random& random) {
    Weighting weights{};
    for (const Liking& liking : kLikings) {
        weights[liking.trait] = liking.*column * scale * (1 + spread * (2 * random.uniform() - 1));
    }
    return weights;
}

bool is_rival(const Position& pos, Color color) {
    return color != pos.turn() && pos.info().side_of[color] != pos.side_to_move();
}

Bitboard gates(const Position& pos, Color color, const Bitboard& anchors) {
    return pos.geometry().edge_neighbours(anchors) & pos.free(color);
}

// Calls visit(trait, part, cells).
template <class Visit>
void for_each_trait(const Position& pos, Visit visit) {
    using enum Footprint::Part;
    const Color own = pos.turn();
    const Bitboard& free = pos.free(own);
    const Bitboard& anchors = pos.anchors(own);
    Bitboard contested{};
    Bitboard closed{};
    for (Color color{}; color < pos.colors(); ++color) {
        if (color == own) continue;
        if (!is_rival(pos, color)) {
            visit(kCoversPartnerAnchor, kBody, pos.anchors(color) & free);
            continue;
        }
        visit(kCornersRival, kCorners, pos.cells(color));
        if (pos.retired(color)) continue;
        closed |= ~pos.free(color);
        const Bitboard opened = pos.new_anchors(color);
        const Bitboard beside = gates(pos, color, pos.anchors(color));
        visit(kCoversRivalAnchor, kBody, pos.anchors(color) & free);
        visit(kCoversRivalGate, kBody, beside & free);
        visit(kCoversNewAnchor, kBody, opened & free);
        visit(kCoversNewGate, kBody, gates(pos, color, opened) & free);
        visit(kCoversRivalGround, kBody, pos.free(color) & free);
        visit(kEdgesRivalAnchor, kEdges, pos.anchors(color));
        contested |= pos.anchors(color) | beside;
    }
    visit(kCoversOwnAnchor, kBody, anchors);
    visit(kEdgesOwnAnchor, kEdges, anchors);
    visit(kEdgesFree, kEdges, free);
    visit(kCornersOwnAnchor, kCorners, anchors);

    const Geometry& geometry = pos.geometry();
    Bitboard near = pos.cells(own);
    for (int step = 0; step < 3; ++step) {
        near |= near.either_way(1);
        near |= near.either_way(geometry.stride);
    }
    const Bitboard roomy = geometry.edge_neighbours(free & ~geometry.edge_neighbours(~free));
    const Bitboard corners = free & ~anchors;
    visit(kOpensCorner, kCorners, corners);
    visit(kOpensRoomyCorner, kCorners, corners & roomy);
    visit(kOpensFarCorner, kCorners, corners & ~near);
    visit(kOpensSafeCorner, kCorners, corners & closed);
    visit(kOpensContestedCorner, kCorners, corners & contested);
}

// Drops the moves that fail `wanted`, unless all do.
template <class Wanted>
std::span<Move> prefer(std::span<Move> moves, Wanted wanted) {
    if (std::ranges::none_of(moves, wanted)) return moves;
    const auto dropped = std::ranges::remove_if(moves, [&](Move move) { return !wanted(move); });
    return moves.first(moves.size() - dropped.size());
}

}  // namespace

Instinct Instinct::searcher(const VariantInfo& info, Random& random) {
    constexpr std::array kRushes = {2, 3, 3, 3, 3, 4};
    const int rushes = info.size == kLargeBoard ? kRushes[random.below(kRushes.size())] : 1;
    const float slack = 0.3F + (random.below(3) == 0 ? 1.2F * random.uniform() : 0);
    return {varied(&Liking::searcher, 1, 0.25F, random), rushes, slack};
}

Instinct Instinct::beginner(const VariantInfo& info, Random& random) {
    const int rushes = info.size == kLargeBoard ? 2 + random.below(3) : 1;
    const float slack = 0.3F + 1.7F * random.uniform();
    const float care = 1 + 2 * random.uniform();
    return {varied(&Liking::beginner, care, 0.5F, random), rushes, slack};
}

void Instinct::rank(const Position& pos, MoveList& scratch, std::vector<RankedMove>& ranked) const {
    const Geometry& geometry = pos.geometry();
    const int placed = pos.pieces_placed(pos.turn());
    std::span<Move> moves = scratch.generate(pos);
    if (placed < std::ssize(kLeastSizes)) {
        moves = prefer(moves, [&](Move move) { return size_of(move) >= kLeastSizes[placed]; });
    }
    if (placed < rushes) {
        auto nearest = static_cast<float>(geometry.size);
        for (const Move move : moves)
            nearest = std::min(nearest, geometry.distance_to_centre(move));
        moves = prefer(
            moves, [&](Move move) { return geometry.distance_to_centre(move) <= nearest + slack; });
    }

    const auto fixed = [](float logit) { return static_cast<std::int16_t>(logit / kLogitUnit); };
    LogitMaps maps{};
    for_each_trait(pos, [&](Trait trait, Footprint::Part part, const Bitboard& cells) {
        const int weight = fixed(weights[trait]);
        cells.for_each([&](Cell cell) { maps[part * kCells + cell] += weight; });
    });
    PieceLogits pieces{};
    for (Piece piece{}; piece < kPieces; ++piece) {
        pieces[piece] = fixed(weights[kCovers] * static_cast<float>(piece_size(piece)));
    }
    std::vector<std::int32_t> logits(moves.size());
    rate_moves(geometry, maps, pieces, moves, logits.data());
    ranked.resize(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        ranked[i] = {static_cast<float>(logits[i]) * kLogitUnit, moves[i]};
    }
}

Bitboard new_ground(const Position& pos) {
    Bitboard ground{};
    for (Color color{}; color < pos.colors(); ++color) {
        if (!is_rival(pos, color) || pos.retired(color)) continue;
        const Bitboard opened = pos.new_anchors(color);
        ground |= opened | gates(pos, color, opened);
    }
    return ground;
}

}  // namespace bf
