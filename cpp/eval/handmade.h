// A few hand-set weights over the reach maps: the baseline that training has to beat.
#pragma once

#include "eval/evaluator.h"

namespace bf {

class HandmadeEvaluator final : public Evaluator {
  public:
    Forecast forecast(const Position& pos) override;
    Forecast forecast(const Position& pos, std::span<const Move> moves,
                      std::int32_t* logits) override;

  private:
    Features features_{};
};

}  // namespace bf
