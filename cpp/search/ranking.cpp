#include "search/ranking.h"

#include <algorithm>
#include <cmath>

#include "search/ranking_kernel.h"

namespace bf {

void keep_best(std::vector<RankedMove>& moves, std::size_t count) {
    const std::size_t left = BF_ACTIVE_KERNEL(kShortlist)(moves.data(), moves.size(), count);
    const auto end = moves.begin() + static_cast<std::ptrdiff_t>(std::min(count, left));
    if (left > kFewMoves) {
        // A total order, so that every standard library sorts alike.
        const auto better = [](RankedMove a, RankedMove b) {
            return a.logit != b.logit ? a.logit > b.logit : a.move.bits < b.move.bits;
        };
        std::nth_element(moves.begin(), end, moves.begin() + static_cast<std::ptrdiff_t>(left),
                         better);
        std::sort(moves.begin(), end, better);
    }
    moves.erase(end, moves.end());
}

void add_gumbel_noise(std::span<RankedMove> moves, float scale, Random& random) {
    for (RankedMove& move : moves) move.logit -= scale * std::log(-std::log(random.uniform()));
}

Move draw_move(std::span<const RankedMove> moves, float temperature, Random& random) {
    constexpr float kNegligible = -15;
    const float top = std::ranges::max(moves, {}, &RankedMove::logit).logit;
    Move chosen = kNoMove;
    float total = 0;
    for (const RankedMove move : moves) {
        const float behind = (move.logit - top) / temperature;
        if (behind < kNegligible) continue;
        const float odds = std::exp(behind);
        total += odds;
        if (random.uniform() * total < odds) chosen = move.move;
    }
    return chosen;
}

bool adopt(Tree& tree, Node& node, std::span<const RankedMove> moves, bool complete) {
    if (!tree.allocate(node, moves.size())) return false;
    const std::span<Node> children = tree.children(node);
    float sum = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        children[i].move = moves[i].move;
        sum += children[i].prior = std::exp(std::max(moves[i].logit - moves[0].logit, -20.0F));
    }
    for (Node& child : children) child.prior /= sum;
    node.complete = complete;
    node.state.store(Node::kExpanded, std::memory_order_release);
    return true;
}

}  // namespace bf
