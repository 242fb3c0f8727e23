#include "search/mirror.h"

#include <algorithm>
#include <iterator>

#include "rules/legality.h"

namespace bf {
namespace {

constexpr int kHalfTurn = 3;

Cell image(const Geometry& geometry, Cell cell) {
    return geometry.cell(geometry.transformed(geometry.point(cell), kHalfTurn));
}

bool is_mirrored(const Position& pos) {
    if (pos.large() || pos.turn() != kBlue || pos.hand(kBlue) != pos.hand(kYellow)) return false;
    Bitboard images{};
    pos.cells(kBlue).for_each([&](Cell cell) { images.set(image(pos.geometry(), cell)); });
    return images == pos.cells(kYellow);
}

// Such a piece covers two opposite squares, so only those near the centre are looked at.
std::vector<Move> self_overlapping_moves() {
    const Geometry& geometry = geometry_of(kSmallBoard);
    constexpr int kFirst = kSmallBoard / 2 - kMaxPieceSize;
    constexpr int kLast = kSmallBoard / 2 + kMaxPieceSize;
    std::vector<Move> moves;
    for (int orientation = 0; orientation < kOrientations; ++orientation) {
        for (int y = kFirst; y < kLast; ++y) {
            for (int x = kFirst; x < kLast; ++x) {
                const auto move = geometry.move(orientation, {x, y});
                if (move &&
                    (geometry.body(*move) & geometry.body(geometry.transformed(*move, kHalfTurn)))
                        .any()) {
                    moves.push_back(*move);
                }
            }
        }
    }
    return moves;
}

}  // namespace

std::vector<Move> against_mirroring(const Position& pos, std::span<const Move> moves) {
    std::vector<Move> kept;
    if (is_mirrored(pos)) {
        static const std::vector<Move> breakers = self_overlapping_moves();
        const auto breaks = [](Move move) {
            return std::find(breakers.begin(), breakers.end(), move) != breakers.end();
        };
        const auto prepares = [&](Move move) {
            Position copied = pos;
            copied.place(kBlue, move);
            copied.place(kYellow, pos.geometry().transformed(move, kHalfTurn));
            return std::any_of(breakers.begin(), breakers.end(),
                               [&](Move next) { return is_legal(copied, kBlue, next); });
        };
        std::copy_if(moves.begin(), moves.end(), std::back_inserter(kept), breaks);
        if (kept.empty())
            std::copy_if(moves.begin(), moves.end(), std::back_inserter(kept), prepares);
    }
    if (kept.empty()) kept.assign(moves.begin(), moves.end());
    return kept;
}

}  // namespace bf
