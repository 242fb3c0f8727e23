// What a search tells its caller.
#pragma once

#include <cstdint>
#include <vector>

#include "eval/forecast.h"
#include "search/walker.h"

namespace bf {

struct Candidate {
    std::vector<Move> line;
    PerColor<float> scores;
    PerSide<float> win_chances;
    std::uint32_t visits;
    bool proven;
};

struct Report {
    std::vector<Candidate> candidates;  // Best first.
    std::uint64_t nodes = 0;
    double seconds = 0;
    bool final = false;  // More search would change nothing.
};

// The mean of what the simulations through one root move found.
class Tally {
  public:
    void add(const Plan& plan, const Forecast& forecast);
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
