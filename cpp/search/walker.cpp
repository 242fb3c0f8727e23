#include "search/walker.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "rules/scoring.h"
#include "search/mirror.h"

namespace bf {

Walker::Walker(Tree& tree, Cache& cache, Cache::Cursor cursor, const Plan& plan,
               std::unique_ptr<Evaluator> evaluator)
    : tree_(tree),
      cache_(cache),
      cursor_(cursor),
      plan_(plan),
      descent_(tree, plan),
      evaluator_(std::move(evaluator)) {}

std::vector<RankedMove>& Walker::rank(const Position& pos, std::span<const Move> moves) {
    logits_.resize(std::max(logits_.size(), moves.size()));
    judge(pos).rate(pos.geometry(), moves, logits_.data());
    const float scale = kLogitUnit / plan_.temperature(pos);
    ranked_.resize(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        ranked_[i] = {static_cast<float>(logits_[i]) * scale, moves[i]};
    }
    return ranked_;
}

const Judgement& Walker::judge(const Position& pos) {
    std::uint64_t key = pos.key();
    if (plan_.table != kEvenTable) {
        key ^= mix(mix(std::bit_cast<std::uint32_t>(plan_.table)) +
                   std::bit_cast<std::uint64_t>(pos.last_moves()));
    }
    if (!cache_.find(key, judgement_)) {
        evaluator_->judge(pos, plan_.table, judgement_);
        cache_.store(key, judgement_, cursor_);
    }
    return judgement_;
}

bool Walker::ties(const Position& pos) {
    if (!copying_ties(pos)) return false;
    const PerColor<float> expected = judge(pos).forecast.scores(pos.rules());
    return expected[kYellow] <= expected[kBlue];
}

Tie Walker::tie_on_offer(const Position& pos) {
    if (copying_move(pos) == kNoMove || !copying_ties(pos)) return Tie::kNone;
    const Move likeliest =
        std::ranges::max(rank(pos, legal_moves(pos)), {}, &RankedMove::logit).move;
    const PerColor<float> expected = forecast_after(pos, likeliest).scores(pos.rules());
    return expected[kYellow] > expected[kBlue] ? Tie::kSecondBest : Tie::kBest;
}

Forecast Walker::forecast(const Position& pos) {
    const bool tie = ties(pos);
    Forecast result = judge(pos).forecast;
    if (tie) {
        result.squares_left[kYellow] = result.squares_left[kBlue];
        result.bonus[kYellow] = result.bonus[kBlue];
    }
    return result;
}

Forecast Walker::forecast_after(const Position& pos, Move move) {
    const Position next = after(pos, move);
    return next.over() ? Forecast::certain(scores(next)) : forecast(next);
}

bool Walker::expand(Node& node, const Position& pos) {
    if (ties(pos)) return false;
    Node::State leaf = Node::kLeaf;
    if (!node.state.compare_exchange_strong(leaf, Node::kExpanding)) return false;
    const std::span<Move> legal = moves_.generate(pos);
    std::vector<RankedMove>& ranked = rank(pos, legal);
    keep_best(ranked, static_cast<std::size_t>(plan_.params.width));
    if (adopt(tree_, node, ranked, ranked.size() == legal.size())) return true;
    node.state.store(Node::kLeaf);
    return false;
}

Forecast Walker::simulate(Node& first) {
    Position pos = plan_.root;
    // A node is evaluated on its first visit and gets its children on the second.
    Node& node = descent_.go(first, pos, [&](Node& leaf, const Position& at) {
        return leaf.visits != 0 && expand(leaf, at);
    });
    const bool proven = node.proven();
    const Forecast result = proven ? proven_forecast(node) : forecast(pos);
    const PerSide<float> utilities = plan_.utilities(result);
    if (!proven && node.visits == 0) node.own_value = utilities[pos.side_to_move()];
    descent_.back_up(utilities, proven);
    return result;
}

}  // namespace bf
