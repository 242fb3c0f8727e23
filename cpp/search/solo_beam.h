// Beam search: plays a position to the end, keeping only the most promising boards at each move.
#pragma once

#include <cstdint>
#include <functional>
#include <unordered_set>
#include <vector>

#include "movegen/moves.h"
#include "search/solo_judge.h"
#include "search/solo_plan.h"

namespace bf::solo {

struct BeamShape {
    int width = 1;           // Boards kept at each move.
    int branches = 8;        // Moves judged from each board.
    float noise = 0.5F;      // The range of the random part of each value.
    bool symmetric = false;  // Makes every move in all four quarter turns; see is_symmetric().
};

struct BeamResult {
    Line line;        // In turn order. Ends the game, unless the beam was symmetric.
    bool exhaustive;  // No move was passed over, so no line is better.
};

class Beam {
  public:
    // Is called for each position judged, and says whether to go on.
    using Spend = std::function<bool()>;

    Beam(Random& random, Spend spend, const Weights& weights = kWeights)
        : random_(random), spend_(std::move(spend)), weights_(weights) {}

    // Once `spend` says no, it finishes quickly with the best board alone.
    [[nodiscard]] BeamResult run(const Position& start, BeamShape shape);

  private:
    struct Step {
        float value;
        int parent;  // An index into the steps of the move before.
        Placement placement;
    };

    bool expand(int parent, std::size_t branches);
    bool advance(Position& pos, Placement placement) const;
    void keep_best(std::vector<Step>& steps, std::size_t count);
    [[nodiscard]] Plan trace(Step last) const;

    Random& random_;
    Spend spend_;
    const Weights& weights_;
    BeamShape shape_;
    MoveList moves_;
    std::vector<Position> boards_;
    std::vector<std::vector<Step>> history_;
    std::vector<Step> guesses_;
    std::vector<Step> children_;
    std::unordered_set<std::uint64_t> seen_;
    Line best_;
    bool exhaustive_ = true;
};

}  // namespace bf::solo
