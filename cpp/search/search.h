// Chooses and ranks moves: MCTS on several threads, and the endgame solver when it can finish.
#pragma once

#include <atomic>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "search/endgame.h"
#include "search/report.h"
#include "search/stopwatch.h"
#include "search/walker.h"

namespace bf {

struct Request {
    double seconds = std::numeric_limits<double>::infinity();
    std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
    int top = 1;
    // Only a move is wanted: stop once it is clear, and do not allow a draw by mirroring.
    bool playing = false;
    // Carry on from the previous request, if that had the same position and moves.
    bool resume = false;
    std::vector<Move> moves;  // The legal moves to consider; all if empty.
    std::uint64_t seed = 0;   // Of the noise.

    // How many moves are sure of a share of the search. In play, `top` only lengthens the report.
    [[nodiscard]] int spread() const { return playing ? 1 : top; }
};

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
    void regrow(const Node* old, Job& job);
    void run_threads(Job& job);
    void work(Worker& worker, Job& job, bool leader);
    void try_to_solve(Job& job);
    [[nodiscard]] bool finished(const Job& job) const;
    [[nodiscard]] bool exhausted() const;
    [[nodiscard]] Candidate describe(const Node& child, bool proofs);

    Plan plan_;
    Tree tree_;
    Cache cache_;
    Endgame endgame_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::vector<Move> asked_moves_;
    std::vector<RankedMove> root_moves_;
    bool all_moves_ = false;
};

}  // namespace bf
