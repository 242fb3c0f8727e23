#include "search/mirror.h"

#include <algorithm>
#include <iterator>

#include "movegen/moves.h"
#include "rules/legality.h"

namespace bf {
namespace {

constexpr int kHalfTurn = 3;

// Positions that one proof may look at. The bound in holds() settles nearly all at once.
constexpr int kLongestProof = 200;

bool is_mirrored(const Position& pos) {
    return !pos.large() && pos.turn() == kBlue && pos.hand(kBlue) == pos.hand(kYellow) &&
           pos.geometry().transformed(pos.cells(kBlue), kHalfTurn) == pos.cells(kYellow);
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

const std::vector<Move>& breakers() {
    static const std::vector<Move> moves = self_overlapping_moves();
    return moves;
}

bool can_break(const Position& pos) {
    return std::ranges::any_of(breakers(), [&](Move move) { return is_legal(pos, kBlue, move); });
}

Position after_copy(Position pos, Move move) {
    pos.place(kBlue, move);
    pos.place(kYellow, pos.geometry().transformed(move, kHalfTurn));
    return pos;
}

// Whether no moves of the first player, each one copied, lead from a mirrored position to a
// breaker.
bool holds(const Position& pos, int& budget) {
    const Reach region = reach(pos, kBlue);
    if (std::ranges::none_of(breakers(), [&](Move move) {
            return has(region.pieces, piece_of(move)) &&
                   !(pos.geometry().body(move) & ~region.squares).any();
        })) {
        return true;
    }
    if (--budget < 0 || can_break(pos)) return false;
    MoveList list;
    return std::ranges::all_of(list.generate(pos, kBlue),
                               [&](Move move) { return holds(after_copy(pos, move), budget); });
}

}  // namespace

std::vector<Move> against_mirroring(const Position& pos, std::span<const Move> moves) {
    std::vector<Move> kept;
    if (is_mirrored(pos)) {
        std::ranges::copy_if(moves, std::back_inserter(kept), [](Move move) {
            return std::ranges::find(breakers(), move) != breakers().end();
        });
        if (kept.empty()) {
            std::ranges::copy_if(moves, std::back_inserter(kept),
                                 [&](Move move) { return can_break(after_copy(pos, move)); });
        }
    }
    if (kept.empty()) kept.assign(moves.begin(), moves.end());
    return kept;
}

Move copying_move(const Position& pos) {
    if (pos.large() || pos.turn() != kYellow || (pos.hand(kBlue) & ~pos.hand(kYellow)) != 0) {
        return kNoMove;
    }
    const Bitboard image = pos.geometry().transformed(pos.cells(kBlue), kHalfTurn);
    const Bitboard missing = image & ~pos.cells(kYellow);
    if ((pos.cells(kYellow) & ~image).any() || missing.count() > kMaxPieceSize) return kNoMove;
    Cell origin{kCells};
    missing.for_each([&](Cell cell) { origin = std::min(origin, cell); });
    for (int orientation = 0; orientation < kOrientations && missing.any(); ++orientation) {
        const Move move = Move::at(orientation, origin);
        if (is_legal(pos, kYellow, move) && pos.geometry().body(move) == missing) return move;
    }
    return kNoMove;
}

bool copying_ties(const Position& pos) {
    if (pos.large()) return false;
    Position copied = pos;
    if (const Move copy = copying_move(pos); copy != kNoMove) copied.place(kYellow, copy);
    int budget = kLongestProof;
    return is_mirrored(copied) && copied.score(kBlue) == copied.score(kYellow) &&
           holds(copied, budget);
}

}  // namespace bf
