#include "solo/judge.h"

#include <algorithm>
#include <bit>

#include "movegen/moves.h"

namespace bf::solo {
namespace {

// The pieces from `smallest` up, or the whole hand if it has none of them. A colour has too few
// small pieces to fill every gap that they would fit.
PieceSet large_pieces(PieceSet hand, Piece smallest) {
    const PieceSet large = hand >> smallest << smallest;
    return large != 0 ? large : hand;
}

Reach reach_within(const Position& pos, Color color, Horizon horizon) {
    constexpr std::array<Piece, kHorizons> kSmallest = {kMonomino, kFirstTetromino, Piece{2}};
    constexpr std::array<int, kHorizons> kMoves = {1, 2, kCells};
    const PieceSet hand = large_pieces(pos.hand(color), kSmallest[horizon]);
    return move_kernel(pos).reach({pos.free(color), pos.anchors(color), hand}, kMoves[horizon]);
}

// Counts how many of several sets hold each cell.
struct Coverage {
    PerColor<Bitboard> more_than{};

    void add(const Bitboard& cells) {
        for (int i = kMaxColors - 1; i > 0; --i) more_than[i] |= more_than[i - 1] & cells;
        more_than[0] |= cells;
    }
};

}  // namespace

// Fitted by an evolution strategy, to leave the fewest squares after a beam of two from openings of
// 4 to 23 moves. No single value means much.
const Preferences kWeights = {
    .early = {{{0.23F, 0.02F, -0.04F, -0.03F},
               {0.33F, 0.44F, 0.39F, 0.04F},
               {1.20F, 0.08F, 0.33F, 0.40F}}},
    .late = {{{0.58F, 0.19F, 0.04F, 0.08F},
              {0.42F, 0.17F, 0.22F, 0.14F},
              {0.21F, 0.05F, -0.22F, 0.01F}}},
    .piece = {-3.72F, 0.22F,  4.98F,  3.11F,  11.41F, 9.01F,  8.97F,
              10.06F, 13.08F, 12.75F, 15.80F, 13.76F, 13.80F, 11.95F,
              15.09F, 14.67F, 14.82F, 13.47F, 16.38F, 13.22F, 14.79F},
    .anchor = 0.11F,
    .crowding = 1.21F,
    .waiting = 0.39F,
    .dead = 2.14F,
    .covered = {0.38F, 0.58F, 1.34F, 4.31F},
    .edged = {1.57F, 0.71F, 1.32F, 0.24F},
    .opened = {0.80F, 0.69F, 1.24F, 0.36F},
    .own_anchor_lost = 0.52F,
    .other_anchor_lost = 0.32F,
    .piece_share = 1.54F,
};

float judge(const Position& pos, const Preferences& weights) {
    std::array<Coverage, kHorizons> layers;
    float value = 0;
    int placed = 0;
    for (Color color{}; color < kMaxColors; ++color) {
        const PieceSet hand = pos.hand(color);
        placed += pos.pieces_placed(color);
        if (hand == 0) continue;
        std::array<Reach, kHorizons> reaches;
        for (const Horizon horizon : {kNear, kMiddle, kFar}) {
            reaches[horizon] = reach_within(pos, color, horizon);
            layers[horizon].add(reaches[horizon].squares);
        }
        for (PieceSet rest = hand; rest != 0; rest &= rest - 1) {
            value -= weights.piece[std::countr_zero(rest)];
        }
        const PieceSet waiting = hand & ~reaches[kNear].pieces;
        const auto left = static_cast<float>(pos.squares_left(color));
        const auto room =
            static_cast<float>((reaches[kNear].squares | reaches[kFar].squares).count());
        value += weights.anchor * static_cast<float>(pos.anchors(color).count());
        value -= weights.crowding * left * left / (room + left);
        value -= weights.waiting * static_cast<float>(total_size(waiting));
        value -= weights.dead * static_cast<float>(total_size(waiting & ~reaches[kFar].pieces));
    }
    const float progress = static_cast<float>(placed) / (kMaxColors * kPieces);
    for (int horizon = 0; horizon < kHorizons; ++horizon) {
        for (int i = 0; i < kMaxColors; ++i) {
            const float weight =
                weights.early[horizon][i] * (1 - progress) + weights.late[horizon][i] * progress;
            value += weight * static_cast<float>(layers[horizon].more_than[i].count());
        }
    }
    return value;
}

MoveGuesser::MoveGuesser(const Position& pos, const Preferences& weights)
    : geometry_(pos.geometry()), weights_(weights) {
    const Color own = pos.turn();
    Coverage others;
    for (Color color{}; color < kMaxColors; ++color) {
        if (color == own || pos.hand(color) == 0) continue;
        others.add(reach_within(pos, color, kFar).squares);
        pos.anchors(color).for_each([&](Cell cell) { taps_[cell] -= weights.other_anchor_lost; });
    }
    const Bitboard usable = reach_within(pos, own, kFar).squares;
    pos.free(own).for_each([&](Cell cell) {
        int rivals = 0;
        for (int i = 0; i < kMaxColors - 1; ++i) rivals += others.more_than[i].test(cell) ? 1 : 0;
        const bool anchor = pos.anchors(own).test(cell);
        const float lost = anchor ? weights.own_anchor_lost : 0;
        taps_[cell] -= weights.covered[rivals] + lost;
        if (!usable.test(cell)) return;
        taps_[Footprint::kEdges * kCells + cell] = -weights.edged[rivals] - lost;
        taps_[Footprint::kCorners * kCells + cell] = anchor ? 0 : weights.opened[rivals];
    });
}

float MoveGuesser::operator()(Move move) const {
    const auto& offsets = geometry_.footprints[move.orientation()].taps;
    const float* taps = &taps_[move.origin()];
    std::array<float, 4> sums{};
    for (std::size_t i = 0; i < offsets.size(); ++i) sums[i % sums.size()] += taps[offsets[i]];
    return sums[0] + sums[1] + sums[2] + sums[3] +
           weights_.piece_share * weights_.piece[piece_of(move)];
}

int fewest_squares_left(const Position& pos) {
    Bitboard anyone{};
    int placeable = 0;
    for (Color color{}; color < pos.colors(); ++color) {
        const Reach found = reach(pos, color);
        anyone |= found.squares;
        placeable += std::min(total_size(found.pieces), found.squares.count());
    }
    return squares_left(pos) - std::min(placeable, anyone.count());
}

}  // namespace bf::solo
