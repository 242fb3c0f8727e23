#include "search/descent.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace bf {
namespace {

// Beyond this many visits a mean becomes a moving average, which a float can still update.
constexpr std::uint32_t kLongestMemory = 1 << 16;
constexpr std::uint32_t kMostVisits = 1U << 31;
// What a simulation that is still below a node counts as, relative to the node's value.
constexpr float kVirtualLoss = 0.2F;
constexpr std::uint32_t kLongSearch = 1000;  // Visits of the root.

void mark_proven(Node& node, Node::Scores scores) {
    node.scores = scores;
    node.state.store(Node::kProven, std::memory_order_release);
}

float puct(const Node& child, float exploration, float unvisited) {
    const auto visits = static_cast<float>(child.visits);
    const auto walkers = static_cast<float>(child.walkers.load(std::memory_order_relaxed));
    return (visits > 0 ? float{child.value} : unvisited) +
           (exploration * child.prior - kVirtualLoss * walkers) / (1 + visits + walkers);
}

void update(Relaxed<float>& mean, float sample, std::uint32_t count) {
    const float old = mean;
    mean = old + (sample - old) / static_cast<float>(std::min(count, kLongestMemory));
}

}  // namespace

Forecast proven_forecast(const Node& node) {
    const Node::Scores scores = node.scores;
    return Forecast::certain({scores[0], scores[1], scores[2], scores[3]});
}

PerSide<float> Plan::utilities(const Forecast& forecast) const {
    const Standings standings(root.rules(), forecast);
    if (by_wins) return utilities(standings.win_chances(1), standings);
    PerSide<float> results{};
    for (Side side{}; side < root.info().sides; ++side) results[side] = standings.outscored(side);
    return utilities(results, standings);
}

PerSide<float> Plan::utilities(const PerSide<float>& results, const Standings& standings) const {
    const int sides = root.info().sides;
    PerSide<float> found{};
    for (Side side{}; side < sides; ++side) {
        found[side] = params.result_weight * (results[side] - 0.5F) +
                      params.margin_weight * standings.margin(side);
    }
    return found;
}

float Descent::exploration(const Node& node) const {
    const Params& params = plan_->params;
    const std::uint32_t visits = node.visits;
    float factor = params.exploration;
    if (&node == &tree_->root()) {
        factor *= params.root_exploration;
        if (visits > kLongSearch && plan_->table != kEvenTable) factor *= params.long_exploration;
    }
    return factor * std::sqrt(static_cast<float>(visits));
}

float Descent::urgency(const Node& child) const {
    const Node& root = tree_->root();
    return puct(child, exploration(root), root.own_value - plan_->params.first_play);
}

Node& Descent::select(const Node& node) const {
    const float explore = exploration(node);
    const float unvisited = node.own_value - plan_->params.first_play;
    const std::span<Node> children = tree_->children(node);
    const auto scattered = static_cast<int>(&node == &tree_->root() ? plan_->params.width : 0);
    Node* best = children.data();
    float best_score = std::numeric_limits<float>::lowest();
    for (Node& child : children) {
        const float score = puct(child, explore, unvisited);
        if (score > best_score) {
            best_score = score;
            best = &child;
        }
        // Later moves have lower priors. Only the root can have visited ones among them, which
        // an earlier search or a shortlist left there.
        if (child.visits == 0 && child.walkers.load(std::memory_order_relaxed) == 0 &&
            &child - children.data() >= scattered) {
            break;
        }
    }
    return *best;
}

// Shares the visits out like the moves of a good player who is not quite predictable. Which of two
// equal moves a rival picks can matter greatly to the other sides, so neither may be counted on.
Node& Descent::guess(const Node& node, const Position& pos) const {
    const Params& params = plan_->params;
    const float insight = plan_->imitates(pos) ? params.imitation_insight : params.rival_insight;
    const std::span<Node> children = tree_->children(node);
    const float usual = node.own_value;
    Node* neediest = children.data();
    float greatest_need = 0;
    for (Node& child : children) {
        const auto visits = static_cast<float>(child.visits);
        const auto walkers = static_cast<float>(child.walkers.load(std::memory_order_relaxed));
        const float gain = visits > 0 ? child.value - usual : -params.first_play;
        const float share = child.prior * std::exp(std::clamp(gain * insight, -30.0F, 30.0F));
        const float need = share / (visits + walkers + 0.5F);
        if (need > greatest_need) {
            greatest_need = need;
            neediest = &child;
        }
        if (visits + walkers == 0) break;
    }
    return *neediest;
}

Node& Descent::prove_end(Node& node, const Position& pos) {
    Node::Scores scores{};
    for (Color color{}; color < kMaxColors; ++color) {
        scores[color] = static_cast<std::int8_t>(pos.score(color));
    }
    mark_proven(node, scores);
    return node;
}

void Descent::back_up(const PerSide<float>& utilities, bool proven) const {
    for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
        Node& child = *step->child;
        const std::uint32_t visits = std::min(child.visits + 1, kMostVisits);
        update(child.value, utilities[step->side], visits);
        child.visits = visits;
        update(step->parent->own_value, utilities[step->side], step->parent->visits + 1);
        proven = proven && prove(*step);
    }
    Node& root = tree_->root();
    root.visits = std::min(root.visits + 1, kMostVisits);
    abandon();
}

void Descent::abandon() const {
    if (!plan_->overlapping) return;
    for (const Step& step : path_) step.child->walkers.fetch_sub(1, std::memory_order_relaxed);
}

// Called when the step's child is proven; returns whether its parent now is.
bool Descent::prove(const Step& step) const {
    step.child->value = plan_->utilities(proven_forecast(*step.child))[step.side];
    if (!step.parent->complete) return false;
    const std::span<Node> children = tree_->children(*step.parent);
    if (!std::all_of(children.begin(), children.end(), std::mem_fn(&Node::proven))) return false;
    const Node* best = step.child;
    float best_utility = std::numeric_limits<float>::lowest();
    for (const Node& child : children) {
        const float utility = plan_->utilities(proven_forecast(child))[step.side];
        if (utility > best_utility) {
            best_utility = utility;
            best = &child;
        }
    }
    mark_proven(*step.parent, best->scores);
    return true;
}

}  // namespace bf
