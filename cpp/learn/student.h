// Turns lessons into a gradient. Students share nothing, so any number may work at once.
#pragma once

#include "eval/evaluator.h"
#include "learn/kernel.h"
#include "learn/memory.h"

namespace bf {

// Sums over lessons.
struct Losses {
    double squared_margin = 0;  // Of the mover's margin against its target, in points.
    double policy = 0;          // Kullback-Leibler divergence among the candidates.
};

class Student {
  public:
    Student(Variant variant, const Weights& weights);

    // Adds the lesson to the gradient and the losses.
    void study(const Lesson& lesson);

    [[nodiscard]] const Parameters& gradient() const { return gradient_; }
    [[nodiscard]] Losses losses() const { return losses_; }

  private:
    Weights weights_;
    Parameters parameters_{};
    Parameters gradient_{};
    Features features_{};
    Activations activations_{};
    Scratch scratch_{};
    Judgement judgement_{};
    Losses losses_;
    Rules rules_;
};

}  // namespace bf
