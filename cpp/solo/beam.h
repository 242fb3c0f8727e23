// Beam search: plays a position to the end, keeping only the most promising boards at each move.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <unordered_set>
#include <vector>

#include "movegen/moves.h"
#include "solo/judge.h"
#include "solo/plan.h"

namespace bf::solo {

struct BeamShape {
    int width = 1;  // Boards kept at each move.
    // Lines that must leave this many squares or more may be dropped.
    int to_beat = std::numeric_limits<int>::max();
};

struct BeamResult {
    Line line;        // In turn order. Empty if every line was dropped.
    bool exhaustive;  // Proven: no line beats both this one and `to_beat`.
};

class Beam {
  public:
    // Is called for each position judged, and says whether to go on.
    using Spend = std::function<bool()>;

    Beam(Random& random, Spend spend, const Preferences& weights = kWeights)
        : random_(random), spend_(std::move(spend)), weights_(weights) {}

    // Once `spend` says no, it finishes quickly with the best board alone.
    [[nodiscard]] BeamResult run(const Position& start, BeamShape shape);

  private:
    struct Branch {
        float value;
        int parent;  // An index into the steps of the move before.
        Turn placement;
    };

    bool expand(int parent, std::size_t branches);
    [[nodiscard]] bool hopeless(const Position& pos) const;
    void keep_best(std::vector<Branch>& steps, std::size_t count);
    [[nodiscard]] Plan trace(Branch last) const;

    Random& random_;
    Spend spend_;
    const Preferences& weights_;
    BeamShape shape_;
    MoveList moves_;
    std::vector<Position> boards_;
    std::vector<std::vector<Branch>> history_;
    std::vector<Branch> guesses_;
    std::vector<Branch> children_;
    std::unordered_set<std::uint64_t> seen_;
    Line best_;
    bool exhaustive_ = true;
};

}  // namespace bf::solo
