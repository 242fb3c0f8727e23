#include "search/ranking.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace bf {
namespace {

// Up to this many moves are ranked by comparing each with all. That takes more steps than sorting,
// but they are done in vectors and mispredict no branch.
constexpr std::size_t kFew = 64;

// A total order, so that every standard library sorts alike.
bool better(RankedMove a, RankedMove b) {
    return a.logit != b.logit ? a.logit > b.logit : a.move.bits < b.move.bits;
}

// A logit that at least `count` moves reach, and few more. It is chosen among the best of groups.
float bound_for(std::span<const RankedMove> moves, std::size_t count) {
    std::array<float, kFew> best;
    float bound = -std::numeric_limits<float>::infinity();
    best.fill(bound);
    for (; !moves.empty(); moves = moves.subspan(std::min(kFew, moves.size()))) {
        const std::size_t length = std::min(kFew, moves.size());
        for (std::size_t i = 0; i < length; ++i) best[i] = std::max(best[i], moves[i].logit);
    }
    for (const float logit : best) {
        int reaching = 0;
        for (const float other : best) reaching += other >= logit ? 1 : 0;
        bound = std::max(bound, reaching >= static_cast<int>(count) ? logit : bound);
    }
    return bound;
}

void sort_few(std::span<RankedMove> moves) {
    std::array<float, kFew> logits;
    std::array<std::int32_t, kFew> bits;  // With the index, so that no two moves share a place.
    const std::size_t count = moves.size();
    for (std::size_t i = 0; i < count; ++i) {
        logits[i] = moves[i].logit;
        bits[i] = static_cast<std::int32_t>(moves[i].move.bits * kFew + i);
    }
    for (std::size_t i = 0; i < count; ++i) {
        int place = 0;
        for (std::size_t k = 0; k < count; ++k) {
            place +=
                int{logits[k] > logits[i]} | (int{logits[k] == logits[i]} & int{bits[k] < bits[i]});
        }
        moves[place] = {logits[i], Move{static_cast<std::uint16_t>(bits[i] / kFew)}};
    }
}

}  // namespace

void keep_best(std::vector<RankedMove>& moves, std::size_t count) {
    if (moves.size() > kFew && count <= kFew) {
        const float bound = bound_for(moves, count);
        std::size_t kept = 0;
        for (const RankedMove move : moves) {
            moves[kept] = move;
            kept += move.logit >= bound ? 1 : 0;
        }
        moves.resize(kept);
    }
    const auto end = moves.begin() + static_cast<std::ptrdiff_t>(std::min(count, moves.size()));
    if (moves.size() <= kFew) {
        sort_few(moves);
    } else {
        std::nth_element(moves.begin(), end, moves.end(), better);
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
