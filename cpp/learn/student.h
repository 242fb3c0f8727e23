// Turns lessons into a gradient. Students share nothing, so any number may work at once.
#pragma once

#include "learn/loss.h"
#include "learn/memory.h"
#include "movegen/moves.h"

namespace bf {

struct Loss {
    double sum = 0;
    int lessons = 0;

    void add(float loss) {
        sum += loss;
        ++lessons;
    }
};

struct Losses {
    Loss squared_margin;  // Of the mover's margin against its target, in points.
    Loss policy;          // Kullback-Leibler divergence among the candidates.
    Loss imitation;       // The negative log chance of a rival's move.
};

class Student {
  public:
    // It learns the mean of what its teachers say, if it has any.
    Student(Variant variant, Network network, std::span<const Network> teachers = {});

    // Adds the lesson to the gradient and the losses.
    void study(const Lesson& lesson);

    [[nodiscard]] const Parameters& gradient() const { return gradient_; }
    [[nodiscard]] Losses losses() const { return losses_; }

  private:
    void follow_targets(const Sample& sample, const Ply& ply, Errors& errors);
    void follow_teachers(const Sample& sample, const Table& table, Errors& errors);

    Network network_;
    std::vector<std::unique_ptr<Evaluator>> teachers_;
    Parameters parameters_;
    Parameters gradient_;
    Features features_{};
    Activations activations_;
    Scratch scratch_;
    Judgement judgement_{};
    MoveList moves_;
    Losses losses_;
    Rules rules_;
};

}  // namespace bf
