// The interface between the search and its judgement of positions.
#pragma once

#include <memory>

#include "eval/judgement.h"

namespace bf {

// Holds scratch space, so each thread needs its own.
class Evaluator {
  public:
    virtual ~Evaluator() = default;

    virtual void judge(const Position& pos, Judgement& judgement) = 0;
};

struct Weights;
// Immutable weights that any number of evaluators share. Null stands for the hand-made evaluation.
using Network = std::shared_ptr<const Weights>;

[[nodiscard]] std::unique_ptr<Evaluator> make_evaluator(const Network& network);

}  // namespace bf
