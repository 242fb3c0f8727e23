#include "learn/student.h"

#include <algorithm>

#include "learn/loss.h"

namespace bf {
namespace {

// A square counts as covered soon if that takes at most this many rounds.
constexpr int kSoonRounds = 2;

}  // namespace

Student::Student(Variant variant, const Weights& weights) : weights_(weights), rules_{variant} {
    weights_.packing = true;  // Tables that are still zero have a gradient too.
    activations_.stages.resize(weights_.extent.blocks);
    dequantise(weights_, parameters_);
}

void Student::study(const Lesson& lesson) {
    const Ply& ply = lesson.ply;
    const auto replay = [&](Position pos, int from, int to) {
        for (int i = from; i < to; ++i) pos.place(Color(lesson.colors[i]), lesson.moves[i]);
        return pos;
    };
    Position pos = replay(Position(rules_), 0, ply.before);
    pos.set_turn(Color(ply.color));
    const int last = ply.before + ply.after + 1;
    const int shortly = std::min(ply.before + kSoonRounds * pos.colors(), last);
    const Position soon = replay(pos, ply.before, shortly);
    const Position end = replay(soon, shortly, last);

    run_network(weights_, pos, features_, activations_, judgement_);

    Errors errors{};
    const View view(pos);
    const Sample sample{pos, end, view, ply, features_, activations_, judgement_};
    losses_.squared_margin += value_errors(sample, errors);
    losses_.policy += policy_errors(sample, errors);
    for (int slot = 0; slot < pos.colors(); ++slot) {
        errors.owned[slot] = end.cells(view.colors[slot]);
        errors.owned[kMaxColors + slot] = soon.cells(view.colors[slot]);
    }
    BF_ACTIVE_KERNEL(kBackward)(parameters_, weights_.extent, features_, pos.geometry(),
                                activations_, errors, scratch_, gradient_);
}

}  // namespace bf
