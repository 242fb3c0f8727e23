#include "search/root.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "movegen/moves.h"
#include "search/mirror.h"

namespace bf {
namespace {

// Outweighs any prior and any noise.
constexpr float kDecisiveLogit = 1000;

bool is_symmetric(const Position& pos, int symmetry) {
    for (Color color{}; color < pos.colors(); ++color) {
        for (const Bitboard* cells : {&pos.cells(color), &pos.anchors(color)}) {
            if (pos.geometry().transformed(*cells, symmetry) != *cells) return false;
        }
    }
    return true;
}

}  // namespace

std::vector<int> symmetries_of(const Position& pos) {
    std::vector<int> symmetries;
    for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
        if (is_symmetric(pos, symmetry)) symmetries.push_back(symmetry);
    }
    return symmetries;
}

std::vector<Move> twins_of(const Position& pos, std::span<const int> symmetries, Move move) {
    std::vector<Move> twins;
    for (const int symmetry : symmetries) {
        const Move image = pos.geometry().transformed(move, symmetry);
        if (image != move && std::ranges::count(twins, image) == 0) twins.push_back(image);
    }
    return twins;
}

void drop_twins(const Position& pos, std::vector<RankedMove>& moves) {
    const std::vector<int> symmetries = symmetries_of(pos);
    std::unordered_set<int> images;
    std::erase_if(moves, [&](RankedMove ranked) {
        if (images.contains(ranked.move.bits)) return true;
        for (const Move twin : twins_of(pos, symmetries, ranked.move)) images.insert(twin.bits);
        return false;
    });
}

void save_the_single_square(const Position& pos, std::span<RankedMove> moves) {
    const Color own = pos.turn();
    if (!pos.rules().counts_bonus() || pos.info().side_of[own] == kNoSide ||
        std::popcount(pos.hand(own)) != 2 || !has(pos.hand(own), kMonomino)) {
        return;
    }
    for (RankedMove& ranked : moves) {
        Position next = pos;
        next.place(own, ranked.move);
        if (piece_of(ranked.move) == kMonomino || !next.anchors(own).any()) continue;
        Bitboard safe = next.anchors(own);
        for (Color other = pos.next(own); other != own; other = pos.next(other)) {
            safe &= ~reach(next, other, 1).squares;
        }
        ranked.logit += safe.any() ? 2 * kDecisiveLogit : kDecisiveLogit;
    }
}

void offer_tie(const Position& pos, Tie tie, std::span<RankedMove> moves) {
    if (tie == Tie::kNone) return;
    const auto copy = std::ranges::find(moves, copying_move(pos), &RankedMove::move);
    if (copy == moves.end()) return;
    const float highest = std::ranges::max(moves, {}, &RankedMove::logit).logit;
    copy->logit = tie == Tie::kBest ? highest + 1 : std::nextafter(highest, -kDecisiveLogit);
}

}  // namespace bf
