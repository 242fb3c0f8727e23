// One thread's simulations through a shared tree: PUCT with a utility for each side.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "eval/evaluator.h"
#include "movegen/moves.h"
#include "search/cache.h"
#include "search/params.h"
#include "search/tree.h"

namespace bf {

// What all walkers of one search agree on.
struct Plan {
    Position root;
    Params params;
    bool threaded = false;

    [[nodiscard]] PerSide<float> utilities(const Forecast& forecast) const;
    // Whether the mover is a rival whose move is guessed at, and not searched for.
    [[nodiscard]] bool guesses(const Position& pos) const {
        return params.rival_temperature > 0 && pos.side_to_move() != root.side_to_move();
    }
};

struct RankedMove {
    float logit;
    Move move;
};

// Puts the `count` highest logits first, in order, and drops the rest.
void keep_best(std::vector<RankedMove>& moves, std::size_t count);
void add_gumbel_noise(std::span<RankedMove> moves, float scale, Random& random);

class Walker {
  public:
    Walker(Tree& tree, Cache& cache, Cache::Cursor cursor, const Plan& plan,
           std::unique_ptr<Evaluator> evaluator);

    // The mover's `moves` with their logits. The list is valid until the next call.
    std::vector<RankedMove>& rank(const Position& pos, std::span<const Move> moves);
    // Makes `moves`, best first, the children of `node`, unless the tree is full.
    bool adopt(Node& node, std::span<const RankedMove> moves, bool complete);

    // The child of an expanded node that deserves the next simulation.
    [[nodiscard]] Node& select(const Node& node) const;
    // Runs one simulation through a child of the root, and returns what it found.
    Forecast simulate(Node& first);

    [[nodiscard]] Forecast forecast(const Position& pos);
    // Whether the second player expects to lose, but can tie by copying. No search is then needed.
    [[nodiscard]] bool ties(const Position& pos);
    [[nodiscard]] std::span<Move> legal_moves(const Position& pos) { return moves_.generate(pos); }

  private:
    struct Step {
        Node* parent;
        Node* child;
        Side side;
    };

    const Judgement& judge(const Position& pos);
    [[nodiscard]] Node& guess(const Node& node) const;
    bool expand(Node& node, const Position& pos);
    void back_up(const Step& step, float utility) const;
    bool prove(const Step& step) const;

    Tree& tree_;
    Cache& cache_;
    Cache::Cursor cursor_;
    const Plan& plan_;
    std::unique_ptr<Evaluator> evaluator_;
    Judgement judgement_{};
    MoveList moves_;
    std::vector<std::int32_t> logits_;
    std::vector<RankedMove> ranked_;
    std::vector<Step> path_;
};

// The forecast of a proven node.
[[nodiscard]] Forecast proven_forecast(const Node& node);

}  // namespace bf
