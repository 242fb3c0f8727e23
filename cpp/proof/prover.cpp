#include "proof/prover.h"

#include <stdexcept>

#include "proof/duel.h"
#include "rules/scoring.h"

namespace bf::proof {
namespace {

struct Claim {
    const Position& pos;
    PerColor<Reach> regions;
    int lead;  // Of the side to move, so far.
    std::size_t most_moves;
};

template <int kWords, int kColors>
Proof settle(const Claim& claim, BoundsTable& table, Effort& effort) {
    Duel<kWords, kColors> duel(claim.pos, claim.regions, table, effort);
    int result = 1;
    while (result >= 0 && duel.reaches(result - claim.lead) < result - claim.lead) --result;
    if (effort.given_up()) return {};
    if (result < 0) return {.result = result, .moves = {}, .complete = true};
    const std::vector<Move> moves = duel.moves_reaching(result - claim.lead, claim.most_moves);
    return {result, moves, !effort.given_up() && moves.size() < claim.most_moves};
}

template <int kColors>
Proof settle(const Claim& claim, BoundsTable& table, Effort& effort) {
    Bitboard in_play{};
    for (const Reach& region : claim.regions) in_play |= region.squares;
    if (in_play.count() <= 64) return settle<1, kColors>(claim, table, effort);
    if (in_play.count() <= 128) return settle<2, kColors>(claim, table, effort);
    constexpr int kSize = kColors == 2 ? kSmallBoard : kLargeBoard;
    return settle<(kSize * kSize + 63) / 64, kColors>(claim, table, effort);
}

}  // namespace

Proof Prover::prove(const Position& pos, std::size_t most_moves, const GiveUp& give_up) {
    if (pos.info().sides != 2) throw std::invalid_argument("a proof needs a game of two sides");
    const PerSide<int> totals = side_totals(pos.info(), scores(pos));
    const Side side = pos.side_to_move();
    Claim claim{pos, {}, totals[side] - totals[1 - side], most_moves};
    for (Color color{}; color < pos.colors(); ++color) {
        // The lists take a corner to stay open until it is covered, and a spare start does not.
        const bool may_choose = pos.pieces_placed(color) == 0 && pos.anchors(color).count() > 1;
        if (may_choose) return {};
        claim.regions[color] = reach(pos, color);
    }
    Effort effort(give_up);
    Proof proof =
        pos.large() ? settle<kMaxColors>(claim, table_, effort) : settle<2>(claim, table_, effort);
    proof.nodes = effort.nodes();
    return proof;
}

}  // namespace bf::proof
