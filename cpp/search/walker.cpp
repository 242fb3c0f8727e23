#include "search/walker.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "rules/scoring.h"
#include "search/mirror.h"

namespace bf {
namespace {

// Beyond this many visits a mean becomes a moving average, which a float can still update.
constexpr std::uint32_t kLongestMemory = 1 << 16;
constexpr std::uint32_t kMostVisits = 1U << 31;
// What a thread that is still below a node counts as, relative to the node's value.
constexpr float kVirtualLoss = 0.2F;

void mark_proven(Node& node, Node::Scores scores) {
    node.scores = scores;
    node.state.store(Node::kProven, std::memory_order_release);
}

Node::Scores final_scores(const Position& pos) {
    Node::Scores result{};
    for (Color color{}; color < kMaxColors; ++color) {
        result[color] = static_cast<std::int8_t>(pos.score(color));
    }
    return result;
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
    const int sides = root.info().sides;
    PerSide<float> result{};
    for (Side side{}; side < sides; ++side) {
        result[side] = params.result_weight * (standings.outscored(side) - 0.5F) +
                       params.margin_weight * standings.margin(side);
    }
    return result;
}

void keep_best(std::vector<RankedMove>& moves, std::size_t count) {
    // A total order, so that every standard library sorts alike.
    const auto better = [](RankedMove a, RankedMove b) {
        return a.logit != b.logit ? a.logit > b.logit : a.move.bits < b.move.bits;
    };
    if (moves.size() > 2 * count) {
        // The least of `count` group maxima bounds the cut from below, and discards most moves
        // without a mispredicted branch.
        float bound = std::numeric_limits<float>::max();
        for (std::size_t group = 0; group < count; ++group) {
            float best = moves[group].logit;
            for (std::size_t i = group; i < moves.size(); i += count) {
                best = std::max(best, moves[i].logit);
            }
            bound = std::min(bound, best);
        }
        std::size_t kept = 0;
        for (const RankedMove move : moves) {
            moves[kept] = move;
            kept += move.logit >= bound ? 1 : 0;
        }
        moves.resize(kept);
    }
    if (moves.size() > count) {
        std::nth_element(moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(count),
                         moves.end(), better);
        moves.resize(count);
    }
    std::sort(moves.begin(), moves.end(), better);
}

void add_gumbel_noise(std::span<RankedMove> moves, float scale, Random& random) {
    for (RankedMove& move : moves) move.logit -= scale * std::log(-std::log(random.uniform()));
}

Walker::Walker(Tree& tree, Cache& cache, Cache::Cursor cursor, const Plan& plan,
               std::unique_ptr<Evaluator> evaluator)
    : tree_(tree), cache_(cache), cursor_(cursor), plan_(plan), evaluator_(std::move(evaluator)) {}

std::vector<RankedMove>& Walker::rank(const Position& pos, std::span<const Move> moves) {
    logits_.resize(std::max(logits_.size(), moves.size()));
    judge(pos).rate(pos.geometry(), moves, logits_.data());
    const float scale = kLogitUnit / (plan_.guesses(pos) ? plan_.params.rival_temperature
                                                         : plan_.params.prior_temperature);
    ranked_.resize(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        ranked_[i] = {static_cast<float>(logits_[i]) * scale, moves[i]};
    }
    return ranked_;
}

bool Walker::adopt(Node& node, std::span<const RankedMove> moves, bool complete) {
    if (!tree_.allocate(node, moves.size())) return false;
    const std::span<Node> children = tree_.children(node);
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

const Judgement& Walker::judge(const Position& pos) {
    const std::uint64_t key = pos.key();
    if (!cache_.find(key, judgement_)) {
        evaluator_->judge(pos, judgement_);
        cache_.store(key, judgement_, cursor_);
    }
    return judgement_;
}

bool Walker::ties(const Position& pos) {
    if (!copying_ties(pos)) return false;
    const PerColor<float> expected = judge(pos).forecast.scores(pos.rules());
    return expected[kYellow] <= expected[kBlue];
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

bool Walker::expand(Node& node, const Position& pos) {
    if (ties(pos)) return false;
    Node::State leaf = Node::kLeaf;
    if (!node.state.compare_exchange_strong(leaf, Node::kExpanding)) return false;
    const std::span<Move> legal = moves_.generate(pos);
    std::vector<RankedMove>& ranked = rank(pos, legal);
    keep_best(ranked, static_cast<std::size_t>(plan_.params.width));
    if (adopt(node, ranked, ranked.size() == legal.size())) return true;
    node.state.store(Node::kLeaf);
    return false;
}

Node& Walker::select(const Node& node) const {
    const bool at_root = &node == &tree_.root();
    const float exploration = plan_.params.exploration *
                              (at_root ? plan_.params.root_exploration : 1) *
                              std::sqrt(static_cast<float>(node.visits));
    const float unvisited = node.own_value - plan_.params.first_play;
    const std::span<Node> children = tree_.children(node);
    const auto scattered = static_cast<int>(at_root ? plan_.params.width : 0);
    Node* best = children.data();
    float best_score = std::numeric_limits<float>::lowest();
    for (Node& child : children) {
        const auto visits = static_cast<float>(child.visits);
        const auto threads = static_cast<float>(child.threads.load(std::memory_order_relaxed));
        const float score =
            (visits > 0 ? float{child.value} : unvisited) +
            (exploration * child.prior - kVirtualLoss * threads) / (1 + visits + threads);
        if (score > best_score) {
            best_score = score;
            best = &child;
        }
        // Later moves have lower priors. Only the root can have visited ones among them, which
        // an earlier search or a shortlist left there.
        if (visits + threads == 0 && &child - children.data() >= scattered) break;
    }
    return *best;
}

// Shares the visits out like the moves of a good player who is not quite predictable. Which of two
// equal moves a rival picks can matter greatly to the other sides, so neither may be counted on.
Node& Walker::guess(const Node& node) const {
    const std::span<Node> children = tree_.children(node);
    const float usual = node.own_value;
    Node* neediest = children.data();
    float greatest_need = 0;
    for (Node& child : children) {
        const auto visits = static_cast<float>(child.visits);
        const auto threads = static_cast<float>(child.threads.load(std::memory_order_relaxed));
        const float gain = visits > 0 ? child.value - usual : -plan_.params.first_play;
        const float share =
            child.prior * std::exp(std::clamp(gain * plan_.params.rival_insight, -30.0F, 30.0F));
        const float need = share / (visits + threads + 0.5F);
        if (need > greatest_need) {
            greatest_need = need;
            neediest = &child;
        }
        if (visits + threads == 0) break;
    }
    return *neediest;
}

Forecast Walker::simulate(Node& first) {
    Position pos = plan_.root;
    Node* node = &tree_.root();
    path_.clear();
    // A node is evaluated on its first visit and gets its children on the second.
    for (Node* child = &first;; child = plan_.guesses(pos) ? &guess(*node) : &select(*node)) {
        path_.push_back({node, child, pos.side_to_move()});
        if (plan_.threaded) child->threads.fetch_add(1, std::memory_order_relaxed);
        node = child;
        const Node::State state = node->state.load(std::memory_order_acquire);
        if (state == Node::kProven) break;
        play(pos, node->move);
        if (pos.over()) {
            mark_proven(*node, final_scores(pos));
            break;
        }
        if (state != Node::kExpanded && (node->visits == 0 || !expand(*node, pos))) break;
    }

    bool proven = node->proven();
    const Forecast result = proven ? proven_forecast(*node) : forecast(pos);
    const PerSide<float> utilities = plan_.utilities(result);
    if (!proven && node->visits == 0) node->own_value = utilities[pos.side_to_move()];
    for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
        back_up(*step, utilities[step->side]);
        proven = proven && prove(*step);
    }
    Node& root = tree_.root();
    root.visits = std::min(root.visits + 1, kMostVisits);
    return result;
}

void Walker::back_up(const Step& step, float utility) const {
    Node& child = *step.child;
    const std::uint32_t visits = std::min(child.visits + 1, kMostVisits);
    update(child.value, utility, visits);
    child.visits = visits;
    update(step.parent->own_value, utility, step.parent->visits + 1);
    if (plan_.threaded) child.threads.fetch_sub(1, std::memory_order_relaxed);
}

// Called when the step's child is proven; returns whether its parent now is.
bool Walker::prove(const Step& step) const {
    step.child->value = plan_.utilities(proven_forecast(*step.child))[step.side];
    if (!step.parent->complete) return false;
    const std::span<Node> children = tree_.children(*step.parent);
    if (!std::all_of(children.begin(), children.end(), std::mem_fn(&Node::proven))) return false;
    const Node* best = step.child;
    float best_utility = std::numeric_limits<float>::lowest();
    for (const Node& child : children) {
        const float utility = plan_.utilities(proven_forecast(child))[step.side];
        if (utility > best_utility) {
            best_utility = utility;
            best = &child;
        }
    }
    mark_proven(*step.parent, best->scores);
    return true;
}

}  // namespace bf
