#include "movegen/chains.h"

#include <vector>

namespace bf {
namespace {

// Work is counted in moves listed. This much takes about a millisecond, and settles endgames.
constexpr int kChainBudget = 60'000;
constexpr int kLinkCost = 30;
// With more legal moves than this the budget all but always runs out.
constexpr int kMostFirstLinks = 120;

struct Chain {
    Position pos;
    Bitboard old_anchors;  // Those of the positions before it in the chain.
};

}  // namespace

// Tries every chain of pieces in which each hangs on a corner that the one before it made. Nothing
// else is needed: a piece that is no link on the way to a placement can only block it.
std::optional<Reach> exact_reach(const Position& pos, Color color) {
    if (count_moves(pos, color) > kMostFirstLinks) return std::nullopt;
    Reach found{};
    MoveList list;
    int budget = kChainBudget;
    for (std::vector<Chain> chains = {{pos, {}}}; !chains.empty();) {
        const Chain chain = chains.back();
        chains.pop_back();
        for (const Move move : list.generate(chain.pos, color)) {
            const Bitboard body = pos.geometry().body(move);
            const bool link = !(body & chain.old_anchors).any();
            budget -= link ? 1 + kLinkCost : 1;
            if (budget < 0) return std::nullopt;
            if (!link) continue;
            found.squares |= body;
            found.pieces |= 1U << piece_of(move);
            chains.push_back({chain.pos, chain.old_anchors | chain.pos.anchors(color)});
            chains.back().pos.place(color, move);
        }
    }
    return found;
}

}  // namespace bf
