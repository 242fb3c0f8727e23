#include "search/guided.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace bf {
namespace {

// Leaves of one batch know nothing of each other, so a batch is at most this part of the tree.
constexpr std::uint32_t kVisitsPerLeaf = 16;
// From this many leaves on, ranking the root's moves once beats looking through them each time.
constexpr std::size_t kLeavesForHeap = 8;
// Without scores the result is all that counts, and a finished game's margin only breaks ties.
constexpr float kLoneResultWeight = 1;
constexpr float kTieBreakWeight = 0.001F;

}  // namespace

GuidedSearch::GuidedSearch(std::size_t tree_bytes, std::size_t solver_bytes) : rooted_(tree_bytes) {
    rooted_.plan.overlapping = rooted_.plan.by_wins = true;
    if (solver_bytes != 0) endgame_.emplace(solver_bytes);
}

void GuidedSearch::start(const Position& pos, const Params& params, const Request& request) {
    for (std::size_t i = 0; i < waiting_ + repeats_; ++i) {
        descents_[i].abandon();
        descents_[i].last().state = Node::kLeaf;
    }
    waiting_ = repeats_ = nodes_ = 0;
    planted_ = planted_ && rooted_.resumes(pos, request);
    if (!planted_) rooted_.plan.params = params;
    asked_ = pos;
    request_ = request;
    solved_ = {};
    solver_tried_ = false;
}

bool GuidedSearch::finished() const {
    return ready() && (nodes_ >= request_.nodes || !solved_.moves.empty() || rooted_.exhausted() ||
                       (request_.playing && rooted_.move_count() == 1));
}

void GuidedSearch::gather(int most, Frontier& frontier, MoveList& scratch) {
    first_leaf_ = frontier.size();
    if (!planted_) return frontier.add(asked_, scratch);
    Tree& tree = rooted_.tree;
    if (tree.full()) {
        rooted_.make_room([] { return false; });
        shortlist_.clear();
    }
    const auto wanted = std::min<std::size_t>(most, 1 + tree.root().visits / kVisitsPerLeaf);
    if (descents_.size() < 2 * wanted) descents_.resize(2 * wanted, Descent(tree, rooted_.plan));
    urgent_.clear();
    if (wanted >= kLeavesForHeap) {
        for (Node& child : tree.children(tree.root())) {
            urgent_.emplace_back(descents_.front().urgency(child), &child);
        }
        std::ranges::make_heap(urgent_);
    }
    for (std::size_t tries = 0;
         tries < 2 * wanted && waiting_ < wanted && nodes_ + waiting_ < request_.nodes; ++tries) {
        Descent& descent = descents_[waiting_ + repeats_];
        Node* owed = rooted_.owed(request_, descended_++, shortlist_);
        Position pos = rooted_.plan.root;
        Node& leaf = descent.go(owed != nullptr ? *owed : next_at_root(descent), pos,
                                [](Node&, const Position&) { return false; });
        if (leaf.proven()) {
            const Forecast forecast = proven_forecast(leaf);
            tallies_[rooted_.index(descent.first())].add({rooted_.plan, forecast});
            descent.back_up(rooted_.plan.utilities(forecast), true);
            ++nodes_;
        } else if (leaf.state.exchange(Node::kExpanding) == Node::kExpanding) {
            ++repeats_;
        } else {
            frontier.add(pos, scratch);
            std::swap(descents_[waiting_++], descent);
        }
    }
}

Node& GuidedSearch::next_at_root(const Descent& descent) {
    if (urgent_.empty()) return descent.select(rooted_.tree.root());
    // Only the child that was taken last has changed much, and it is still on top.
    std::ranges::pop_heap(urgent_);
    urgent_.back().first = descent.urgency(*urgent_.back().second);
    std::ranges::push_heap(urgent_);
    return *urgent_.front().second;
}

void GuidedSearch::absorb(const Frontier& frontier, const Opinions& opinions,
                          const RootedTree::OutOfTime& out_of_time) {
    if (!planted_) plant(frontier, opinions);
    for (std::size_t i = 0; i < waiting_; ++i) {
        const Descent& descent = descents_[i];
        const std::size_t leaf = first_leaf_ + i;
        const Opinion opinion = read(opinions, leaf);
        std::vector<RankedMove>& ranked = rank(frontier, opinions, leaf);
        keep_best(ranked, static_cast<std::size_t>(rooted_.plan.params.width));
        Node& node = descent.last();
        node.state = Node::kLeaf;
        adopt(rooted_.tree, node, ranked, ranked.size() == frontier.moves_of(leaf).size());
        node.own_value = opinion.utilities[frontier.positions[leaf].side_to_move()];
        descent.back_up(opinion.utilities, false);
        tallies_[rooted_.index(descent.first())].add(opinion.tally);
    }
    for (std::size_t i = 0; i < repeats_; ++i) descents_[waiting_ + i].abandon();
    nodes_ += waiting_;
    waiting_ = repeats_ = 0;
    if (endgame_ && !std::exchange(solver_tried_, true)) {
        solved_ = rooted_.solve(*endgame_, request_, out_of_time);
    }
}

void GuidedSearch::plant(const Frontier& frontier, const Opinions& opinions) {
    rooted_.plan.params.root_power = 1;  // An evaluator's policy is taken as it comes.
    scored_ = !opinions.scores.empty();
    if (!scored_) {
        rooted_.plan.params.result_weight = kLoneResultWeight;
        rooted_.plan.params.margin_weight = kTieBreakWeight;
    }
    const bool kept = rooted_.plant(
        asked_, request_, [&] { return rank(frontier, opinions, first_leaf_); }, Tie::kNone,
        [] { return false; });
    if (!kept && endgame_) endgame_->forget();
    const Opinion opinion = read(opinions, first_leaf_);
    rooted_.start_from(opinion.utilities);
    at_root_ = opinion.tally;
    tallies_.assign(rooted_.move_count(), {});
    shortlist_.clear();
    descended_ = 0;
    planted_ = true;
}

GuidedSearch::Opinion GuidedSearch::read(const Opinions& opinions, std::size_t leaf) const {
    const std::size_t sides = asked_.info().sides;
    const std::size_t colors = asked_.colors();
    PerSide<float> chances{};
    for (Side side{}; side < asked_.info().sides; ++side) {
        chances[side] = (opinions.values[leaf * sides + side] + 1) / 2;
    }
    PerColor<float> scores{};
    if (!opinions.scores.empty()) {
        std::copy_n(opinions.scores.data() + leaf * colors, colors, scores.begin());
    }
    const Standings standings(asked_.rules(), Forecast::expecting(scores));
    if (!scored_) scores.fill(std::numeric_limits<float>::quiet_NaN());
    return {rooted_.plan.utilities(chances, standings), {scores, chances}};
}

std::vector<RankedMove>& GuidedSearch::rank(const Frontier& frontier, const Opinions& opinions,
                                            std::size_t leaf) {
    const std::span<const Move> moves = frontier.moves_of(leaf);
    const float* logits = opinions.logits.data() + frontier.offsets[leaf];
    ranked_.resize(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) ranked_[i] = {logits[i], moves[i]};
    return ranked_;
}

Report GuidedSearch::report() const {
    return rooted_.report(request_, solved_, nodes_, [&](const Node& child) {
        const Tally& tally = tallies_[rooted_.index(child)];
        return tally.empty() ? at_root_ : tally;
    });
}

}  // namespace bf
