#include "solo/solver.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "search/helpers.h"
#include "search/stopwatch.h"
#include "solo/beam.h"

namespace bf::solo {
namespace {

constexpr int kFirstWidth = 4;
constexpr int kWidest = 2048;  // About 10 MB.
// Nodes of repair for each node of the beam before it. Without repair, positions that are 36 moves
// old end with half as many squares again in hand.
constexpr int kRepairEffort = 3;
constexpr int kRepairWidth = 4;
constexpr int kFewestLifted = 6;
constexpr int kMostLifted = 30;

// What the threads share.
class Progress {
  public:
    explicit Progress(const Task& task)
        : task_(task),
          best_{task.start, {}},
          lower_bound_(fewest_squares_left(task.start)),
          done_(task.start.over()) {}

    [[nodiscard]] bool done() const { return done_; }
    void stop() { done_ = true; }

    bool spend() {
        if (++nodes_ >= task_.nodes || stopwatch_.seconds() >= task_.seconds) stop();
        return !done();
    }

    // Takes a line that is in turn order. `proven` says that no line beats it and the best so far.
    void offer(const Line& line, bool proven) {
        const std::scoped_lock lock(mutex_);
        if (line.end.over() && squares_left(line.end) < squares_left(best_.end)) best_ = line;
        if (proven) lower_bound_ = squares_left(best_.end);
        if (squares_left(best_.end) == lower_bound_) stop();
    }

    [[nodiscard]] Solution solution() const {
        const std::scoped_lock lock(mutex_);
        return {best_, lower_bound_, nodes_};
    }

  private:
    const Task& task_;
    const Stopwatch stopwatch_{false};
    mutable std::mutex mutex_;
    Line best_;
    int lower_bound_;
    std::atomic<std::uint64_t> nodes_ = 0;
    std::atomic<bool> done_;
};

Plan joined(Plan first, const Plan& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

// One thread's search: ever wider beams, each followed by repairs to the best plan.
class Seeker {
  public:
    Seeker(const Task& task, Progress& progress, int index)
        : task_(task),
          progress_(progress),
          polls_(index == 0 && task.stop),
          random_(mix(task.seed) + index),
          beam_(random_, [this] { return spend(); }),
          current_{task.start, {}} {}

    void run() {
        if (!task_.previous.empty()) extend(replay(task_.start, task_.previous), {kRepairWidth});
        int width = kFirstWidth;
        do {
            const std::uint64_t before = nodes_;
            extend({task_.start, {}},
                   {.width = width, .to_beat = squares_left(progress_.solution().line.end)});
            const std::uint64_t until = nodes_ + (nodes_ - before) * kRepairEffort;
            while (nodes_ < until && spend()) extend(lift_some(), {kRepairWidth});
            width = std::min(width * 2, kWidest);
        } while (!progress_.done());
    }

  private:
    bool spend() {
        ++nodes_;
        if (polls_ && !progress_.done() && task_.stop()) progress_.stop();
        return progress_.spend();
    }

    // Searches on from `base`, and adopts the result unless it is worse.
    void extend(const Line& base, BeamShape shape) {
        if (progress_.done() && !current_.plan.empty()) return;
        const BeamResult found = beam_.run(base.end, shape);
        Line line{found.line.end, joined(base.plan, found.line.plan)};
        const bool in_turn = base.plan.empty();
        if (in_turn) progress_.offer(line, found.exhaustive);
        if (squares_left(line.end) > squares_left(current_.end)) return;
        if (!in_turn) offer_in_turn(line.plan);
        current_ = std::move(line);
    }

    // A colour whose plan runs out early may be forced to take squares meant for the others.
    void offer_in_turn(const Plan& plan) {
        const Line played = play_in_turn(task_.start, plan);
        const Line rest = beam_.run(played.end, {kRepairWidth}).line;
        progress_.offer({rest.end, joined(played.plan, rest.plan)}, false);
    }

    // The current plan without some pieces near a random square, and those that hang from them.
    Line lift_some() {
        const Geometry& geometry = task_.start.geometry();
        const Point centre{random_.below(geometry.size), random_.below(geometry.size)};
        Plan nearest = current_.plan;
        std::ranges::stable_sort(nearest, {}, [&](Turn placement) {
            const Point gap = geometry.point(placement.move.origin()) - centre;
            return gap.x * gap.x + gap.y * gap.y;
        });
        const int lifted = kFewestLifted + random_.below(kMostLifted - kFewestLifted + 1);
        const auto keep = std::max<std::ptrdiff_t>(0, std::ssize(nearest) - lifted);
        Line line = current_;
        for (const Turn placement : nearest) {
            Plan others = line.plan;
            std::erase_if(others, [&](Turn other) { return other.move == placement.move; });
            Line smaller = replay(task_.start, others);
            if (std::ssize(smaller.plan) >= keep) line = std::move(smaller);
            if (std::ssize(line.plan) == keep) break;
        }
        return line;
    }

    const Task& task_;
    Progress& progress_;
    bool polls_;
    Random random_;
    Beam beam_;
    Line current_;  // The best plan so far, which need not be in turn order.
    std::uint64_t nodes_ = 0;
};

// Ends the search however its scope is left, so that waiting for the other threads cannot hang.
struct StopOnExit {
    Progress& progress;
    ~StopOnExit() { progress.stop(); }
};

}  // namespace

Solution solve(const Task& task) {
    Progress progress(task);
    const auto work = [&](int index) { Seeker(task, progress, index).run(); };
    std::vector<std::future<void>> helpers;
    {
        const StopOnExit guard{progress};
        helpers = start_helpers(task.threads, work, [] { return false; });
        work(0);
    }
    for (std::future<void>& helper : helpers) helper.get();

    Solution solution = progress.solution();
    if (squares_left(solution.line.end) == 0) {
        // Single squares go as late as they can, for their bonus.
        Plan& plan = solution.line.plan;
        std::stable_partition(plan.begin(), plan.end(),
                              [](Turn p) { return piece_of(p.move) != kMonomino; });
        solution.line = play_in_turn(task.start, plan);
    }
    return solution;
}

}  // namespace bf::solo
