// Chooses and ranks moves: MCTS on several threads, and the endgame solver when it can finish.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "search/rooted_tree.h"
#include "search/stopwatch.h"
#include "search/walker.h"

namespace bf {

// One caller at a time. Threads live only during run(), so the process may fork between calls.
class Search {
  public:
    // Polled by the calling thread about every 100 microseconds; true ends the search.
    using Cancelled = std::function<bool()>;

    static constexpr std::size_t kSmallestMemory = std::size_t{4} << 20;

    // `memory` bounds the tree, both tables and the threads, of which it may allow fewer.
    Search(const Network& network, int threads, std::size_t memory);

    // `pos` must have a move. Every report has a candidate, however early the search ends.
    Report run(const Position& pos, const Params& params, const Request& request,
               const Cancelled& cancelled);

  private:
    struct Worker {
        Walker walker;
        std::vector<Tally> tallies;  // One for each root move.
    };
    struct Job;

    void plant(const Position& pos, Job& job);
    void run_threads(Job& job);
    void work(Worker& worker, Job& job, bool leader);
    void try_to_solve(Job& job);
    [[nodiscard]] bool finished(const Job& job) const;
    [[nodiscard]] Tally tally(const Node& child);

    RootedTree rooted_;
    Plan& plan_ = rooted_.plan;
    Tree& tree_ = rooted_.tree;
    Cache cache_;
    Endgame endgame_;
    std::vector<std::unique_ptr<Worker>> workers_;
    bool large_pages_ = false;
};

}  // namespace bf
