// The interface between the search and its judgement of positions.
#pragma once

#include <memory>

#include "eval/judgement.h"
#include "eval/weights.h"

namespace bf {

// Holds scratch space, so each thread needs its own.
class Evaluator {
  public:
    virtual ~Evaluator() = default;

    virtual void judge(const Position& pos, const Table& table, Judgement& judgement) = 0;
};

[[nodiscard]] std::unique_ptr<Evaluator> make_evaluator(const Network& network);

}  // namespace bf
