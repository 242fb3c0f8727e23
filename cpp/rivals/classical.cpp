#include "rivals/classical.h"

#include <algorithm>
#include <cmath>

#include "eval/forecast.h"
#include "rules/scoring.h"

namespace bf {
namespace {

constexpr std::size_t kRootWidth = 200;
constexpr std::size_t kWidth = 60;
// Beyond this many branches the tree stops growing: 100 MB.
constexpr std::size_t kLargestTree = 5'000'000;
constexpr float kExploration = 0.4F;
constexpr float kGuessWeight = 3;
// Of a playout in which a move came later. It is up to twice this if the move came soon.
constexpr float kLaterWeight = 0.8F;
// A result gains up to this much for an unusually good margin, and half of it for kGoodMargin.
constexpr float kMarginWeight = 0.5F;
constexpr float kGoodMargin = 10;
// These playouts only find the usual results, on which first guesses rest.
constexpr int kWarmUp = 6;
// A search ends once the runner-up could not draw level with this share of the playouts left.
constexpr float kCatchUp = 0.4F;
constexpr int kPlayoutsBetweenChecks = 16;

void blend(float& mean, float& weight, float result, float added) {
    weight += added;
    mean += (result - mean) * added / weight;
}

}  // namespace

Move ClassicalSearch::choose(const Position& pos, const Instinct& instinct, int playouts,
                             Random& random) {
    finished_ = 0;
    for (int i = 0; i < kWarmUp; ++i) {
        Position end = pos;
        line_.clear();
        playouts_.finish(end, line_, random);
        static_cast<void>(results(end));
    }
    tree_.assign(1, {});
    expand(0, pos, instinct);
    const int count = tree_[0].child_count;
    for (int left = playouts; left > 0 && count > 1; --left) {
        if (left % kPlayoutsBetweenChecks == 0 && lead() > kCatchUp * static_cast<float>(left))
            break;
        simulate(pos, instinct, random);
    }
    return std::ranges::max(std::span(tree_).subspan(1, count), {},
                            [](const Branch& branch) {
                                return branch.value * static_cast<float>(branch.visits);
                            })
        .move;
}

float ClassicalSearch::lead() const {
    std::uint32_t most = 0;
    std::uint32_t next = 0;
    for (const Branch& child : std::span(tree_).subspan(1, tree_[0].child_count)) {
        next = std::max(next, std::min(most, child.visits));
        most = std::max(most, child.visits);
    }
    return static_cast<float>(most - next);
}

void ClassicalSearch::expand(std::uint32_t node, const Position& pos, const Instinct& instinct) {
    instinct.rank(pos, moves_, ranked_);
    keep_best(ranked_, node == 0 ? kRootWidth : kWidth);
    const float best = ranked_.front().logit;
    float sum = 0;
    for (RankedMove& move : ranked_) sum += move.logit = std::exp(move.logit - best);
    tree_[node].first_child = static_cast<std::uint32_t>(tree_.size());
    tree_[node].child_count = static_cast<std::uint16_t>(ranked_.size());
    const float usual = std::max(usual_results_[pos.side_to_move()], 0.05F);
    for (const auto [odds, move] : ranked_) {
        tree_.push_back({.move = move,
                         .prior = odds / sum,
                         .value = usual * std::sqrt(odds),
                         .weight = kGuessWeight});
    }
}

std::uint32_t ClassicalSearch::select(std::uint32_t node) const {
    const auto visits = static_cast<float>(tree_[node].visits);
    const float exploration = kExploration * std::sqrt(visits) * std::log(visits + 1);
    const auto children =
        std::span(tree_).subspan(tree_[node].first_child, tree_[node].child_count);
    const auto best = std::ranges::max_element(children, {}, [&](const Branch& child) {
        return child.value + exploration * child.prior / child.weight;
    });
    return static_cast<std::uint32_t>(&*best - tree_.data());
}

void ClassicalSearch::simulate(Position pos, const Instinct& instinct, Random& random) {
    path_.clear();
    line_.clear();
    for (std::uint32_t node = 0; !pos.over();) {
        if (tree_[node].child_count == 0) {
            if (tree_[node].visits <= 1 + path_.size() / 2 || tree_.size() > kLargestTree) break;
            expand(node, pos, instinct);
        }
        const std::uint32_t child = select(node);
        path_.push_back({node, child, pos.side_to_move()});
        line_.push_back({pos.turn(), tree_[child].move});
        play(pos, tree_[child].move);
        node = child;
    }
    playouts_.finish(pos, line_, random);
    playouts_.learn(pos.info(), line_, leaders(pos.info(), scores(pos)));
    back_up(results(pos));
}

PerSide<float> ClassicalSearch::results(const Position& end) {
    const Standings standings(end.rules(), Forecast::certain(scores(end)));
    PerSide<float> found{};
    ++finished_;
    for (Side side{}; side < end.info().sides; ++side) {
        usual_margins_[side] += (standings.margin(side) - usual_margins_[side]) / finished_;
        const float surplus = standings.margin(side) - usual_margins_[side];
        found[side] =
            standings.outscored(side) + kMarginWeight * surplus / (std::abs(surplus) + kGoodMargin);
        usual_results_[side] += (found[side] - usual_results_[side]) / finished_;
    }
    return found;
}

void ClassicalSearch::back_up(const PerSide<float>& results) {
    const auto length = static_cast<int>(line_.size());
    for (int i = 0; i < length; ++i) places_[line_[i].move.bits] = static_cast<std::uint8_t>(1 + i);
    ++tree_[0].visits;
    for (int depth = 0; depth < std::ssize(path_); ++depth) {
        const Step step = path_[depth];
        const float result = results[step.side];
        Branch& played = tree_[step.child];
        ++played.visits;
        blend(played.value, played.weight, result, 1);
        const Branch& parent = tree_[step.parent];
        for (Branch& child : std::span(tree_).subspan(parent.first_child, parent.child_count)) {
            const int place = places_[child.move.bits] - 1;
            if (place <= depth || line_[place].color != line_[depth].color) continue;
            const float lateness =
                static_cast<float>(place - depth) / static_cast<float>(length - depth);
            blend(child.value, child.weight, result, kLaterWeight * (2 - lateness));
        }
    }
    for (const Turn turn : line_) places_[turn.move.bits] = 0;
}

}  // namespace bf
