#include "solo/beam.h"

#include <algorithm>

namespace bf::solo {
namespace {

constexpr int kBranches = 8;  // Moves judged from each board.
constexpr int kHurriedBranches = 4;
constexpr float kNoise = 0.5F;  // The range of the random part of each value.
// With more squares than this still to place, the bound is too loose to be worth finding.
constexpr int kBoundedSquares = 50;

}  // namespace

BeamResult Beam::run(const Position& start, BeamShape shape) {
    shape_ = shape;
    best_ = {start, {}};
    exhaustive_ = true;
    history_.clear();
    boards_.assign(start.over() ? 0 : 1, start);
    std::vector<Position> next;
    while (!boards_.empty() && squares_left(best_.end) > 0) {
        children_.clear();
        seen_.clear();
        // A beam that is not full can afford more moves from each board.
        const std::size_t branches =
            kBranches * std::max<std::size_t>(1, shape_.width / boards_.size());
        for (int parent = 0; parent < std::ssize(boards_); ++parent) {
            if (expand(parent, branches)) continue;
            shape_.width = 1;
            exhaustive_ = false;
            break;
        }
        keep_best(children_, shape_.width);
        next.clear();
        for (const Branch& step : children_) {
            play(next.emplace_back(boards_[step.parent]), step.placement.move);
        }
        boards_.swap(next);
        history_.push_back(children_);
    }
    return {best_, exhaustive_};
}

// Returns whether there is time for more.
bool Beam::expand(int parent, std::size_t branches) {
    const Position& pos = boards_[parent];
    const MoveGuesser guess(pos, weights_);
    guesses_.clear();
    for (const Move move : moves_.generate(pos)) {
        const float value = guess(move) + kNoise * random_.uniform();
        guesses_.push_back({value, parent, {pos.turn(), move}});
    }
    keep_best(guesses_, branches);
    bool go_on = true;
    int tried = 0;
    for (Branch step : guesses_) {
        go_on = spend_();
        if (!go_on && tried++ == kHurriedBranches) break;
        const Position child = after(pos, step.placement.move);
        if (!seen_.insert(child.key()).second) continue;
        if (child.over()) {
            if (squares_left(child) < squares_left(best_.end)) best_ = {child, trace(step)};
        } else if (!hopeless(child)) {
            step.value = judge(child, weights_) + kNoise * random_.uniform();
            children_.push_back(step);
        }
    }
    return go_on;
}

bool Beam::hopeless(const Position& pos) const {
    const int needed = squares_left(pos) - shape_.to_beat;
    return needed >= 0 && needed < kBoundedSquares && fewest_squares_left(pos) >= shape_.to_beat;
}

// Leaves the best first. The order is total, so that every standard library gives the same one.
void Beam::keep_best(std::vector<Branch>& steps, std::size_t count) {
    const auto better = [](const Branch& a, const Branch& b) {
        if (a.value != b.value) return a.value > b.value;
        if (a.parent != b.parent) return a.parent < b.parent;
        return a.placement.move.bits < b.placement.move.bits;
    };
    exhaustive_ = exhaustive_ && steps.size() <= count;
    count = std::min(count, steps.size());
    std::ranges::partial_sort(steps, steps.begin() + static_cast<std::ptrdiff_t>(count), better);
    steps.resize(count);
}

Plan Beam::trace(Branch last) const {
    Plan plan{last.placement};
    for (auto steps = history_.rbegin(); steps != history_.rend(); ++steps) {
        last = (*steps)[last.parent];
        plan.push_back(last.placement);
    }
    std::ranges::reverse(plan);
    return plan;
}

}  // namespace bf::solo
