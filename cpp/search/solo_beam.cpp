#include "search/solo_beam.h"

#include <algorithm>

#include "rules/legality.h"

namespace bf::solo {
namespace {

constexpr int kHurriedBranches = 4;

}  // namespace

BeamResult Beam::run(const Position& start, BeamShape shape) {
    shape_ = shape;
    best_ = {start, {}};
    exhaustive_ = !shape.symmetric;
    history_.clear();
    boards_.assign(start.over() ? 0 : 1, start);
    std::vector<Position> next;
    while (!boards_.empty() && squares_left(best_.end) > 0) {
        children_.clear();
        seen_.clear();
        // A beam that is not full can afford more moves from each board.
        const std::size_t branches =
            shape_.branches * std::max<std::size_t>(1, shape_.width / boards_.size());
        for (int parent = 0; parent < std::ssize(boards_); ++parent) {
            if (expand(parent, branches)) continue;
            shape_.width = 1;
            exhaustive_ = false;
            break;
        }
        keep_best(children_, shape_.width);
        next.clear();
        for (const Step& step : children_) {
            advance(next.emplace_back(boards_[step.parent]), step.placement);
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
        const float value = guess(move) + shape_.noise * random_.uniform();
        guesses_.push_back({value, parent, {pos.turn(), move}});
    }
    keep_best(guesses_, branches);
    bool go_on = true;
    int tried = 0;
    for (Step step : guesses_) {
        go_on = spend_();
        if (!go_on && tried++ == kHurriedBranches) break;
        Position child = pos;
        if (!advance(child, step.placement) || !seen_.insert(child.key()).second) continue;
        if (child.over()) {
            if (squares_left(child) < squares_left(best_.end)) best_ = {child, trace(step)};
        } else {
            step.value = judge(child, weights_) + shape_.noise * random_.uniform();
            children_.push_back(step);
        }
    }
    return go_on;
}

// Fails if the turned copies of a move collide.
bool Beam::advance(Position& pos, Placement placement) const {
    pos.place(placement.color, placement.move);
    for (int turns = 1; shape_.symmetric && turns < kMaxColors; ++turns) {
        placement = quarter_turn(pos.geometry(), placement);
        if (!is_legal(pos, placement.color, placement.move)) return false;
        pos.place(placement.color, placement.move);
    }
    skip_blocked(pos);
    return true;
}

// Leaves the best first. The order is total, so that every standard library gives the same one.
void Beam::keep_best(std::vector<Step>& steps, std::size_t count) {
    const auto better = [](const Step& a, const Step& b) {
        if (a.value != b.value) return a.value > b.value;
        if (a.parent != b.parent) return a.parent < b.parent;
        return a.placement.move.bits < b.placement.move.bits;
    };
    exhaustive_ = exhaustive_ && steps.size() <= count;
    count = std::min(count, steps.size());
    std::ranges::partial_sort(steps, steps.begin() + static_cast<std::ptrdiff_t>(count), better);
    steps.resize(count);
}

Plan Beam::trace(Step last) const {
    Plan chosen{last.placement};
    for (auto steps = history_.rbegin(); steps != history_.rend(); ++steps) {
        last = (*steps)[last.parent];
        chosen.push_back(last.placement);
    }
    Plan plan;
    for (auto placement = chosen.rbegin(); placement != chosen.rend(); ++placement) {
        plan.push_back(*placement);
        for (int turns = 1; shape_.symmetric && turns < kMaxColors; ++turns) {
            plan.push_back(quarter_turn(best_.end.geometry(), plan.back()));
        }
    }
    return plan;
}

}  // namespace bf::solo
