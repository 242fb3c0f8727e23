#include "search/report.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace bf {
namespace {

// A move is ranked by its value less this over the root of its visits.
constexpr float kCaution = 0.3F;
// Moves with less than this share of the most visited one's visits rank after the others.
constexpr float kTrustedShare = 0.1F;

}  // namespace

Tally::Tally(const Plan& plan, const Forecast& forecast)
    : Tally(forecast.scores(plan.root.rules()),
            Standings(plan.root.rules(), forecast).win_chances(plan.params.sharpening)) {}

Tally::Tally(const PerColor<float>& scores, const PerSide<float>& win_chances) : count_(1) {
    std::ranges::copy(scores, scores_.begin());
    std::ranges::copy(win_chances, win_chances_.begin());
}

void Tally::add(const Tally& other) {
    for (int i = 0; i < kMaxColors; ++i) {
        scores_[i] += other.scores_[i];
        win_chances_[i] += other.win_chances_[i];
    }
    count_ += other.count_;
}

Candidate Tally::candidate(std::vector<Move> line, std::uint32_t visits, bool proven) const {
    Candidate result{std::move(line), {}, {}, visits, proven};
    for (int i = 0; i < kMaxColors; ++i) {
        result.scores[i] = static_cast<float>(scores_[i] / count_);
        result.win_chances[i] = static_cast<float>(win_chances_[i] / count_);
    }
    return result;
}

std::vector<Node*> best_children(const Tree& tree, const Node& node, int count) {
    const std::span<Node> children = tree.children(node);
    std::uint32_t most = 1;
    for (const Node& child : children) most = std::max<std::uint32_t>(most, child.visits);

    // Keys are copied out first, because other threads may be changing the nodes.
    std::vector<std::tuple<int, float, Node*>> ranking;
    for (Node& child : children) {
        const auto visits = static_cast<float>(child.visits);
        if (child.proven()) {
            ranking.emplace_back(0, -child.value, &child);
        } else if (visits > 0) {
            ranking.emplace_back(visits >= kTrustedShare * static_cast<float>(most) ? 0 : 1,
                                 kCaution / std::sqrt(visits) - child.value, &child);
        } else if (&child - children.data() < count) {
            ranking.emplace_back(2, 0, &child);
        }
    }
    std::sort(ranking.begin(), ranking.end());
    std::vector<Node*> best;
    for (int i = 0; i < std::min<std::ptrdiff_t>(count, std::ssize(ranking)); ++i) {
        best.push_back(std::get<Node*>(ranking[i]));
    }
    return best;
}

std::vector<Move> principal_line(const Tree& tree, const Node& first) {
    std::vector<Move> line = {first.move};
    for (const Node* node = &first; node->child_count != 0;) {
        node = best_children(tree, *node, 1).front();
        line.push_back(node->move);
    }
    return line;
}

}  // namespace bf
