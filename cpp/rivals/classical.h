// A classical Monte Carlo tree search: hand-made priors, playouts, and all-moves-as-first
// statistics.
#pragma once

#include <vector>

#include "rivals/instinct.h"
#include "rivals/playouts.h"

namespace bf {

class ClassicalSearch {
  public:
    // `pos` must have a move.
    [[nodiscard]] Move choose(const Position& pos, const Instinct& instinct, int playouts,
                              Random& random);

  private:
    struct Branch {
        Move move = kNoMove;
        std::uint16_t child_count = 0;
        std::uint32_t first_child = 0;
        std::uint32_t visits = 0;
        float prior = 0;
        // The mean result for the side that made `move`, and the weight behind it. Both include a
        // first guess, and the playouts in which the move came later.
        float value = 0;
        float weight = 0;
    };
    struct Step {
        std::uint32_t parent;
        std::uint32_t child;
        Side side;
    };

    // How many more visits the root's favourite has than any other move.
    [[nodiscard]] float lead() const;
    void expand(std::uint32_t node, const Position& pos, const Instinct& instinct);
    [[nodiscard]] std::uint32_t select(std::uint32_t node) const;
    void simulate(Position pos, const Instinct& instinct, Random& random);
    [[nodiscard]] PerSide<float> results(const Position& end);
    void back_up(const PerSide<float>& results);

    std::vector<Branch> tree_;
    std::vector<Step> path_;
    std::vector<Turn> line_;
    // For each move, one more than its place in `line_`, or 0.
    std::vector<std::uint8_t> places_ =
        std::vector<std::uint8_t>(std::size_t{kOrientations} * kCells);
    std::vector<RankedMove> ranked_;
    MoveList moves_;
    Playouts playouts_;
    // Over the playouts so far.
    PerSide<float> usual_results_{};
    PerSide<float> usual_margins_{};
    float finished_ = 0;
};

}  // namespace bf
