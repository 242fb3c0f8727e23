// A few hand-set weights over the reach maps: the baseline that training has to beat.
#pragma once

#include "eval/evaluator.h"
#include "eval/features.h"

namespace bf {

class HandmadeEvaluator final : public Evaluator {
  public:
    void judge(const Position& pos, const Table& table, Judgement& judgement) override;

  private:
    [[nodiscard]] Forecast forecast(const Position& pos, const View& view) const;
    [[nodiscard]] Judgement::Square square(const Position& pos, const View& view, Cell cell) const;

    Features features_{};
};

}  // namespace bf
