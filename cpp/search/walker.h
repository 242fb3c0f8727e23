// One thread's simulations through a shared tree, with an evaluator that answers at once.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "eval/evaluator.h"
#include "movegen/moves.h"
#include "search/cache.h"
#include "search/descent.h"
#include "search/ranking.h"
#include "search/root.h"

namespace bf {

class Walker {
  public:
    Walker(Tree& tree, Cache& cache, Cache::Cursor cursor, const Plan& plan,
           std::unique_ptr<Evaluator> evaluator);

    // The mover's `moves` with their logits. The list is valid until the next call.
    std::vector<RankedMove>& rank(const Position& pos, std::span<const Move> moves);

    [[nodiscard]] Node& select(const Node& node) const { return descent_.select(node); }
    // Runs one simulation through a child of the root, and returns what it found.
    Forecast simulate(Node& first);

    [[nodiscard]] Forecast forecast(const Position& pos);
    [[nodiscard]] Forecast forecast_after(const Position& pos, Move move);
    [[nodiscard]] Tie tie_on_offer(const Position& pos);
    [[nodiscard]] std::span<Move> legal_moves(const Position& pos) { return moves_.generate(pos); }

  private:
    const Judgement& judge(const Position& pos);
    // Whether the second player expects to lose, but can tie by copying. No search is then needed.
    [[nodiscard]] bool ties(const Position& pos);
    bool expand(Node& node, const Position& pos);

    Tree& tree_;
    Cache& cache_;
    Cache::Cursor cursor_;
    const Plan& plan_;
    Descent descent_;
    std::unique_ptr<Evaluator> evaluator_;
    Judgement judgement_{};
    MoveList moves_;
    std::vector<std::int32_t> logits_;
    std::vector<RankedMove> ranked_;
};

}  // namespace bf
