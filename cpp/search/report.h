// What a search tells its caller.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "eval/forecast.h"
#include "search/descent.h"

namespace bf {

struct Candidate {
    std::vector<Move> line;
    PerColor<float> scores;
    PerSide<float> win_chances;
    std::uint32_t visits;
    bool proven;
    float prior = 0;
    std::vector<Move> twins = {};
};

struct Report {
    std::vector<Candidate> candidates = {};  // Best first.
    std::vector<std::pair<Move, double>> visits =
        {};  // Of every move that had any; twins share theirs.
    std::uint64_t nodes = 0;
    double seconds = 0;
    bool final = false;     // More search would change nothing.
    bool hopeless = false;  // The game is as good as lost, or the puzzle cannot be completed.
};

// The mean of what the simulations through one root move found.
class Tally {
  public:
    Tally() = default;
    Tally(const Plan& plan, const Forecast& forecast);
    Tally(const PerColor<float>& scores, const PerSide<float>& win_chances);

    void add(const Tally& other);
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] Candidate candidate(std::vector<Move> line, std::uint32_t visits,
                                      bool proven) const;

  private:
    PerColor<double> scores_{};
    PerSide<double> win_chances_{};
    double count_ = 0;
};

// Up to `count` children of an expanded node, best first.
[[nodiscard]] std::vector<Node*> best_children(const Tree& tree, const Node& node, int count);
[[nodiscard]] std::vector<Move> principal_line(const Tree& tree, const Node& first);

}  // namespace bf
